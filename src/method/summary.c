#include "method/summary.h"

#include "method/profile.h"
#include "method/scores/scores.h"
#include "report/console.h"

// Past these, a table on a terminal is no longer read, and the CSV files serve better.
enum { MOST_CLUSTERS_SHOWN = 100, MOST_FEATURES_SHOWN = 24, MOST_CLASSES_SHOWN = 40 };
enum { MOST_MEMBERS_NAMED = 60 };

enum { PROFILE_DIGITS = 3 };

ShortText summary_percentage(double share)
{
    return text_short("%s%%", cell_fixed(100 * share, 1).text);
}

void summary_print_heading(const Dataset *dataset)
{
    const Table *table = dataset->table;
    g_autoptr(GString) line = g_string_new(table->title);
    g_string_append_printf(line, ": %s", text_counted(dataset->values.rows, "row").text);
    if (dataset->dropped_rows > 0)
        g_string_append_printf(line, " (%s left out)", text_count(dataset->dropped_rows).text);
    g_string_append_printf(line, ", %s", text_counted(dataset->values.columns, "feature").text);
    if (table->class_count > 0)
        g_string_append_printf(line, ", %s class%s", text_count(table->class_count).text,
                               table->class_count == 1 ? "" : "es");
    console_heading("%s", line->str);
}

void summary_print_input(const Space *space)
{
    summary_print_heading(space->dataset);
    const char *scaling = space->options.scale == SCALE_Z ? "Standardised" : "Not standardised";
    double explained = space->explained[0] + space->explained[1] + space->explained[2];
    if (space_is_map(space))
        console_print("%s, and mapped by t-SNE, which keeps %s of each row's %d nearest neighbours "
                      "(PCA: %s). Gaps and sizes on a map mean little",
                      scaling, text_percent(space->map.kept).text, MAP_KEPT_NEIGHBOURS,
                      text_percent(space->map.kept_by_pca).text);
    else if (space->reduced)
        console_print("%s, and reduced to %zu principal components with %s of the variance",
                      scaling, space->points.columns, summary_percentage(explained).text);
    else
        console_print("%s, and clustered in %s", scaling,
                      text_counted(space->points.columns, "dimension").text);
}

json_t *summary_json_input(const Dataset *dataset)
{
    json_t *features = json_array();
    for (size_t i = 0; i < dataset->values.columns; i++)
        json_array_append_new(features, json_string(dataset_feature_name(dataset, i)));
    return json_pack("{so so so ss? so so}", "rows", json_of_count(dataset->values.rows),
                     "dropped_rows", json_of_count(dataset->dropped_rows), "features", features,
                     "label", dataset->table->label_name, "classes",
                     json_of_count(dataset->table->class_count), "filled_cells",
                     json_of_count(dataset->filled_cells));
}

json_t *summary_json_rows(const Dataset *dataset, const size_t *rows, size_t count)
{
    if (!rows)
        return json_null();
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_of_count(dataset_table_row(dataset, rows[i]) + 1));
    return array;
}

// `means` may be NULL.
static void add_profile(TextTable *lines, const char *name, size_t size, const Space *space,
                        const double *means, const size_t *features, size_t count)
{
    text_table_row(lines, name, text_count(size).text,
                   summary_percentage((double)size / (double)space->points.rows).text, NULL);
    for (size_t i = 0; i < count; i++) {
        size_t at = features[i];
        double mean = means ? means[at] : NAN;
        double spread = space->deviations[at] > 0 ? space->deviations[at] : fabs(mean);
        text_table_add(lines, cell_scaled(mean, spread, PROFILE_DIGITS).text);
    }
}

static void print_profiles(const Space *space, const Clustering *clustering, size_t clusters)
{
    Matrix values = space->dataset->values;
    g_auto(Matrix) profiles = profile_means(space, clustering);
    // In the file's order if all can be shown, and otherwise with the most telling first.
    g_autofree size_t *features = profile_rank_features(space, clustering, profiles);
    for (size_t i = 0; values.columns <= MOST_FEATURES_SHOWN && i < values.columns; i++)
        features[i] = i;
    size_t shown = MIN(profiles.columns, MOST_FEATURES_SHOWN);

    g_autoptr(TextTable) lines = text_table_new("r");
    text_table_row(lines, "Cluster", "Rows", "Share", NULL);
    for (size_t i = 0; i < shown; i++)
        text_table_add(lines, dataset_feature_name(space->dataset, features[i]));
    for (size_t cluster = 0; cluster < clusters; cluster++)
        add_profile(lines, text_count(cluster + 1).text, clustering->sizes[cluster], space,
                    matrix_row(profiles, cluster), features, shown);
    if (clustering->noise > 0)
        add_profile(lines, "noise", clustering->noise, space, NULL, features, shown);
    add_profile(lines, "all", values.rows, space, space->means, features, shown);
    console_heading("Clusters, with their means in the file's units");
    g_autoptr(TextTable) tall = shown > clusters ? text_table_transposed(lines, "lr") : NULL;
    text_table_print(tall ? tall : lines);
    if (shown < values.columns)
        console_print("  These are the %zu of %s features that part the clusters most; --centres "
                      "writes all.",
                      shown, text_count(values.columns).text);
    if (clusters < clustering->k)
        console_print("  These are the first %zu of %s clusters; --centres writes all.", clusters,
                      text_count(clustering->k).text);
}

