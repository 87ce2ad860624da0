#include "space/log_scale.h"

#include "space/sample.h"
#include "space/standardise.h"
#include "table/selection.h"
#include "table/span.h"
#include "util/blocks.h"

enum { SAMPLE_ROWS = 4096, SAMPLE_CELLS = 1 << 16, FEWEST_VALUES = 20, MOST_NAMED = 6 };

// Both limits are about those of a log-normal distribution whose logs have a deviation of a half.
static const double HEAVY_SKEWNESS = 1.5;
static const double HEAVY_DECILE_SKEWNESS = 0.3;

// Of the largest value over the smallest above 0.
static const double NARROWEST_SPAN = 10;

double log_scale_apply(LogScale scale, double value)
{
    if (!log_scale_used(scale))
        return value;
    double shifted = fmin(value + (scale.has_zeros ? scale.smallest : 0), DBL_MAX);
    if (shifted <= 0)
        return -G_LN2;
    double ratio = shifted / scale.smallest;
    return isnormal(ratio) ? log(ratio) : log(shifted) - log(scale.smallest);
}

double log_scale_undo(LogScale scale, double logarithm)
{
    if (!log_scale_used(scale))
        return logarithm;
    double ratio = scale.has_zeros ? expm1(logarithm) : exp(logarithm);
    return isfinite(ratio) ? ratio * scale.smallest
                           : fmin(exp(logarithm + log(scale.smallest)), DBL_MAX);
}

bool log_list_is_auto(const char *list)
{
    return list && g_ascii_strcasecmp(list, "auto") == 0;
}

bool log_list_is_none(const char *list)
{
    return !list || g_ascii_strcasecmp(list, "none") == 0;
}

// The scale that each feature would have. Unless it is `forced`, one with a value below 0 has none.
static void fit_all(Matrix values, bool forced, LogScale *scales)
{
    for (size_t feature = 0; feature < values.columns; feature++)
        scales[feature] = (LogScale){.smallest = DBL_MAX};
    for (size_t row = 0; row < values.rows; row++)
        for (size_t feature = 0; feature < values.columns; feature++) {
            double value = matrix_row(values, row)[feature];
            if (value < scales[feature].smallest && value != 0 && (value > 0 || !forced))
                scales[feature].smallest = MAX(value, 0);
            scales[feature].has_zeros |= value == 0;
        }
    for (size_t feature = 0; feature < values.columns; feature++)
        if (scales[feature].smallest == DBL_MAX)
            scales[feature].smallest = 1;
}

// Of values that are not negative. NaN if they are all equal.
static double skewness(const double *values, size_t count)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    double squares = 0;
    double cubes = 0;
    for (size_t i = 0; i < count; i++) {
        double offset = values[i] / mean - 1;
        squares += offset * offset;
        cubes += offset * offset * offset;
    }
    return cubes / squares / sqrt(squares / (double)count);
}

// Kelly's measure, from -1 to 1, which the outer tenths cannot sway.
static double decile_skewness(const double *sorted, size_t count)
{
    double low = sorted[count / 10];
    double middle = sorted[count / 2];
    double high = sorted[count - 1 - count / 10];
    return ((high - middle) - (middle - low)) / (high - low);
}

