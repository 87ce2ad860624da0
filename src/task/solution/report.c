// What the clusters are, for a person: a verdict, and a line for each cluster.
#include "method/summary.h"
#include "report/console.h"
#include "task/solution/explanation.h"

// Past this, a report is no longer read, and --json and the files serve better.
enum { MOST_CLUSTERS_LISTED = 40 };

enum { FEWEST_IN_AN_EMBEDDING = 25 };
enum { FIT_DECIMALS = 2 };

static void print_verdict(const Study *study)
{
    const Choice *choice = &study->choice;
    const Space *space = study->analysis->fit.space;
    size_t k = study->analysis->result->k;
    bool judged = choice->judged && k > 0;
    bool lacking = judged && study_confidence_is(study, CONFIDENCE_NONE);
    if (lacking)
        console_heading("No clear clusters");
    else if (judged)
        console_heading("%zu clusters, on %s evidence", k, CONFIDENCE_NAMES[choice->confidence]);
    else
        console_heading("%s cluster%s", k > 0 ? text_count(k).text : "No", text_plural(k));
    if (!judged)
        return;
    g_autoptr(GString) text = g_string_new(choice->reason);
    if (lacking && k > 1)
        g_string_append_printf(
            text, " The %zu groups below are a way to divide the rows, not a finding.", k);
    if (lacking && space->options.distance == DISTANCE_EUCLIDEAN &&
        space->dataset->values.columns >= FEWEST_IN_AN_EMBEDDING)
        g_string_append(text, " If a row's length does not matter, as with word vectors, try "
                              "--distance cosine.");
    console_wrap("", text->str);
    console_print("To repeat this choice: %s", choice->options);
}

// A row on its own comes back whenever it is drawn, and so does a cut through one cloud, or a
// cluster of rows that are nearer to others. That makes none of them a stable cluster.
static const char *judge_stability(const Study *study, size_t cluster, size_t misfits)
{
    double jaccard = explanation_jaccard(study->findings, cluster);
    size_t size = study->analysis->result->sizes[cluster];
    if (size == 1)
        return "a lone row";
    if (isnan(jaccard))
        return "";
    if (jaccard < STABLE_JACCARD)
        return jaccard > DISSOLVED_JACCARD ? "doubtful" : "dissolves";
    if (study_confidence_is(study, CONFIDENCE_NONE))
        return "a mere cut";
    return 3 * misfits > size ? "ill-fitting" : "stable";
}

static void start_line(TextTable *table, const char *name, size_t size, size_t rows)
{
    text_table_row(table, name, text_count(size).text, share_text((double)size / (double)rows).text,
                   NULL);
}

// A misfit is nearer, on average, to the rows of another cluster.
static void print_overview(const Study *study, size_t rows)
{
    const Clustering *clustering = study->analysis->result;
    const Explanation *explanation = study->findings;
    g_autofree size_t *misfits = g_new0(size_t, clustering->k + 1);
    for (size_t row = 0; row < rows; row++)
        if (explanation->silhouettes.values[row] < 0) {
            misfits[clustering->labels[row]]++;
            misfits[clustering->k]++;
        }
    g_autoptr(TextTable) table = text_table_new("rrrrrrrl");
    text_table_row(table, "Cluster", "Rows", "Share", "Of SSE", "Silhouette", "Misfits",
                   "Resampled", NULL);
    for (size_t i = 0; i < MIN(clustering->k, MOST_CLUSTERS_LISTED); i++) {
        start_line(table, text_count(i + 1).text, clustering->sizes[i], rows);
        text_table_add(table, share_text(explanation->exemplars[i].sse_share).text);
        text_table_add(table,
                       cell_fixed(explanation->silhouettes.cluster_means[i], FIT_DECIMALS).text);
        text_table_add(table, text_count(misfits[i]).text);
        text_table_add(table, cell_fixed(explanation_jaccard(explanation, i), FIT_DECIMALS).text);
        text_table_add(table, judge_stability(study, i, misfits[i]));
    }
    if (clustering->k > MOST_CLUSTERS_LISTED)
        text_table_row(table, "...", NULL);
    if (clustering->noise > 0)
        start_line(table, "noise", clustering->noise, rows);
    text_table_row(table, "all", text_count(rows).text, "", "",
                   cell_fixed(explanation->silhouettes.mean, FIT_DECIMALS).text,
                   text_count(misfits[clustering->k]).text, NULL);
    text_table_print(table);
}

static void print_key(const Explanation *explanation, size_t rows)
{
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
    if (stability->rows < rows)
        g_string_append_printf(text, " of %s rows", text_count(stability->rows).text);
    putchar('\n');
    console_wrap("", g_string_append_c(text, '.')->str);
}

void result_print(const Study *study)
{
    const Space *space = study->analysis->fit.space;
    const Clustering *result = study->analysis->result;
    g_autofree char *description = result_describe(study->analysis);
    summary_print_heading(space->dataset);
    console_wrap("By ", description);
    putchar('\n');
    print_verdict(study);
    if (result->k == 0)
        return;

    putchar('\n');
    print_overview(study, space->points.rows);
    print_key(study->findings, space->points.rows);
    result_print_groups(study);
    Agreement agreement = agreement_measure(space_observations(space), result->labels, result->k);
    if (!isnan(agreement.adjusted_rand))
        console_print("Against %s: purity %s, adjusted Rand %s.", space->dataset->table->label_name,
                      cell_fixed(agreement.purity, FIT_DECIMALS).text,
                      cell_fixed(agreement.adjusted_rand, FIT_DECIMALS).text);
}
