#include "cli/summary.h"

#include "cli/console.h"
#include "cli/grid.h"
#include "cli/progress.h"

#include <math.h>
#include <stdlib.h>

// Past these, a table on a terminal is no longer read, and the CSV files serve better.
enum { MOST_CLUSTERS_SHOWN = 100, MOST_FEATURES_SHOWN = 24, MOST_CLASSES_SHOWN = 40 };
enum { MOST_MEMBERS_NAMED = 60, MEMBER_INDENT = 7 };

enum { PROFILE_DIGITS = 3 };

static ShortText percentage(double share)
{
    ShortText text = cell_fixed(100 * share, 1);
    g_strlcat(text.text, "%", sizeof text.text);
    return text;
}

void summary_print_input(const Space *space)
{
    const Dataset *dataset = space->dataset;
    const Table *table = dataset->table;
    size_t rows = dataset->values.rows;
    size_t features = dataset->values.columns;
    g_autoptr(GString) line = g_string_new(table->title);
    g_string_append_printf(line, ": %s row%s", text_count(rows).text, text_plural(rows));
    if (dataset->dropped_rows > 0)
        g_string_append_printf(line, " (%s left out)", text_count(dataset->dropped_rows).text);
    g_string_append_printf(line, ", %s feature%s", text_count(features).text,
                           text_plural(features));
    if (table->class_count > 0)
        g_string_append_printf(line, ", %s class%s", text_count(table->class_count).text,
                               table->class_count == 1 ? "" : "es");
    console_heading("%s", line->str);

    const char *scaling = space->options.scale == SCALE_Z ? "Standardised" : "Not standardised";
    double explained = space->explained[0] + space->explained[1] + space->explained[2];
    if (space->reduced)
        console_print("%s, and reduced to %zu principal components with %s of the variance",
                      scaling, space->points.columns, percentage(explained).text);
    else
        console_print("%s, and clustered in %s dimension%s", scaling, text_count(features).text,
                      text_plural(features));
}

typedef struct {
    size_t column;
    double separation; // the clusters' share of its variance, times the rows
} Feature;

static int by_falling_separation(const void *a, const void *b)
{
    const Feature *first = a;
    const Feature *second = b;
    if (first->separation != second->separation)
        return first->separation < second->separation ? 1 : -1;
    return first->column < second->column ? -1 : 1;
}

// In the file's order if all can be shown, and otherwise with the most telling first.
static Feature *rank_features(const Grouping *grouping, Matrix profiles)
{
    const Space *space = grouping->space;
    Feature *features = g_new(Feature, profiles.columns);
    for (size_t i = 0; i < profiles.columns; i++) {
        features[i] = (Feature){.column = i};
        for (size_t cluster = 0; cluster < profiles.rows; cluster++) {
            double z = (matrix_row(profiles, cluster)[i] - space->means[i]) / space->deviations[i];
            if (isfinite(z))
                features[i].separation += (double)grouping->sizes[cluster] * z * z;
        }
    }
    if (profiles.columns > MOST_FEATURES_SHOWN)
        qsort(features, profiles.columns, sizeof *features, by_falling_separation);
    return features;
}

static void print_profiles(const Grouping *grouping, size_t clusters)
{
    const Space *space = grouping->space;
    Matrix values = space->dataset->values;
    g_auto(Matrix) profiles = grouping_profiles(grouping);
    g_autofree Feature *features = rank_features(grouping, profiles);
    size_t shown = MIN(profiles.columns, MOST_FEATURES_SHOWN);

    g_autoptr(Grid) grid = grid_new("r");
    grid_row(grid, "Cluster", "Rows", "Share", NULL);
    for (size_t i = 0; i < shown; i++)
        grid_add(grid, dataset_feature_name(space->dataset, features[i].column));
    for (size_t cluster = 0; cluster <= clusters; cluster++) {
        bool all = cluster == clusters;
        size_t size = all ? values.rows : grouping->sizes[cluster];
        const double *profile = all ? space->means : matrix_row(profiles, cluster);
        grid_row(grid, all ? "all" : text_count(cluster + 1).text, text_count(size).text,
                 percentage((double)size / (double)values.rows).text, NULL);
        for (size_t i = 0; i < shown; i++) {
            size_t at = features[i].column;
            double spread = space->deviations[at] > 0 ? space->deviations[at] : fabs(profile[at]);
            grid_add(grid, cell_scaled(profile[at], spread, PROFILE_DIGITS).text);
        }
    }
    console_heading("Clusters, with their means in the file's units");
    g_autoptr(Grid) tall = shown > clusters ? grid_transposed(grid, "lr") : NULL;
    grid_print(tall ? tall : grid);
    if (shown < values.columns)
        console_print("  These are the %zu of %s features that part the clusters most; --centres "
                      "writes all.",
                      shown, text_count(values.columns).text);
    if (clusters < grouping->k)
        console_print("  These are the first %zu of %s clusters; --centres writes all.", clusters,
                      text_count(grouping->k).text);
}

