#include "model/model.h"

#include "method/classifier.h"
#include "method/scores/scores.h"
#include "method/start.h"
#include "table/extended.h"
#include "util/memory.h"

typedef struct {
    const Dataset *dataset;
    const uint32_t *labels;
    size_t k;
    const Space *space;        // for the components; NULL for none
    const double *silhouettes; // may be NULL
    const double *shares;      // likewise
} Cells;

static bool has_column(const Table *table, const char *name)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (g_ascii_strcasecmp(table->columns[i].name, name) == 0)
            return true;
    return false;
}

char *labelled_column_name(const Table *table, const char *name)
{
    GString *free_name = g_string_new(name);
    for (size_t number = 2; has_column(table, free_name->str); number++)
        g_string_printf(free_name, "%s_%zu", name, number);
    return g_string_free(free_name, FALSE);
}

static void fill(size_t table_row, double *values, void *data)
{
    const Cells *cells = data;
    size_t row = first_row_from(cells->dataset, table_row);
    if (row == cells->dataset->values.rows || dataset_table_row(cells->dataset, row) != table_row)
        return;
    *values++ = cells->labels[row] == cells->k ? 0 : cells->labels[row] + 1;
    if (cells->space) {
        double view[VIEW_AXES];
        space_point_to_view(cells->space, matrix_row(cells->space->points, row), view);
        for (size_t axis = 0; axis < cells->space->axes; axis++)
            *values++ = view[axis];
    }
    if (cells->silhouettes)
        *values++ = cells->silhouettes[row];
    if (cells->shares)
        *values = cells->shares[row];
}

static bool write_cells(Cells cells, FILE *stream, const Job *job, GError **error)
{
    static const char *const axes[][VIEW_AXES] = {{"pc1", "pc2", "pc3"}, {"map1", "map2"}};
    const Table *table = table_as_read(cells.dataset->table);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(names, labelled_column_name(table, "cluster"));
    for (size_t axis = 0; cells.space && axis < MIN(cells.space->axes, VIEW_AXES); axis++)
        g_ptr_array_add(names, labelled_column_name(table, axes[space_is_map(cells.space)][axis]));
    if (cells.silhouettes)
        g_ptr_array_add(names, labelled_column_name(table, "silhouette"));
    if (cells.shares)
        g_ptr_array_add(names, labelled_column_name(table, "share"));
    ExtraColumns extra = {(const char *const *)names->pdata, names->len, fill, &cells};
    return table_write_extended(table, &extra, stream, job, error);
}

bool labelled_write(const Analysis *analysis, LabelledExtras extras, FILE *stream, Job *job,
                    GError **error)
{
    const Fit *fit = &analysis->fit;
    g_auto(RowSilhouettes) silhouettes = {0};
    if (extras.silhouette &&
        !row_silhouettes_measure(&silhouettes, fit->space, analysis->result, job, error))
        return false;
    const Classifier *classifier = analysis->recipe.method->classifier;
    // Under no heading, a column that nobody asked for would be taken for the cluster.
    const Table *table = analysis->table;
    bool with_shares = classifier->shares && !table->columns[table->column_count - 1].unnamed;
    memory_autofree double *shares = with_shares ? classifier->shares(fit, error) : NULL;
    if (with_shares && !shares)
        return false;
    Cells cells = {
        .dataset = analysis->dataset,
        .labels = analysis->result->labels,
        .k = analysis->result->k,
        .space = extras.components && !space_shows_features(fit->space) ? fit->space : NULL,
        .silhouettes = silhouettes.values,
        .shares = shares,
    };
    return write_cells(cells, stream, job, error);
}

bool labelled_write_labels(const Dataset *dataset, const uint32_t *labels, size_t k, FILE *stream,
                           const Job *job, GError **error)
{
    return write_cells((Cells){.dataset = dataset, .labels = labels, .k = k}, stream, job, error);
}
