#include "recipe/recipe.h"

#include "method/kmeans/contents.h"
#include "recipe/centres.h"
#include "util/text.h"

// Well within the 255 bytes that file systems allow a name.
enum { LONGEST_FEATURE_LIST = 160, DIGEST_LENGTH = 8 };

Recipe recipe_default(void)
{
    return (Recipe){
        .space = {.scale = SCALE_Z, .kind = SPACE_PCA, .ddof = 1},
        .kmeans = {.k = 2, .tolerance = 0x1p-23, .max_iterations = 1000},
    };
}

Recipe recipe_copy(const Recipe *recipe)
{
    Recipe copy = *recipe;
    copy.kmeans = kmeans_options_copy(&recipe->kmeans);
    return copy;
}

void recipe_clear(Recipe *recipe)
{
    kmeans_options_clear(&recipe->kmeans);
}

Space *recipe_prepare(const Recipe *recipe, Table *table, bool with_view, Job *job, GError **error)
{
    g_autoptr(Dataset) dataset = dataset_new(table, &recipe->dataset, error);
    return dataset ? space_new(dataset, &recipe->space, with_view, job, error) : NULL;
}

Observations space_observations(const Space *space)
{
    return (Observations){
        .points = space->points,
        .classes = space->dataset->classes,
        .class_count = space->dataset->table->class_count,
    };
}

bool cut_fits(size_t k, size_t rows, GError **error)
{
    return k <= rows || fail(error, "%s row%s cannot be cut into %s clusters: choose a smaller -k",
                             text_count(rows).text, text_plural(rows), text_count(k).text);
}

static GArray *centres_from_tree(Matrix points, Linkage linkage, size_t k, Job *job, GError **error)
{
    if (!cut_fits(k, points.rows, error))
        return NULL;
    g_autoptr(Tree) tree = tree_build(points, linkage, job, error);
    if (!tree)
        return NULL;
    g_autofree uint32_t *labels = g_new(uint32_t, points.rows);
    tree_cut(tree, k, labels);
    GArray *centres = centres_new(k, points.columns);
    cluster_means(points, labels, k, &g_array_index(centres, double, 0));
    return centres;
}

size_t first_row_from(const Dataset *dataset, size_t table_row)
{
    size_t low = 0;
    for (size_t high = dataset->values.rows; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (dataset_table_row(dataset, middle) < table_row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A person counts the table's rows, and k-means only those that are not left out.
static GArray *rows_in_dataset(const GArray *table_rows, const Dataset *dataset, GError **error)
{
    size_t count = dataset->table->values.rows;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (guint i = 0; i < table_rows->len; i++) {
        size_t wanted = g_array_index(table_rows, size_t, i);
        size_t row = first_row_from(dataset, wanted);
        if (row == dataset->values.rows || dataset_table_row(dataset, row) != wanted) {
            g_set_error(error, KREEL_ERROR, ERROR_USAGE,
                        wanted < count ? "--init-rows: row %zu of the %s has a missing value"
                                       : "--init-rows: there is no row %zu, only %s",
                        wanted + 1, text_count(count).text);
            return NULL;
        }
        g_array_append_val(rows, row);
    }
    return g_steal_pointer(&rows);
}

Run *recipe_start(const Recipe *recipe, const Space *space, Job *job, GError **error)
{
    KmeansOptions options = recipe->kmeans;
    g_autoptr(GArray) centres = NULL;
    g_autoptr(GArray) rows = NULL;
    if (recipe->centres_path)
        centres = centres_read(recipe->centres_path, space, options.k, job, error);
    else if (recipe->start_from_tree)
        centres = centres_from_tree(space->points, recipe->linkage, options.k, job, error);
    else if (options.initial_rows)
        rows = rows_in_dataset(options.initial_rows, space->dataset, error);
    else
        return run_new(space_observations(space), &options);
    if (!centres && !rows)
        return NULL;

    options.initial_rows = rows;
    if (centres)
        options.initial_centres = centres;
    return run_new(space_observations(space), &options);
}

// Keeps the first numbers, and adds a digest of them all so that different lists stay apart.
static void shorten_list(GString *list)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, list->str, -1);
    const char *cut = g_strrstr_len(list->str, LONGEST_FEATURE_LIST, "_");
    g_string_truncate(list, cut - list->str);
    g_string_append_printf(list, "_etc_%.*s", DIGEST_LENGTH, digest);
}

char *result_file_name(const Dataset *dataset, size_t k, const char *extension)
{
    g_autoptr(GString) list = g_string_new(dataset->all_features ? "_all" : "");
    for (size_t i = 0; !dataset->all_features && i < dataset->values.columns; i++)
        g_string_append_printf(list, "_%zu", dataset->features[i] + 1);
    if (list->len > LONGEST_FEATURE_LIST)
        shorten_list(list);
    return g_strdup_printf("K_%zu_F%s.%s", k, list->str, extension);
}
