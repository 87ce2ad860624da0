#include "table/dataset.h"

#include "table/selection.h"
#include "table/span.h"
#include "util/memory.h"
#include "util/text.h"

#include <math.h>

enum { MOST_BLAMED = 5, FEWEST_DISTANCES = 4 };

// What is missing in the chosen features of the chosen rows.
typedef struct {
    size_t *in_column;
    size_t cells;
    size_t rows;       // that the gaps cost
    size_t rows_given; // before that
} Gaps;

// Among `count` values that are `stride` apart.
static bool has_value(const double *values, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i * stride]))
            return true;
    return false;
}

// Takes out of `kept` the rows that the rule cannot make whole. The gaps that are counted are those
// that cost a row, or under a rule that fills, those that are left to fill.
static void count_gaps(const Dataset *dataset, MissingRule rule, bool *kept, Gaps *gaps)
{
    Matrix all = dataset->table->values;
    size_t columns = dataset->values.columns;
    for (size_t row = 0; row < all.rows; row++) {
        const double *values = matrix_row(all, row);
        gaps->rows_given += kept[row];
        size_t count = 0;
        for (size_t i = 0; kept[row] && !dataset->table->complete && i < columns; i++)
            count += isnan(values[dataset->features[i]]) != 0;
        if (count == 0)
            continue;
        kept[row] = rule == MISSING_ZERO ? count < columns || has_value(values, all.columns, 1)
                                         : rule == MISSING_MEAN && count < columns;
        gaps->rows += !kept[row];
        if (!kept[row] && rule != MISSING_DROP)
            continue;
        gaps->cells += count;
        for (size_t i = 0; i < columns; i++)
            gaps->in_column[i] += isnan(values[dataset->features[i]]) != 0;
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
            g_string_append_printf(list, "%s%s in %s", listed > 0 ? ", " : "",
                                   text_count(gaps->in_column[worst]).text,
                                   excerpt_of(dataset_feature_name(dataset, worst)).text);
        gaps->in_column[worst] = 0;
    }
    return g_string_free(list, FALSE);
}

#define dataset_notice(dataset, ...) \
    g_ptr_array_add((dataset)->notices, g_strdup_printf(__VA_ARGS__))

// Clustering less than half of a table would mislead, so that is refused. Saved clusters can be
// applied to any number of its rows.
static bool report_dropping(Dataset *dataset, MissingRule rule, Gaps *gaps, bool saved,
                            GError **error)
{
    size_t rows = gaps->rows_given;
    if (rule != MISSING_DROP) {
        dataset_notice(dataset, "left out %s of %s rows for having no values",
                       text_count(gaps->rows).text, text_count(rows).text);
        return gaps->rows < rows || fail(error, "no row has a value in the chosen features");
    }
    g_autofree char *worst = blame(dataset, gaps);
    if (saved ? gaps->rows < rows : gaps->rows * 2 <= rows) {
        dataset_notice(dataset,
                       "left out %s of %s rows for missing values (%s); --missing mean or zero "
                       "fills them instead",
                       text_count(gaps->rows).text, text_count(rows).text, worst);
        return true;
    }
    return fail(error, "%s of %s %s a missing value (%s); %s, or give --missing mean or zero",
                text_count(gaps->rows).text, text_counted(rows, "row").text,
                gaps->rows == 1 ? "has" : "have", worst,
                saved ? "fill them in" : "choose other features with -f") ||
           fail_offering(error, "missing", "mean") || fail_offering(error, "missing", "zero");
}

// The table's own memory serves if the dataset is all of it, unchanged.
static bool copy_rows(Dataset *dataset, bool will_fill, GError **error)
{
    const Table *table = dataset->table;
    Matrix *values = &dataset->values;
    if (dataset->all_features && !dataset->table_rows && !will_fill)
        return true;
    *values = matrix_alloc(values->rows, values->columns, error);
    for (size_t row = 0; values->values && row < values->rows; row++) {
        const double *from = matrix_row(table->values, dataset_table_row(dataset, row));
        for (size_t i = 0; i < values->columns; i++)
            matrix_row(*values, row)[i] = from[dataset->features[i]];
    }
    if (!values->values || !dataset->table_rows || !table->classes)
        return values->values;
    dataset->classes = memory_new(int32_t, values->rows, error);
    for (size_t row = 0; dataset->classes && row < values->rows; row++)
        dataset->classes[row] = table->classes[dataset->table_rows[row]];
    return dataset->classes;
}

