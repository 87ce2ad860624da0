// Rows with a value so far out that it would flatten its feature, as a mistyped 99999 does.
#include "space/sample.h"
#include "table/span.h"
#include "task/choose/choice.h"
#include "util/keyed.h"

// More far rows than this are a cluster, or a long tail.
enum { MOST_STRAYS = 10 };
enum { SAMPLE_ROWS = 2000 };
enum { FEWEST_ROWS = 20 }; // in which a long tail would have been put on a log scale

// How far beyond the bulk of its feature a stray value lies, in widths of that bulk. In a normal
// feature that is 16 standard deviations.
static const double STRAY_WIDTHS = 3;

typedef struct {
    double low, high;
} Fences;

// The bulk is all but a hundredth of the values at each end. One with no width has no fences.
static Fences fences_of(Matrix values, const uint32_t *rows, size_t count, size_t feature)
{
    g_autofree Keyed *column = g_new(Keyed, count);
    for (size_t i = 0; i < count; i++)
        column[i] = (Keyed){.value = matrix_row(values, rows[i])[feature]};
    size_t outer = 1 + count / 100;
    double low = keyed_select(column, count, outer);
    double high = keyed_select(column, count, count - 1 - outer);
    double reach = high > low ? STRAY_WIDTHS * (high - low) : INFINITY;
    return (Fences){low - reach, high + reach};
}

// Features in one unit share the widest fences, or each rare pixel or gene would have its strays.
static Fences *find_fences(Matrix values, bool one_unit)
{
    size_t count = MIN(values.rows, SAMPLE_ROWS);
    g_autofree uint32_t *rows = sample_rows(values.rows, count);
    Fences *fences = g_new(Fences, values.columns);
    Fences widest = {INFINITY, -INFINITY};
#pragma omp parallel for
    for (size_t feature = 0; feature < values.columns; feature++)
        fences[feature] = fences_of(values, rows, count, feature);
    for (size_t feature = 0; feature < values.columns; feature++)
        if (isfinite(fences[feature].low))
            widest = (Fences){fmin(widest.low, fences[feature].low),
                              fmax(widest.high, fences[feature].high)};
    for (size_t feature = 0; one_unit && feature < values.columns; feature++)
        fences[feature] = widest;
    return fences;
}

static char *describe_stray(const Dataset *dataset, size_t row, size_t feature)
{
    g_autoptr(GString) name = g_string_new(NULL);
    table_append_row_name(dataset->table, dataset_table_row(dataset, row), name);
    return g_strdup_printf("left out row %s as a stray: its %s of %s is far beyond all the others; "
                           "--rows all keeps it",
                           dataset->table->row_names ? span_excerpt(span_of(name->str)).text
                                                     : name->str,
                           span_excerpt(span_of(dataset_feature_name(dataset, feature))).text,
                           text_exact(matrix_row(dataset->values, row)[feature]).text);
}

bool choose_rows(DatasetOptions *options, const Space *space, GPtrArray *notices)
{
    const Dataset *dataset = space->dataset;
    Matrix values = space->transformed;
    if (options->rows || values.rows < FEWEST_ROWS || dataset->table->picture_width > 0)
        return false;
    g_autofree Fences *fences = find_fences(values, features_share_unit(dataset->values));
    g_autoptr(GPtrArray) strays = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) list =
        g_string_new(dataset->table->usual_rows ? dataset->table->usual_rows : "all");
    for (size_t row = 0; row < values.rows && strays->len <= MOST_STRAYS; row++) {
        const double *value = matrix_row(values, row);
        size_t feature = 0;
        while (feature < values.columns && fences[feature].low <= value[feature] &&
               value[feature] <= fences[feature].high)
            feature++;
        if (feature < values.columns) {
            g_ptr_array_add(strays, describe_stray(dataset, row, feature));
            g_string_append_printf(list, ",-%zu", dataset_table_row(dataset, row) + 1);
        }
    }
    if (strays->len == 0 || strays->len > MOST_STRAYS)
        return false;
    g_ptr_array_extend_and_steal(notices, g_steal_pointer(&strays));
    options->rows = g_intern_string(list->str);
    return true;
}
