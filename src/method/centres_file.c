// A file of centres to start from.
#include "method/start.h"

// A CSV file of ours has an apostrophe before a name that a spreadsheet would run.
static const char *unguarded(const char *name)
{
    return name + (*name == '\'');
}

static bool match_by_name(const Table *table, const Dataset *dataset, size_t *columns)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < table->values.columns; i++)
        g_hash_table_insert(places, (char *)unguarded(table->feature_names[i]),
                            &table->feature_names[i]);
    for (size_t i = 0; i < dataset->values.columns; i++) {
        const char *name = unguarded(dataset_feature_name(dataset, i));
        char **place = g_hash_table_lookup(places, name);
        if (!place)
            return false;
        g_hash_table_remove(places, name);
        columns[i] = place - table->feature_names;
    }
    return true;
}

static bool match_by_place(const Table *table, size_t count, size_t *columns, GError **error)
{
    size_t first = table->values.columns > count && g_str_equal(table->feature_names[0], "cluster");
    size_t found = table->values.columns - first;
    if (found != count)
        return fail(error,
                    "%s has %zu column%s of numbers for %zu feature%s: give each centre in the "
                    "data's own units, one column a feature",
                    table->title, found, text_plural(found), count, text_plural(count));
    for (size_t i = 0; i < count; i++)
        columns[i] = first + i;
    return true;
}

static Table *read_table(const char *path, Job *job, GError **error)
{
    return table_read(path, &(TableOptions){.label = "none", .id = "none"}, job, error);
}

size_t centres_count(const char *path)
{
    g_autoptr(Table) table = read_table(path, NULL, NULL);
    return table ? table->values.rows : 0;
}

bool centres_read(const char *path, const Space *space, size_t k, GArray *centres, Job *job,
                  GError **error)
{
    g_autoptr(Table) table = read_table(path, job, error);
    if (!table)
        return false;
    size_t found = table->values.rows;
    if (found != k)
        return fail_as(error, ERROR_USAGE, "%s holds %zu centre%s, but k is %zu: give -k %zu",
                       table->title, found, text_plural(found), k, found);
    const Dataset *dataset = space->dataset;
    size_t count = dataset->values.columns;
    g_autofree size_t *columns = g_new(size_t, count);
    if (!match_by_name(table, dataset, columns) && !match_by_place(table, count, columns, error))
        return false;

    g_autofree double *values = g_new(double, count);
    g_autofree double *point = g_new(double, space->points.columns);
    for (size_t row = 0; row < k; row++) {
        for (size_t i = 0; i < count; i++) {
            values[i] = matrix_row(table->values, row)[columns[i]];
            if (isnan(values[i]))
                return fail(error, "%s: centre %zu has no value for %s", table->title, row + 1,
                            dataset_feature_name(dataset, i));
        }
        space_point_from_file(space, values, point);
        g_array_append_vals(centres, point, space->points.columns);
    }
    return true;
}
