// A paragraph on each cluster, and one on the rows that were left out.
#include "report/console.h"
#include "report/text_table.h"
#include "task/solution/explanation.h"

// Past these, a report is no longer read, and --json and the files serve better.
enum { MOST_CLUSTERS_DESCRIBED = 20, MOST_MIXES = 6, MOST_VALUES_NAMED = 4, MOST_UNCLUSTERED = 6 };
enum { MOST_ROWS_ALL_NAMED = 200, TYPICAL_NAMED = 5, OUTLIERS_NAMED = 3, MARKERS_NAMED = 6 };

enum { ITEM_INDENT = 14, LONGEST_NAME = 40, MEAN_DIGITS = 3, CURVE_POINTS = 5 };

static const double LEAST_SHARE_NAMED = 0.05;

// A cluster, or as number k the rows that were left out.
typedef struct {
    const Space *space;
    const Clustering *clustering;
    const Explanation *explanation;
    size_t number, size;
} Group;

// A term and its items, which wrap between one another. Nothing is printed until the first item.
typedef struct {
    const char *term;
    size_t column; // of the cursor; 0 before the first item
} List;

// An item is a name, which is made printable, and then a figure. A colon keeps two numbers apart.
static void list_add(List *list, const char *name, const char *figure)
{
    g_auto(GStrv) shown = text_shorten(&name, 1, LONGEST_NAME);
    bool ends_in_digit = *name && g_ascii_isdigit(name[strlen(name) - 1]);
    const char *between = !*figure ? "" : ends_in_digit ? ": " : " ";
    g_autofree char *item = g_strconcat(shown[0], between, figure, NULL);
    size_t width = console_width(item);
    if (list->column == 0) {
        // A term too long for its column pushes the items along.
        g_auto(GStrv) term = text_shorten(&list->term, 1, LONGEST_NAME);
        list->column = MAX(ITEM_INDENT, console_width(term[0]) + 4);
        printf("  %s%*s", term[0], (int)(list->column - console_width(term[0]) - 2), "");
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

static void list_add_mean(List *list, const char *name, double mean, double overall, double spread)
{
    g_autofree char *figure =
        g_strdup_printf("%s (%s)", cell_scaled(mean, spread, MEAN_DIGITS).text,
                        cell_scaled(overall, spread, MEAN_DIGITS).text);
    if (!isnan(mean))
        list_add(list, name, figure);
}

// Those on one `side` of the mean of all rows, which is 1 or -1; or with 0, all of them.
static void print_means(const Group *group, const char *term, Traits traits, int side)
{
    const Space *space = group->space;
    List list = {.term = term};
    for (const size_t *at = traits.features; at < traits.features + traits.count; at++)
        if (side * matrix_row(group->explanation->contrasts, group->number)[*at] >= 0)
            list_add_mean(&list, dataset_feature_name(space->dataset, *at),
                          matrix_row(group->explanation->means, group->number)[*at],
                          space->means[*at], space->deviations[*at]);
    list_end(&list);
}

static void print_features(const Group *group)
{
    const Explanation *explanation = group->explanation;
    if (explanation->description == BY_CURVE) {
        Traits points = {.count = CURVE_POINTS};
        for (size_t i = 0; i < CURVE_POINTS; i++)
            points.features[i] = i * (explanation->means.columns - 1) / (CURVE_POINTS - 1);
        print_means(group, "Curve", points, 0);
    }
    Traits traits = profile_traits(explanation->contrasts, group->number);
    Traits markers = {0};
    if (explanation->description == BY_MARKERS && group->number < group->clustering->k)
        markers = explanation->markers[group->number];
    markers.count = MIN(markers.count, MARKERS_NAMED);
    print_means(group, markers.count > 0 ? "Markers" : "High", markers.count > 0 ? markers : traits,
                1);
    print_means(group, "Low", traits, -1);
    bool measured = false;
    for (size_t i = 0; i < explanation->means.columns; i++)
        measured |= !isnan(matrix_row(explanation->means, group->number)[i]);
    if (traits.count + markers.count == 0 && measured)
        console_print("  Near the mean of all rows in every feature that was measured");
}

static void print_unclustered(const Group *group)
{
    const GArray *features = group->explanation->unclustered;
    Matrix means = group->explanation->table_means;
    List list = {.term = "Also"};
    for (guint i = 0; i < MIN(features->len, MOST_UNCLUSTERED); i++) {
        size_t feature = g_array_index(features, size_t, i);
        double mean = matrix_row(means, group->number)[feature];
        double overall = matrix_row(means, group->clustering->k + PROFILE_ALL_CLUSTERED)[feature];
        list_add_mean(&list, group->space->dataset->table->feature_names[feature], mean, overall,
                      fmax(fabs(mean), fabs(overall)));
    }
    list_end(&list);
}

static void print_mix(const Group *group, const Mix *mix)
{
    g_autofree Keyed *ranked = mix_ranked(mix, group->number);
    List list = {.term = mix->column};
    for (size_t i = 0; i < MIN(mix->count, MOST_VALUES_NAMED); i++) {
        double share = -ranked[i].value / (double)group->size;
        if (share >= LEAST_SHARE_NAMED)
            list_add(&list, mix->names[ranked[i].index], share_text(share).text);
    }
    list_end(&list);
}

static void list_add_row(List *list, const Table *table, size_t row)
{
    g_autoptr(GString) name = g_string_new(NULL);
    table_append_row_name(table, row, name);
    list_add(list, name->str, "");
}

// Names up to `most` rows, and counts any others of `all`.
static void print_rows(const char *term, const Dataset *dataset, const RowList *rows, size_t most,
                       size_t all)
{
    size_t count = MIN(rows->count, most);
    List list = {.term = term};
    for (size_t i = 0; i < count; i++)
        list_add_row(&list, dataset->table, dataset_table_row(dataset, rows->rows[i]));
    if (all > count)
        list_add(&list, text_short("and %s more", text_count(all - count).text).text, "");
    list_end(&list);
}

// Every row with that label, which is k for noise; or with SIZE_MAX, every row left out.
static void print_members(const Group *group, size_t label)
{
    const Dataset *dataset = group->space->dataset;
    List list = {.term = "Rows"};
    for (size_t row = 0, next = 0; row < dataset->table->values.rows; row++) {
        bool clustered = next < dataset->values.rows && dataset_table_row(dataset, next) == row;
        if ((clustered ? group->clustering->labels[next++] : SIZE_MAX) == label)
            list_add_row(&list, dataset->table, row);
    }
    list_end(&list);
}

static bool names_all(const Group *group)
{
    return group->explanation->named && group->space->points.rows <= MOST_ROWS_ALL_NAMED;
}

// A bare number tells nothing of a typical row, but finds an outlier in the file.
static void print_exemplars(const Group *group)
{
    const Dataset *dataset = group->space->dataset;
    const Exemplars *exemplars = &group->explanation->exemplars[group->number];
    bool named = group->explanation->named;
    if (named && !(names_all(group) && group->size <= (size_t)2 * TYPICAL_NAMED))
        print_rows("Typical", dataset, &exemplars->typical, TYPICAL_NAMED, 0);
    if (named)
        print_rows("Outliers", dataset, &exemplars->outliers, OUTLIERS_NAMED,
                   exemplars->outlier_count);
    else if (exemplars->outlier_count > 0)
        console_print("  %-*s%s; the farthest is row %zu", ITEM_INDENT - 2, "Outliers",
                      text_count(exemplars->outlier_count).text,
                      dataset_table_row(dataset, exemplars->outliers.rows[0]) + 1);
    if (names_all(group))
        print_members(group, group->number);
}

static void print_heading(const char *name, size_t size)
{
    putchar('\n');
    console_heading("%s: %s", name, text_counted(size, "row").text);
}

// A single pixel's mean says nothing.
static void print_description(const Group *group)
{
    const GArray *mixes = group->explanation->mixes;
    if (group->explanation->description != BY_IMAGE) {
        print_features(group);
        print_unclustered(group);
    }
    for (guint i = 0; i < MIN(mixes->len, MOST_MIXES); i++)
        print_mix(group, &g_array_index(mixes, Mix, i));
}

void result_print_groups(const Study *study)
{
    const Clustering *clustering = study->analysis->result;
    const Explanation *explanation = study->findings;
    Group group = {study->analysis->fit.space, clustering, explanation, 0, 0};
    for (; group.number < MIN(clustering->k, MOST_CLUSTERS_DESCRIBED); group.number++) {
        group.size = clustering->sizes[group.number];
        print_heading(text_short("Cluster %zu", group.number + 1).text, group.size);
        if (group.size > 0) {
            print_description(&group);
            print_exemplars(&group);
        }
    }
    group.number = clustering->k;
    if (clustering->noise > 0 && names_all(&group)) {
        print_heading("Noise", clustering->noise);
        print_members(&group, clustering->k);
    }
    group.size = study->analysis->dataset->dropped_rows;
    if (group.size > 0) {
        print_heading("Left out", group.size);
        print_description(&group);
        if (explanation->named &&
            group.size <= (names_all(&group) ? MOST_ROWS_ALL_NAMED : 2 * TYPICAL_NAMED))
            print_members(&group, SIZE_MAX);
    }
    putchar('\n');
    console_print(
        explanation->description == BY_IMAGE
            ? "The rows are images, and the figure (-o result.png) shows each cluster's mean."
            : "Each figure is a mean of what was measured, with that of all rows in brackets.");
    if (clustering->k > MOST_CLUSTERS_DESCRIBED || explanation->mixes->len > MOST_MIXES ||
        explanation->unclustered->len > MOST_UNCLUSTERED)
        console_print("--json describes every cluster and every column.");
}