// The fills start as zeros. A running mean cannot overflow, and is exact for a constant.
static void fill_with_means(FeatureSpec *specs, Matrix values)
{
    g_autofree double *counts = g_new0(double, values.columns);
    for (size_t row = 0; row < values.rows; row++) {
        for (size_t i = 0; i < values.columns; i++) {
            double value = matrix_row(values, row)[i];
            if (!isnan(value)) {
                counts[i]++;
                specs[i].fill += value / counts[i] - specs[i].fill / counts[i];
            }
        }
    }
}

static bool fill_gaps(Dataset *dataset, MissingRule rule, Gaps *gaps, bool saved, GError **error)
{
    Matrix values = dataset->values;
    for (size_t i = 0; !saved && rule == MISSING_MEAN && i < values.columns; i++)
        if (gaps->in_column[i] == values.rows)
            return fail(error, "%s has no values to take the mean of; leave it out with -f",
                        excerpt_of(dataset_feature_name(dataset, i)).text);
    if (!saved)
        fill_with_means(dataset->specs, values);
    for (size_t row = 0; row < values.rows; row++)
        for (size_t i = 0; i < values.columns; i++)
            if (isnan(matrix_row(values, row)[i]))
                matrix_row(values, row)[i] = rule == MISSING_MEAN ? dataset->specs[i].fill : 0;

    dataset->filled_cells = gaps->cells;
    dataset->gaps_are_zeros = rule == MISSING_ZERO;
    g_autofree char *worst = blame(dataset, gaps);
    dataset_notice(dataset, "filled %s with %s (%s)",
                   text_counted(gaps->cells, "missing value").text,
                   rule == MISSING_MEAN ? "the feature's mean" : "0", worst);
    return true;
}

static bool take_rows(Dataset *dataset, const char *list, MissingRule rule, bool saved,
                      GError **error)
{
    const Table *table = dataset->table;
    size_t rows = table->values.rows;
    list = list ? list : table->usual_rows;
    if (!list && table->complete)
        return copy_rows(dataset, false, error);
    g_autofree bool *kept =
        list ? selection_of_rows(table, "--rows", list, error) : memset(g_malloc(rows), true, rows);
    if (!kept)
        return false;
    g_autofree size_t *in_column = g_new0(size_t, dataset->values.columns);
    Gaps gaps = {.in_column = in_column};
    count_gaps(dataset, rule, kept, &gaps);
    dataset->values.rows = gaps.rows_given - gaps.rows;
    dataset->dropped_rows = rows - dataset->values.rows;
    if ((gaps.rows > 0 && !report_dropping(dataset, rule, &gaps, saved, error)) ||
        (dataset->dropped_rows > 0 &&
         !(dataset->table_rows = memory_new(uint32_t, dataset->values.rows, error))))
        return false;
    for (size_t row = 0, place = 0; dataset->table_rows && row < rows; row++)
        if (kept[row])
            dataset->table_rows[place++] = (uint32_t)row;
    bool fills = rule != MISSING_DROP && gaps.cells > 0;
    return copy_rows(dataset, fills, error) &&
           (!fills || fill_gaps(dataset, rule, &gaps, saved, error));
}

// Takes the specs. The fills of `saved` ones stand for their means.
static Dataset *make_dataset(Table *base, FeatureSpec *specs, size_t count,
                             const DatasetOptions *options, bool saved, GError **error)
{
    g_autoptr(Dataset) dataset = g_atomic_rc_box_new0(Dataset);
    dataset->specs = specs;
    dataset->notices = g_ptr_array_new_with_free_func(g_free);
    Table *table = indicators_add(base, specs, count, dataset->notices, error);
    dataset->table = table ? table : table_ref(base);
    if (!table)
        return NULL;
    dataset->values = (Matrix){table->values.values, table->values.rows, count};
    dataset->classes = table->classes;
    dataset->features = g_new(size_t, count);
    dataset->all_features = count == table->values.columns;
    for (size_t i = 0, indicator = base->values.columns; i < count; i++) {
        dataset->features[i] =
            specs[i].category ? indicator++ : base->columns[specs[i].place].feature;
        dataset->all_features &= dataset->features[i] == i;
    }
    return take_rows(dataset, options->rows, options->missing, saved, error)
               ? g_steal_pointer(&dataset)
               : NULL;
}