static void print_members(const Space *space, const Clustering *clustering)
{
    const Dataset *dataset = space->dataset;
    if (!dataset->table->row_names || dataset->values.rows > MOST_MEMBERS_NAMED)
        return;
    putchar('\n');
    console_heading("Members");
    for (size_t cluster = 0; cluster < clustering->k + (clustering->noise > 0); cluster++) {
        g_autoptr(GString) names = g_string_new("");
        for (size_t row = 0; row < dataset->values.rows; row++) {
            if (clustering->labels[row] == cluster)
                table_append_row_name(dataset->table, dataset_table_row(dataset, row),
                                      g_string_append(names, names->len ? ", " : ""));
        }
        ShortText number = cluster < clustering->k ? text_count(cluster + 1) : (ShortText){"noise"};
        console_wrap(text_short("%5s  ", number.text).text, names->str);
    }
}

static void print_classes(const Space *space, const Clustering *clustering, size_t clusters)
{
    const Table *table = space->dataset->table;
    size_t classes = table->class_count;
    g_autofree uint32_t *counts =
        classes <= MOST_CLASSES_SHOWN
            ? cluster_class_counts(space_observations(space), clustering->labels, clusters)
            : NULL;
    if (!counts)
        return;
    g_autoptr(TextTable) lines = text_table_new("r");
    text_table_row(lines, "Cluster", NULL);
    for (size_t i = 0; i < classes; i++)
        text_table_add(lines, table->class_names[i]);
    text_table_add(lines, "Purity");
    for (size_t cluster = 0; cluster < clusters; cluster++) {
        const uint32_t *mix = counts + cluster * classes;
        text_table_row(lines, text_count(cluster + 1).text, NULL);
        for (size_t i = 0; i < classes; i++)
            text_table_add(lines, text_count(mix[i]).text);
        text_table_add(lines, cell_fixed(purity_of_counts(mix, 1, classes), 3).text);
    }
    putchar('\n');
    console_heading("Clusters against classes");
    text_table_print(lines);
}

static void print_score(const char *name, double value, ShortText (*cell)(double, int), int digits,
                        const char *remark)
{
    if (!isnan(value))
        console_print("  %-18s %13s   %s", name, cell(value, digits).text, remark);
}

static void print_scores(const Space *space, const Clustering *clustering, const Scores *scores)
{
    double baseline = purity_baseline(space_observations(space));
    ShortText against =
        text_short("one cluster would score %s", cell_fixed(baseline, PURITY_DECIMALS).text);
    g_autoptr(GString) range = g_string_new("from -1 to 1, higher is better");
    if (scores->silhouette_rows < space->points.rows - clustering->noise)
        g_string_append_printf(range, ", on a sample of %s rows",
                               text_count(scores->silhouette_rows).text);
    const char *noise = isnan(scores->purity)
                            ? ", leaving out the noise"
                            : ", with noise as a cluster against classes, and else left out";
    console_heading("Scores%s", clustering->noise > 0 ? noise : "");
    print_score("Purity", scores->purity, cell_fixed, PURITY_DECIMALS, against.text);
    print_score("Adjusted Rand", scores->adjusted_rand, cell_fixed, SCORE_DECIMALS,
                "0 by chance, 1 if the clusters are the classes");
    print_score("SSE", clustering->sse, cell_number, SUM_DIGITS, "the sum of squared distances");
    print_score("Error", clustering->distance_sum, cell_number, SUM_DIGITS, "the sum of distances");
    print_score("Silhouette", scores->silhouette, cell_fixed, SCORE_DECIMALS, range->str);
    print_score("Calinski-Harabasz", scores->calinski_harabasz, cell_fixed, 2, "higher is better");
    print_score("Davies-Bouldin", scores->davies_bouldin, cell_fixed, SCORE_DECIMALS,
                "lower is better");
}

static bool measure_scores(Scores *scores, const Space *space, const Clustering *clustering,
                           Job *job, GError **error)
{
    PROGRESS_SCOPE(job);
    return scores_measure(scores, space, &clustering, 1, SILHOUETTE_SUMMARY_LIMIT, job, error);
}

bool summary_print_clusters(const Space *space, const Clustering *clustering, Job *job,
                            GError **error)
{
    if (clustering->k == 0)
        return true;
    Scores scores;
    if (!measure_scores(&scores, space, clustering, job, error))
        return false;
    size_t clusters = MIN(clustering->k, MOST_CLUSTERS_SHOWN);
    putchar('\n');
    print_profiles(space, clustering, clusters);
    print_members(space, clustering);
    print_classes(space, clustering, clusters);
    putchar('\n');
    print_scores(space, clustering, &scores);
    return true;
}

json_t *summary_json_clusters(const Space *space, const Clustering *clustering)
{
    g_auto(Matrix) centres = profile_centres(space, clustering);
    return json_pack("{so so so so so}", "purity", json_of_number(clustering->purity), "sse",
                     json_of_number(clustering->sse), "error",
                     json_of_number(clustering->distance_sum), "sizes",
                     json_of_counts(clustering->sizes, clustering->k), "centres_in_file_units",
                     json_of_matrix(centres));
}
