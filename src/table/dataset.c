#include "table/dataset.h"

#include "table/selection.h"
#include "table/span.h"
#include "util/memory.h"
#include "util/text.h"

#include <math.h>

enum { MOST_BLAMED = 5 };

// What is missing in the chosen features.
typedef struct {
    size_t *in_column;
    size_t cells;
    size_t rows;
} Gaps;

static void count_gaps(const Dataset *dataset, Gaps *gaps)
{
    const Table *table = dataset->table;
    for (size_t row = 0; !table->complete && row < table->values.rows; row++) {
        const double *values = matrix_row(table->values, row);
        size_t before = gaps->cells;
        for (size_t i = 0; i < dataset->values.columns; i++) {
            if (isnan(values[dataset->features[i]])) {
                gaps->in_column[i]++;
                gaps->cells++;
            }
        }
        gaps->rows += gaps->cells > before;
    }
}

// The features that miss the most, with their counts. Uses up those counts.
static char *blame(const Dataset *dataset, Gaps *gaps)
{
    GString *list = g_string_new(NULL);
    for (int listed = 0; listed <= MOST_BLAMED; listed++) {
        size_t worst = 0;
        for (size_t i = 1; i < dataset->values.columns; i++)
            if (gaps->in_column[i] > gaps->in_column[worst])
                worst = i;
        if (gaps->in_column[worst] == 0)
            break;
        if (listed == MOST_BLAMED)
            g_string_append(list, " and others");
        else
            g_string_append_printf(
                list, "%s%s in %s", listed > 0 ? ", " : "", text_count(gaps->in_column[worst]).text,
                span_excerpt(span_of(dataset_feature_name(dataset, worst))).text);
        gaps->in_column[worst] = 0;
    }
    return g_string_free(list, FALSE);
}

static bool plan_dropping(Dataset *dataset, Gaps *gaps, GError **error)
{
    size_t rows = dataset->table->values.rows;
    g_autofree char *worst = blame(dataset, gaps);
    if (gaps->rows * 2 > rows)
        return fail(error,
                    "%s of %s rows have a missing value (%s); choose other features with -f, or "
                    "give --missing mean",
                    text_count(gaps->rows).text, text_count(rows).text, worst);
    g_ptr_array_add(dataset->notices,
                    g_strdup_printf("left out %s of %s rows for missing values (%s); --missing "
                                    "mean fills them instead",
                                    text_count(gaps->rows).text, text_count(rows).text, worst));
    dataset->dropped_rows = gaps->rows;
    dataset->values.rows -= gaps->rows;
    dataset->table_rows = memory_new(uint32_t, dataset->values.rows, error);
    if (!dataset->table_rows)
        return false;
    size_t kept = 0;
    for (size_t row = 0; row < rows; row++) {
        bool whole = true;
        for (size_t i = 0; i < dataset->values.columns; i++)
            whole &= !isnan(matrix_row(dataset->table->values, row)[dataset->features[i]]);
        if (whole)
            dataset->table_rows[kept++] = (uint32_t)row;
    }
    return true;
}

static bool copy_values(Dataset *dataset, GError **error)
{
    Matrix *values = &dataset->values;
    values->values = memory_new(double, values->rows * values->columns, error);
    for (size_t row = 0; values->values && row < values->rows; row++) {
        const double *from = matrix_row(dataset->table->values, dataset_table_row(dataset, row));
        for (size_t i = 0; i < values->columns; i++)
            matrix_row(*values, row)[i] = from[dataset->features[i]];
    }
    return values->values;
}

static bool copy_classes(Dataset *dataset, GError **error)
{
    dataset->classes = memory_new(int32_t, dataset->values.rows, error);
    for (size_t row = 0; dataset->classes && row < dataset->values.rows; row++)
        dataset->classes[row] = dataset->table->classes[dataset->table_rows[row]];
    return dataset->classes;
}

// A running mean cannot overflow, and is exact for a constant column.
static bool fill_with_means(Dataset *dataset, Gaps *gaps, GError **error)
{
    Matrix values = dataset->values;
    g_autofree double *means = g_new0(double, values.columns);
    g_autofree double *counts = g_new0(double, values.columns);
    for (size_t row = 0; row < values.rows; row++) {
        for (size_t i = 0; i < values.columns; i++) {
            double value = matrix_row(values, row)[i];
            if (!isnan(value)) {
                counts[i]++;
                means[i] += value / counts[i] - means[i] / counts[i];
            }
        }
    }
    for (size_t i = 0; i < values.columns; i++)
        if (counts[i] == 0)
            return fail(error, "%s has no values to take the mean of; leave it out with -f",
                        span_excerpt(span_of(dataset_feature_name(dataset, i))).text);
    for (size_t row = 0; row < values.rows; row++)
        for (size_t i = 0; i < values.columns; i++)
            if (isnan(matrix_row(values, row)[i]))
                matrix_row(values, row)[i] = means[i];

    dataset->filled_cells = gaps->cells;
    g_autofree char *worst = blame(dataset, gaps);
    g_ptr_array_add(dataset->notices,
                    g_strdup_printf("filled %s missing value%s with the feature's mean (%s)",
                                    text_count(gaps->cells).text, text_plural(gaps->cells), worst));
    return true;
}

static bool take_rows(Dataset *dataset, MissingRule missing, GError **error)
{
    g_autofree size_t *in_column = g_new0(size_t, dataset->values.columns);
    Gaps gaps = {.in_column = in_column};
    count_gaps(dataset, &gaps);
    if (gaps.cells == 0)
        return dataset->all_features || copy_values(dataset, error);
    if (missing == MISSING_MEAN)
        return copy_values(dataset, error) && fill_with_means(dataset, &gaps, error);
    return plan_dropping(dataset, &gaps, error) && copy_values(dataset, error) &&
           (!dataset->classes || copy_classes(dataset, error));
}

Dataset *dataset_new(Table *table, const DatasetOptions *options, GError **error)
{
    GArray *features = selection_parse(table, options->features, error);
    if (!features)
        return NULL;
    g_autoptr(Dataset) dataset = g_atomic_rc_box_new0(Dataset);
    dataset->table = table_ref(table);
    dataset->values = (Matrix){table->values.values, table->values.rows, features->len};
    dataset->features = (size_t *)(void *)g_array_free(features, FALSE);
    dataset->classes = table->classes;
    dataset->notices = g_ptr_array_new_with_free_func(g_free);
    dataset->all_features = dataset->values.columns == table->values.columns;
    for (size_t i = 0; i < dataset->values.columns; i++)
        dataset->all_features &= dataset->features[i] == i;
    return take_rows(dataset, options->missing, error) ? g_steal_pointer(&dataset) : NULL;
}

Dataset *dataset_ref(Dataset *dataset)
{
    return g_atomic_rc_box_acquire(dataset);
}

static void dataset_clear(gpointer data)
{
    Dataset *dataset = data;
    if (dataset->values.values != dataset->table->values.values)
        memory_free(dataset->values.values);
    if (dataset->classes != dataset->table->classes)
        memory_free(dataset->classes);
    memory_free(dataset->table_rows);
    g_free(dataset->features);
    g_ptr_array_unref(dataset->notices);
    table_unref(dataset->table);
}

void dataset_unref(Dataset *dataset)
{
    g_atomic_rc_box_release_full(dataset, dataset_clear);
}