// Whether the values are square, with zeros down the diagonal, and symmetric wherever both halves
// are filled in.
static bool holds_distances(Matrix values)
{
    bool distances = values.rows == values.columns && values.rows >= FEWEST_DISTANCES;
    for (size_t i = 0; distances && i < values.rows; i++) {
        for (size_t j = 0; distances && j <= i; j++) {
            double below = matrix_row(values, i)[j];
            double above = i == j ? 0 : matrix_row(values, j)[i];
            distances = !(below < 0 || above < 0 || fabs(below - above) > 1e-6 * below);
        }
    }
    return distances;
}

Dataset *dataset_new(Table *table, const DatasetOptions *options, GError **error)
{
    table = table_as_read(table);
    if (!options->features && holds_distances(table->values)) {
        g_autofree char *title = text_printable(table->title);
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "%s is a matrix of distances, and kreel clusters coordinates; give the "
                    "measurements themselves, or -f all to cluster its rows as they are",
                    title);
        error_offer(error, "features", "all");
        return NULL;
    }
    g_autoptr(GArray) chosen = selection_parse(table, "-f", options->features, error);
    if (!chosen)
        return NULL;
    GArray *specs = g_array_new(FALSE, FALSE, sizeof(FeatureSpec));
    for (guint i = 0; i < chosen->len; i++) {
        size_t place = g_array_index(chosen, size_t, i);
        const Column *column = &table->columns[place];
        FeatureSpec spec = {.column = table->keys[place],
                            .unit = column->unit,
                            .width = table->column_count,
                            .place = place};
        if (column->role == COLUMN_FEATURE)
            g_array_append_val(specs, spec);
        else
            indicators_list(&column->categories, spec, specs);
    }
    size_t count = specs->len;
    return make_dataset(table, (void *)g_array_free(specs, FALSE), count, options, false, error);
}

FeatureSpec *dataset_describe(const Dataset *dataset)
{
    Matrix values = dataset->values;
    FeatureSpec *specs = g_memdup2(dataset->specs, values.columns * sizeof *specs);
    // The very means that filled this table's gaps, so that its rows come out the same again.
    if (dataset->filled_cells == 0)
        fill_with_means(specs, values);
    for (size_t i = 0; i < matrix_size(values); i++) {
        FeatureSpec *spec = &specs[i % values.columns];
        spec->reach = fmax(spec->reach, fabs(values.values[i] - spec->fill));
    }
    return specs;
}

static bool check_kind(const Table *table, const FeatureSpec *spec, GError **error)
{
    const Column *column = &table->columns[spec->place];
    bool fits = spec->category ? column->categories.codes != NULL : column->role == COLUMN_FEATURE;
    if (!fits)
        return fail(error, "the column %s must hold %s, as it did when the clusters were made",
                    excerpt_of(spec->column).text,
                    spec->category ? "a few different words" : "numbers");
    const char *unit = column->unit;
    // A workbook stores no sign with an amount, so only a different one tells.
    bool is_percent = g_strcmp0(unit, "%") == 0 || g_strcmp0(spec->unit, "%") == 0;
    if (g_strcmp0(unit, spec->unit) == 0 ||
        !has_value(table->values.values + column->feature, table->values.rows,
                   table->values.columns) ||
        (!is_percent && !(unit && spec->unit)))
        return true;
    return fail(error,
                "the column %s has %s signs, but had %s signs when the clusters were made%s; "
                "write it as it was then",
                excerpt_of(spec->column).text, unit ? unit : "no", spec->unit ? spec->unit : "no",
                is_percent ? ", and 5% could be 5 or 0.05" : "");
}

Dataset *dataset_matching(Table *table, const FeatureSpec *features, size_t count,
                          MissingRule missing, GError **error)
{
    table = table_as_read(table);
    g_autofree FeatureSpec *specs = columns_match(table, features, count, error);
    for (size_t i = 0; i < count; i++)
        if (!specs || !check_kind(table, &specs[i], error))
            return NULL;
    return make_dataset(table, g_steal_pointer(&specs), count,
                        &(DatasetOptions){.missing = missing}, true, error);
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
    g_free(dataset->specs);
    g_ptr_array_unref(dataset->notices);
    table_unref(dataset->table);
}

void dataset_unref(Dataset *dataset)
{
    g_atomic_rc_box_release_full(dataset, dataset_clear);
}
