// What the clusters are, for a person: a verdict, a line for each cluster, and then a paragraph.

#include "method/profile.h"
#include "method/summary.h"
#include "report/console.h"
#include "task/choice.h"
#include "task/solution/explanation.h"

// Past these, a report is no longer read, and --json and the files serve better.
enum { MOST_CLUSTERS_LISTED = 40, MOST_CLUSTERS_DESCRIBED = 20 };
enum { MOST_MIXES = 6, MOST_VALUES_NAMED = 4, TYPICAL_NAMED = 5, OUTLIERS_NAMED = 3 };

enum { ITEM_INDENT = 14, LONGEST_NAME = 40 };
enum { FEWEST_IN_AN_EMBEDDING = 25 };
enum { MEAN_DIGITS = 3, FIT_DECIMALS = 2 };

static const double LEAST_SHARE_NAMED = 0.05;

typedef struct {
    const Space *space;
    const Clustering *clustering;
    const Explanation *explanation;
    GArray *mixes;
} Subject;

// A part is never rounded to none or all.
static ShortText percentage(double share)
{
    if (share > 0 && share < 0.005)
        return (ShortText){"<1%"};
    if (share < 1 && share >= 0.995)
        return (ShortText){">99%"};
    ShortText text = cell_fixed(100 * share, 0);
    g_strlcat(text.text, isnan(share) ? "" : "%", sizeof text.text);
    return text;
}

static bool could_be_directions(const Space *space)
{
    return space->options.distance == DISTANCE_EUCLIDEAN &&
           space->dataset->values.columns >= FEWEST_IN_AN_EMBEDDING;
}

static void print_verdict(const Study *study)
{
    const Sweep *sweep = study_evidence(study);
    size_t k = study->analysis->result->k;
    if (study_lacks_structure(study))
        console_heading("No clear clusters");
    else if (sweep)
        console_heading("%zu clusters, a %s choice among k = %zu to %zu", k,
                        CONFIDENCE_NAMES[sweep->confidence], sweep->entries[0].k,
                        sweep->entries[sweep->count - 1].k);
    else
        console_heading("%s cluster%s", k > 0 ? text_count(k).text : "No", text_plural(k));
    if (!sweep)
        return;
    g_autofree char *shortcuts = sweep_shortcuts(sweep);
    g_autoptr(GString) text = g_string_new(sweep->reason);
    if (shortcuts)
        g_string_append_printf(text, " %s", shortcuts);
    if (study_lacks_structure(study) && k > 1)
        g_string_append_printf(
            text, " The %zu groups below are a way to divide the rows, not a finding.", k);
    if (study_lacks_structure(study) && could_be_directions(study->analysis->fit.space))
        g_string_append(text, " If a row's length does not matter, as with word vectors, try "
                              "--distance cosine.");
    if (sweep->confidence != CONFIDENCE_CLEAR)
        g_string_append(text, " -k N sets another number.");
    console_wrap(text->str, 0, CONSOLE_WIDTH);
}

// A row on its own comes back whenever it is drawn, which does not make it a stable cluster.
static const char *judge_stability(double jaccard, size_t size)
{
    if (size == 1)
        return "a lone row";
    if (isnan(jaccard))
        return "";
    return jaccard >= STABLE_JACCARD     ? "stable"
           : jaccard > DISSOLVED_JACCARD ? "doubtful"
                                         : "dissolves";
}

// The rows of each cluster that are nearer, on average, to those of another.
static size_t *count_misfits(const Subject *subject)
{
    size_t *misfits = g_new0(size_t, subject->clustering->k + 1);
    for (size_t row = 0; row < subject->space->points.rows; row++)
        if (subject->explanation->silhouettes.values[row] < 0) {
            misfits[subject->clustering->labels[row]]++;
            misfits[subject->clustering->k]++;
        }
    return misfits;
}

static void start_line(TextTable *table, const char *name, size_t size, const Space *space)
{
    text_table_row(table, name, text_count(size).text,
                   percentage((double)size / (double)space->points.rows).text, NULL);
}

