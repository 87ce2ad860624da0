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

static bool has_value(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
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
        kept[row] = rule == MISSING_ZERO ? count < columns || has_value(values, all.columns)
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
            g_string_append_printf(
                list, "%s%s in %s", listed > 0 ? ", " : "", text_count(gaps->in_column[worst]).text,
                span_excerpt(span_of(dataset_feature_name(dataset, worst))).text);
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
    g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                "%s of %s row%s %s a missing value (%s); %s, or give --missing mean or zero",
                text_count(gaps->rows).text, text_count(rows).text, text_plural(rows),
                gaps->rows == 1 ? "has" : "have", worst,
                saved ? "fill them in" : "choose other features with -f");
    error_offer(error, "missing", "mean");
    error_offer(error, "missing", "zero");
    return false;
}

static bool keep_rows(Dataset *dataset, const bool *kept, size_t count, GError **error)
{
    const Table *table = dataset->table;
    dataset->values.rows = count;
    dataset->dropped_rows = table->values.rows - count;
    if (dataset->dropped_rows == 0)
        return true;
    dataset->table_rows = memory_new(uint32_t, count, error);
    if (!dataset->table_rows)
        return false;
    for (size_t row = 0, place = 0; row < table->values.rows; row++)
        if (kept[row])
            dataset->table_rows[place++] = (uint32_t)row;
    if (!table->classes)
        return true;
    dataset->classes = memory_new(int32_t, count, error);
    for (size_t row = 0; dataset->classes && row < count; row++)
        dataset->classes[row] = table->classes[dataset->table_rows[row]];
    return dataset->classes;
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

// NaN for a feature with no values. A running mean cannot overflow, and is exact for a constant.
static double *find_means(Matrix values)
{
    double *means = g_new0(double, values.columns);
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
        means[i] = counts[i] > 0 ? means[i] : NAN;
    return means;
}

// The means are the `saved` features' fills, or else these rows' own.
static bool fill_gaps(Dataset *dataset, MissingRule rule, Gaps *gaps, const FeatureSpec *saved,
                      GError **error)
{
    Matrix values = dataset->values;
    double *means = dataset->means = find_means(values);
    for (size_t i = 0; i < values.columns; i++) {
        means[i] = saved ? saved[i].fill : means[i];
        if (!isfinite(means[i]) && rule == MISSING_MEAN)
            return fail(error, "%s has no values to take the mean of; leave it out with -f",
                        span_excerpt(span_of(dataset_feature_name(dataset, i))).text);
    }
    for (size_t row = 0; row < values.rows; row++)
        for (size_t i = 0; i < values.columns; i++)
            if (isnan(matrix_row(values, row)[i]))
                matrix_row(values, row)[i] = rule == MISSING_MEAN ? means[i] : 0;

    dataset->filled_cells = gaps->cells;
    dataset->gaps_are_zeros = rule == MISSING_ZERO;
    g_autofree char *worst = blame(dataset, gaps);
    dataset_notice(dataset, "filled %s missing value%s with %s (%s)", text_count(gaps->cells).text,
                   text_plural(gaps->cells), rule == MISSING_MEAN ? "the feature's mean" : "0",
                   worst);
    return true;
}

static bool take_rows(Dataset *dataset, const char *list, MissingRule rule,
                      const FeatureSpec *saved, GError **error)
{
    const Table *table = dataset->table;
    size_t rows = table->values.rows;
    list = list ? list : table->usual_rows;
    if (!list && table->complete)
        return dataset->all_features || copy_values(dataset, error);
    g_autofree bool *kept =
        list ? selection_of_rows(table, "--rows", list, error) : memset(g_malloc(rows), true, rows);
    if (!kept)
        return false;
    g_autofree size_t *in_column = g_new0(size_t, dataset->values.columns);
    Gaps gaps = {.in_column = in_column};
    count_gaps(dataset, rule, kept, &gaps);
    if ((gaps.rows > 0 && !report_dropping(dataset, rule, &gaps, saved, error)) ||
        !keep_rows(dataset, kept, gaps.rows_given - gaps.rows, error))
        return false;
    if (rule != MISSING_DROP && gaps.cells > 0)
        return copy_values(dataset, error) && fill_gaps(dataset, rule, &gaps, saved, error);
    return (dataset->all_features && !dataset->table_rows) || copy_values(dataset, error);
}

// A dataset whose features come from these `columns` of the table. No row is left out yet.
static Dataset *choose_features(Table *base, const FeatureSpec *specs, const size_t *columns,
                                size_t count, GError **error)
{
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    Table *table = indicators_add(base, specs, columns, count, notices, error);
    if (!table)
        return NULL;
    Dataset *dataset = g_atomic_rc_box_new0(Dataset);
    *dataset = (Dataset){.table = table,
                         .values = {table->values.values, table->values.rows, count},
                         .features = g_new(size_t, count),
                         .all_features = count == table->values.columns,
                         .classes = table->classes,
                         .notices = g_steal_pointer(&notices)};
    for (size_t i = 0, indicator = base->values.columns; i < count; i++) {
        dataset->features[i] = specs[i].category ? indicator++ : base->columns[columns[i]].feature;
        dataset->all_features &= dataset->features[i] == i;
    }
    return dataset;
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
    g_auto(GStrv) keys = columns_keys(table);
    g_autoptr(GArray) specs = feature_specs_new();
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (guint i = 0; i < chosen->len; i++) {
        size_t column = g_array_index(chosen, size_t, i);
        if (table->columns[column].role == COLUMN_FEATURE)
            g_array_append_val(specs, (FeatureSpec){0});
        else
            indicators_list(&table->columns[column].categories, keys[column], specs);
        while (columns->len < specs->len)
            g_array_append_val(columns, column);
    }
    g_autoptr(Dataset) dataset =
        choose_features(table, &g_array_index(specs, FeatureSpec, 0),
                        &g_array_index(columns, size_t, 0), specs->len, error);
    return dataset && take_rows(dataset, options->rows, options->missing, NULL, error)
               ? g_steal_pointer(&dataset)
               : NULL;
}

static void feature_spec_clear(gpointer data)
{
    FeatureSpec *spec = data;
    g_free(spec->column);
    g_free(spec->category);
    g_free(spec->unit);
}

GArray *feature_specs_new(void)
{
    GArray *specs = g_array_new(FALSE, TRUE, sizeof(FeatureSpec));
    g_array_set_clear_func(specs, feature_spec_clear);
    return specs;
}

GArray *dataset_describe(const Dataset *dataset)
{
    const Table *table = dataset->table;
    g_auto(GStrv) keys = columns_keys(table);
    g_autofree FeatureSpec *all = g_new0(FeatureSpec, table->values.columns);
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].role == COLUMN_FEATURE)
            all[table->columns[i].feature] =
                (FeatureSpec){.column = keys[i], .unit = (char *)table->columns[i].unit};
    for (guint i = 0; table->base && i < table->indicators->len; i++)
        all[table->base->values.columns + i] = g_array_index(table->indicators, FeatureSpec, i);

    // The very means that filled this table's gaps, so that its rows come out the same again.
    g_autofree double *means =
        dataset->means ? g_memdup2(dataset->means, dataset->values.columns * sizeof(double))
                       : find_means(dataset->values);
    GArray *specs = feature_specs_new();
    for (size_t i = 0; i < dataset->values.columns; i++) {
        size_t feature = dataset->features[i];
        FeatureSpec spec = {.column = g_strdup(all[feature].column),
                            .category = g_strdup(all[feature].category),
                            .width = table->column_count,
                            .unit = g_strdup(all[feature].unit),
                            .fill = isnan(means[i]) ? 0 : means[i]};
        g_array_append_val(specs, spec);
    }
    for (size_t i = 0; i < matrix_size(dataset->values); i++) {
        FeatureSpec *spec = &g_array_index(specs, FeatureSpec, i % specs->len);
        spec->reach = fmax(spec->reach, fabs(dataset->values.values[i] - spec->fill));
    }
    return specs;
}