static void print_members(const Grouping *grouping)
{
    const Dataset *dataset = grouping->space->dataset;
    if (!dataset->table->row_names || dataset->values.rows > MOST_MEMBERS_NAMED)
        return;
    putchar('\n');
    console_heading("Members");
    for (size_t cluster = 0; cluster < grouping->k; cluster++) {
        g_autoptr(GString) names = g_string_new("");
        for (size_t row = 0; row < dataset->values.rows; row++) {
            if (grouping->labels[row] == cluster)
                table_append_row_name(dataset->table, dataset_table_row(dataset, row),
                                      g_string_append(names, names->len ? ", " : ""));
        }
        printf("%*zu  ", MEMBER_INDENT - 2, cluster + 1);
        console_wrap(names->str, MEMBER_INDENT, CONSOLE_WIDTH);
    }
}

static void print_classes(const Grouping *grouping, size_t clusters)
{
    const Table *table = grouping->space->dataset->table;
    size_t classes = table->class_count;
    g_autofree uint32_t *counts =
        classes <= MOST_CLASSES_SHOWN ? grouping_class_counts(grouping) : NULL;
    if (!counts)
        return;
    g_autoptr(Grid) grid = grid_new("r");
    grid_row(grid, "Cluster", NULL);
    for (size_t i = 0; i < classes; i++)
        grid_add(grid, table->class_names[i]);
    grid_add(grid, "Purity");
    for (size_t cluster = 0; cluster < clusters; cluster++) {
        const uint32_t *mix = counts + cluster * classes;
        grid_row(grid, text_count(cluster + 1).text, NULL);
        for (size_t i = 0; i < classes; i++)
            grid_add(grid, text_count(mix[i]).text);
        grid_add(grid, cell_fixed(purity_of_counts(mix, 1, classes), 3).text);
    }
    putchar('\n');
    console_heading("Clusters against classes");
    grid_print(grid);
}

static void print_score(const char *name, double value, ShortText text, const char *remark)
{
    if (!isnan(value))
        console_print("  %-18s %13s   %s", name, text.text, remark);
}

static void print_scores(const Space *space, const Scores *scores, double sse, double error)
{
    double baseline = purity_baseline(space_observations(space));
    g_autofree char *against =
        g_strdup_printf("one cluster would score %s", cell_fixed(baseline, PURITY_DECIMALS).text);
    g_autofree char *sample =
        scores->silhouette_rows < space->points.rows
            ? g_strdup_printf(", on a sample of %s rows", text_count(scores->silhouette_rows).text)
            : g_strdup("");
    g_autofree char *range = g_strconcat("from -1 to 1, higher is better", sample, NULL);
    console_heading("Scores");
    print_score("Purity", scores->purity, cell_fixed(scores->purity, PURITY_DECIMALS), against);
    print_score("Adjusted Rand", scores->adjusted_rand,
                cell_fixed(scores->adjusted_rand, SCORE_DECIMALS),
                "0 by chance, 1 if the clusters are the classes");
    print_score("SSE", sse, cell_number(sse, SUM_DIGITS), "the sum of squared distances");
    print_score("Error", error, cell_number(error, SUM_DIGITS), "the sum of distances");
    print_score("Silhouette", scores->silhouette, cell_fixed(scores->silhouette, SCORE_DECIMALS),
                range);
    print_score("Calinski-Harabasz", scores->calinski_harabasz,
                cell_fixed(scores->calinski_harabasz, 2), "higher is better");
    print_score("Davies-Bouldin", scores->davies_bouldin,
                cell_fixed(scores->davies_bouldin, SCORE_DECIMALS), "lower is better");
}

static bool measure_scores(Scores *scores, const Grouping *grouping, Job *job, GError **error)
{
    PROGRESS_SCOPE("Scoring", job);
    return scores_measure(scores, space_observations(grouping->space), grouping->labels,
                          grouping->k, SILHOUETTE_SUMMARY_LIMIT, job, error);
}

bool summary_print_clusters(const Grouping *grouping, double sse, double distance_sum, Job *job,
                            GError **error)
{
    Scores scores;
    if (!measure_scores(&scores, grouping, job, error))
        return false;
    size_t clusters = MIN(grouping->k, MOST_CLUSTERS_SHOWN);
    putchar('\n');
    print_profiles(grouping, clusters);
    print_members(grouping);
    print_classes(grouping, clusters);
    putchar('\n');
    print_scores(grouping->space, &scores, sse, distance_sum);
    return true;
}