static void print_overview(const Subject *subject)
{
    const Clustering *clustering = subject->clustering;
    const Explanation *explanation = subject->explanation;
    g_autofree size_t *misfits = count_misfits(subject);
    g_autoptr(TextTable) table = text_table_new("rrrrrrrl");
    text_table_row(table, "Cluster", "Rows", "Share", "Of SSE", "Silhouette", "Misfits",
                   "Resampled", NULL);
    for (size_t i = 0; i < MIN(clustering->k, MOST_CLUSTERS_LISTED); i++) {
        start_line(table, text_count(i + 1).text, clustering->sizes[i], subject->space);
        text_table_add(table, percentage(explanation->exemplars[i].sse_share).text);
        text_table_add(table,
                       cell_fixed(explanation->silhouettes.cluster_means[i], FIT_DECIMALS).text);
        text_table_add(table, text_count(misfits[i]).text);
        text_table_add(table, cell_fixed(explanation_jaccard(explanation, i), FIT_DECIMALS).text);
        text_table_add(table,
                       judge_stability(explanation_jaccard(explanation, i), clustering->sizes[i]));
    }
    if (clustering->k > MOST_CLUSTERS_LISTED)
        text_table_row(table, "...", NULL);
    if (clustering->noise > 0)
        start_line(table, "noise", clustering->noise, subject->space);
    text_table_row(table, "all", text_count(subject->space->points.rows).text, "", "",
                   cell_fixed(explanation->silhouettes.mean, FIT_DECIMALS).text,
                   text_count(misfits[clustering->k]).text, NULL);
    text_table_print(table);
}

static void print_key(const Subject *subject)
{
    const Explanation *explanation = subject->explanation;
    const Stability *stability = &explanation->stability;
    if (!stability->jaccards)
        return;
    g_autoptr(GString) text = g_string_new("A row's silhouette runs from -1 to 1");
    if (!explanation->silhouettes.exact)
        g_string_append_printf(text, ", here against a sample of %s rows",
                               text_count(explanation->silhouettes.compared_rows).text);
    g_string_append_printf(text,
                           "; a misfit's is below 0, as it is nearer to another cluster. Resampled "
                           "is a cluster's overlap with its best match in %zu resamples",
                           stability->resamples);
    if (stability->rows < subject->space->points.rows)
        g_string_append_printf(text, " of %s rows", text_count(stability->rows).text);
    putchar('\n');
    console_wrap(g_string_append_c(text, '.')->str, 0, CONSOLE_WIDTH);
}

// A term and its items, which wrap between one another. Nothing is printed until the first item.
typedef struct {
    const char *term;
    size_t column; // of the cursor; 0 before the first item
} List;

// A term too long for its column pushes the items along.
static void list_start(List *list)
{
    g_auto(GStrv) term = text_shorten(&list->term, 1, LONGEST_NAME);
    size_t width = console_width(term[0]);
    list->column = MAX(ITEM_INDENT, width + 4);
    printf("  %s%*s", term[0], (int)(list->column - width - 2), "");
}

// An item is a name, which is made printable, and then a figure. A colon keeps two numbers apart.
static void list_add(List *list, const char *name, const char *figure)
{
    g_auto(GStrv) shown = text_shorten(&name, 1, LONGEST_NAME);
    bool ends_in_digit = *name && g_ascii_isdigit(name[strlen(name) - 1]);
    const char *between = !*figure ? "" : ends_in_digit ? ": " : " ";
    g_autofree char *item = g_strconcat(shown[0], between, figure, NULL);
    size_t width = console_width(item);
    if (list->column == 0) {
        list_start(list);
    } else if (list->column + 2 + width < CONSOLE_WIDTH) {
        list->column += (size_t)printf(", ");
    } else {
        printf(",\n%*s", ITEM_INDENT, "");
        list->column = ITEM_INDENT;
    }
    fputs(item, stdout);
    list->column += width;
}

static void list_end(const List *list)
{
    if (list->column > 0)
        putchar('\n');
}

// The traits on one side of the mean, which is 1 or -1.
static void print_traits(const Subject *subject, size_t cluster, const char *term, int side)
{
    const Space *space = subject->space;
    const Explanation *explanation = subject->explanation;
    size_t traits[MOST_TRAITS];
    size_t count = profile_traits(explanation->contrasts, cluster, traits, MOST_TRAITS);
    List list = {.term = term};
    for (const size_t *feature = traits; feature < traits + count; feature++) {
        double mean = matrix_row(explanation->means, cluster)[*feature];
        double spread = space->deviations[*feature];
        g_autofree char *figure =
            g_strdup_printf("%s (%s)", cell_scaled(mean, spread, MEAN_DIGITS).text,
                            cell_scaled(space->means[*feature], spread, MEAN_DIGITS).text);
        if (side * matrix_row(explanation->contrasts, cluster)[*feature] > 0)
            list_add(&list, dataset_feature_name(space->dataset, *feature), figure);
    }
    list_end(&list);
    if (count == 0 && side > 0)
        console_print("  Near the mean of all rows in every feature");
}