static bool has_numbers(const Table *table, const Column *column)
{
    for (size_t row = 0; row < table->values.rows; row++)
        if (!isnan(matrix_row(table->values, row)[column->feature]))
            return true;
    return false;
}

static bool check_kind(const Table *table, const Column *column, const FeatureSpec *spec,
                       GError **error)
{
    bool fits = spec->category ? column->categories.codes != NULL : column->role == COLUMN_FEATURE;
    if (!fits)
        return fail(error, "the column %s must hold %s, as it did when the clusters were made",
                    span_excerpt(span_of(spec->column)).text,
                    spec->category ? "a few different words" : "numbers");
    const char *unit = column->unit;
    // A workbook stores no sign with an amount, so only a different one tells.
    bool is_percent = g_strcmp0(unit, "%") == 0 || g_strcmp0(spec->unit, "%") == 0;
    if (g_strcmp0(unit, spec->unit) == 0 || !has_numbers(table, column) ||
        (!is_percent && !(unit && spec->unit)))
        return true;
    return fail(error,
                "the column %s has %s signs, but had %s signs when the clusters were made%s; "
                "write it as it was then",
                span_excerpt(span_of(spec->column)).text, unit ? unit : "no",
                spec->unit ? spec->unit : "no", is_percent ? ", and 5% could be 5 or 0.05" : "");
}

Dataset *dataset_matching(Table *table, const FeatureSpec *features, size_t count,
                          MissingRule missing, GError **error)
{
    table = table_as_read(table);
    g_autofree size_t *columns = columns_match(table, features, count, error);
    if (!columns)
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!check_kind(table, &table->columns[columns[i]], &features[i], error))
            return NULL;
    g_autoptr(Dataset) dataset = choose_features(table, features, columns, count, error);
    return dataset && take_rows(dataset, NULL, missing, features, error) ? g_steal_pointer(&dataset)
                                                                         : NULL;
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
    g_free(dataset->means);
    g_ptr_array_unref(dataset->notices);
    table_unref(dataset->table);
}

void dataset_unref(Dataset *dataset)
{
    g_atomic_rc_box_release_full(dataset, dataset_clear);
}