static int compare_values(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// An outlier or a small, far cluster also makes a feature skewed, but leaves its bulk as it was.
// So the deciles must be skewed too. Reorders the values.
static bool log_mends(LogScale scale, double *values, size_t count)
{
    double skew = skewness(values, count);
    if (!(skew >= HEAVY_SKEWNESS))
        return false;
    qsort(values, count, sizeof *values, compare_values);
    if (values[count - 1] / NARROWEST_SPAN < scale.smallest)
        return false;
    g_autofree double *logs = g_new(double, count);
    size_t zeros = 0;
    for (size_t i = 0; i < count; i++) {
        logs[i] = log_scale_apply(scale, values[i]);
        zeros += values[i] == 0;
    }
    size_t positive = count - zeros;
    double skew_of_logs = skewness(logs, count);
    return positive >= FEWEST_VALUES && skew_of_logs < skew / 2 && skew_of_logs > -skew &&
           decile_skewness(values + zeros, positive) >= HEAVY_DECILE_SKEWNESS;
}

// Features in one unit are judged as one, by a sample of all their cells.
static void keep_all_or_none(Matrix values, LogScale *scales)
{
    LogScale common = {.smallest = DBL_MAX};
    for (size_t feature = 0; feature < values.columns; feature++) {
        common.smallest = fmin(common.smallest, scales[feature].smallest);
        common.has_zeros |= scales[feature].has_zeros;
    }
    size_t count = MIN(matrix_size(values), SAMPLE_CELLS);
    g_autofree uint32_t *places = sample_rows(MIN(matrix_size(values), INT32_MAX), count);
    g_autofree double *cells = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        cells[i] = values.values[places[i]];
    if (!log_scale_used(common) || !log_mends(common, cells, count))
        memset(scales, 0, values.columns * sizeof *scales);
}

static void keep_skewed(Matrix values, LogScale *scales)
{
    size_t count = MIN(values.rows, SAMPLE_ROWS);
    g_autofree uint32_t *rows = sample_rows(values.rows, count);
#pragma omp parallel for if (pass_wants_threads(count * values.columns))
    for (size_t feature = 0; feature < values.columns; feature++) {
        g_autofree double *column = g_new(double, count);
        for (size_t i = 0; i < count; i++)
            column[i] = matrix_row(values, rows[i])[feature];
        if (!log_scale_used(scales[feature]) || !log_mends(scales[feature], column, count))
            scales[feature] = (LogScale){0};
    }
}

static void tell_chosen(const Dataset *dataset, const LogScale *scales, GPtrArray *notices)
{
    g_autoptr(GString) names = g_string_new(NULL);
    size_t count = 0;
    for (size_t feature = 0; feature < dataset->values.columns; feature++)
        if (log_scale_used(scales[feature]) && count++ < MOST_NAMED)
            g_string_append_printf(
                names, "%s%s", count > 1 ? ", " : "",
                span_excerpt(span_of(dataset_feature_name(dataset, feature))).text);
    if (count > MOST_NAMED)
        g_string_append_printf(names, " and %s more", text_count(count - MOST_NAMED).text);
    if (count > 0)
        g_ptr_array_add(notices,
                        g_strdup_printf("put %s on a log scale (%s); --log none turns that off",
                                        text_counted(count, "heavily skewed feature").text,
                                        names->str));
}

// Features that are not clustered are passed over, so one list serves any choice of them. So are
// text columns, whose features are only 0 and 1.
static bool keep_named(const Dataset *dataset, const char *list, LogScale *scales, GError **error)
{
    const Table *table = table_as_read(dataset->table);
    g_autoptr(GArray) places = selection_parse(table, "--log", list, error);
    if (!places)
        return false;
    g_autofree bool *named = g_new0(bool, dataset->table->values.columns);
    for (guint i = 0; i < places->len; i++) {
        const Column *column = &table->columns[g_array_index(places, size_t, i)];
        if (column->role == COLUMN_FEATURE)
            named[column->feature] = true;
    }
    for (size_t feature = 0; feature < dataset->values.columns; feature++)
        if (!named[dataset->features[feature]])
            scales[feature] = (LogScale){0};
    return true;
}

bool log_scales_choose(LogScale *scales, const Dataset *dataset, const char *list,
                       GPtrArray *notices, GError **error)
{
    if (log_list_is_none(list))
        return true;
    fit_all(dataset->values, !log_list_is_auto(list), scales);
    if (!log_list_is_auto(list))
        return keep_named(dataset, list, scales, error);
    (features_share_unit(dataset->values) ? keep_all_or_none : keep_skewed)(dataset->values,
                                                                            scales);
    tell_chosen(dataset, scales, notices);
    return true;
}