// The commonest values first.
static void print_mix(const Mix *mix, size_t cluster, size_t size)
{
    g_autofree size_t *left =
        g_memdup2(mix->counts + cluster * mix->count, mix->count * sizeof *left);
    List list = {.term = mix->column};
    for (size_t named = 0; named < MOST_VALUES_NAMED; named++) {
        size_t most = 0;
        for (size_t i = 1; i < mix->count; i++)
            most = left[i] > left[most] ? i : most;
        double share = (double)left[most] / (double)size;
        if (share >= LEAST_SHARE_NAMED)
            list_add(&list, mix->names[most], percentage(share).text);
        left[most] = 0;
    }
    list_end(&list);
}

// Names up to `most` rows, and counts any others of `all`.
static void print_rows(const char *term, const Dataset *dataset, const RowList *rows, size_t most,
                       size_t all)
{
    size_t count = MIN(rows->count, most);
    List list = {.term = term};
    g_autoptr(GString) name = g_string_new("");
    for (size_t i = 0; i < count; i++) {
        g_string_assign(name, i > 0 || dataset->table->row_names ? ""
                              : count == 1                       ? "row "
                                                                 : "rows ");
        table_append_row_name(dataset->table, dataset_table_row(dataset, rows->rows[i]), name);
        list_add(&list, name->str, "");
    }
    g_string_printf(name, "and %s more", text_count(all - count).text);
    if (all > count)
        list_add(&list, name->str, "");
    list_end(&list);
}

static void print_cluster(const Subject *subject, size_t cluster)
{
    const Dataset *dataset = subject->space->dataset;
    const Exemplars *exemplars = &subject->explanation->exemplars[cluster];
    size_t size = subject->clustering->sizes[cluster];
    putchar('\n');
    console_heading("Cluster %zu: %s row%s", cluster + 1, text_count(size).text, text_plural(size));
    if (size == 0)
        return;
    print_traits(subject, cluster, "High", 1);
    print_traits(subject, cluster, "Low", -1);
    for (guint i = 0; i < MIN(subject->mixes->len, MOST_MIXES); i++)
        print_mix(&g_array_index(subject->mixes, Mix, i), cluster, size);
    print_rows("Typical", dataset, &exemplars->typical, TYPICAL_NAMED, 0);
    print_rows("Outliers", dataset, &exemplars->outliers, OUTLIERS_NAMED, exemplars->outlier_count);
}

static void print_ending(const Subject *subject)
{
    const Clustering *clustering = subject->clustering;
    putchar('\n');
    console_print("High and low give the cluster's mean, and in brackets that of all rows.");
    if (clustering->k > MOST_CLUSTERS_DESCRIBED || subject->mixes->len > MOST_MIXES)
        console_print("--json describes every cluster and every text column.");
    Agreement agreement =
        agreement_measure(space_observations(subject->space), clustering->labels, clustering->k);
    if (!isnan(agreement.adjusted_rand))
        console_print("Against %s: purity %s, adjusted Rand %s.",
                      subject->space->dataset->table->label_name,
                      cell_fixed(agreement.purity, FIT_DECIMALS).text,
                      cell_fixed(agreement.adjusted_rand, FIT_DECIMALS).text);
}

void result_print(const Study *study)
{
    const Space *space = study->analysis->fit.space;
    const Clustering *result = study->analysis->result;
    g_autofree char *description = result_describe(study->analysis);
    summary_print_heading(space->dataset);
    printf("By ");
    console_wrap(description, 3, CONSOLE_WIDTH);
    putchar('\n');
    print_verdict(study);
    if (result->k == 0)
        return;

    g_autoptr(GArray) mixes = explanation_mixes(space->dataset, result);
    Subject subject = {
        .space = space, .clustering = result, .explanation = study->findings, .mixes = mixes};
    putchar('\n');
    print_overview(&subject);
    print_key(&subject);
    for (size_t i = 0; i < MIN(result->k, MOST_CLUSTERS_DESCRIBED); i++)
        print_cluster(&subject, i);
    print_ending(&subject);
}
