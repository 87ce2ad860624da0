#include "space/standardise.h"

#include "space/sample.h"
#include "util/keyed.h"
#include "util/stripes.h"

// Room for the sums and differences that later stages form.
static const double LARGEST_SUM = DBL_MAX / 16;

// Below these, a reciprocal overflows, and a square loses its digits.
static const double SMALLEST_SPREAD = 1e-303;
static const double SMALLEST_UNSCALED_DEVIATION = 1e-130;

enum { FEWEST_IN_ONE_UNIT = 10, RANGE_ROWS = 500 };
enum { ARRAY_COUNT = 5, FEW_FEATURES = 8, ROWS_AT_ONCE = 4 };

// Adds each feature's scaled offsets from `origin` to its first sum, and their squares or sizes to
// its second.
static inline void add_rows(Matrix rows, const double *origin, const double *factors,
                            double *restrict sums)
{
    for (size_t feature = 0; feature < rows.columns; feature++) {
        double first = 0;
        double second = 0;
        for (size_t row = 0; row < rows.rows; row++) {
            double offset = matrix_row(rows, row)[feature] - origin[feature];
            offset *= factors ? factors[feature] : 1;
            first += offset;
            second += factors ? offset * offset : fabs(offset);
        }
        sums[feature] += first;
        sums[rows.columns + feature] += second;
    }
}

// With few features, a few rows go at once, or each would wait for the last one's sums.
static inline void add_range(Matrix values, size_t begin, size_t end, const double *origin,
                             const double *factors, double *sums)
{
    for (; values.columns < FEW_FEATURES && begin + ROWS_AT_ONCE <= end; begin += ROWS_AT_ONCE)
        add_rows(matrix_slice(values, begin, ROWS_AT_ONCE), origin, factors, sums);
    for (; begin < end; begin++)
        add_rows(matrix_slice(values, begin, 1), origin, factors, sums);
}

// Each feature's sum of offsets from the first row, then its spread: the sum of their sizes.
static void sum_offsets(const void *context, size_t begin, size_t end, double *sums)
{
    Matrix values = *(const Matrix *)context;
    add_range(values, begin, end, values.values, NULL, sums);
}

// Each feature's sum of scaled offsets from the mean, then the sum of their squares.
static void sum_moments(const void *context, size_t begin, size_t end, double *sums)
{
    const Standardiser *standardiser = context;
    add_range(standardiser->values, begin, end, standardiser->means, standardiser->factors, sums);
}

// Two sums a feature.
static double *sum_features(Matrix values, StripeWork work, const void *context, Job *job)
{
    double *sums = g_new(double, 2 * values.columns);
    stripes_sum(&(Stripes){values.rows, values.columns, 2 * values.columns, work, context}, sums,
                job);
    return sums;
}

static double power_of_two_near(double value)
{
    return value > 0 ? ldexp(1, ilogb(value)) : 1;
}

static bool refuse_feature(const Dataset *dataset, size_t feature, const char *fault,
                           GError **error)
{
    if (!dataset)
        return fail(error, "the values are %s", fault);
    g_autofree char *name = text_printable(dataset_feature_name(dataset, feature));
    return fail(error, "the values of feature %zu (%s) are %s, or leave it out with -f",
                dataset->features[feature] + 1, name, fault);
}

// Also sets trial factors, under which no square can overflow or vanish.
static bool measure_means(Standardiser *standardiser, const Dataset *dataset, Job *job,
                          GError **error)
{
    Matrix values = standardiser->values;
    g_autofree double *sums = sum_features(values, sum_offsets, &values, job);
    for (size_t feature = 0; feature < values.columns; feature++) {
        double spread = sums[values.columns + feature];
        if (spread > LARGEST_SUM)
            return refuse_feature(dataset, feature, "too large to add up: rescale it", error);
        if (spread > 0 && spread < SMALLEST_SPREAD)
            return refuse_feature(dataset, feature, "too small to compute with: rescale it", error);
        standardiser->means[feature] = values.values[feature] + sums[feature] / (double)values.rows;
        standardiser->factors[feature] = 1 / power_of_two_near(spread);
    }
    return job_continues(job, error);
}

// Leaves the biases unscaled. A constant feature's offsets are all exactly 0.
static bool measure_deviations(Standardiser *standardiser, double freedom, Job *job, GError **error)
{
    Matrix values = standardiser->values;
    g_autofree double *sums = sum_features(values, sum_moments, standardiser, job);
    for (size_t feature = 0; feature < values.columns; feature++) {
        double bias = sums[feature] / (double)values.rows;
        double squares = fmax(sums[values.columns + feature] - bias * sums[feature], 0);
        standardiser->deviations[feature] =
            sqrt(squares / freedom) / standardiser->factors[feature];
        standardiser->biases[feature] = bias / standardiser->factors[feature];
    }
    return job_continues(job, error);
}

// Unscaled values reach the clustering as they are, where their differences are squared.
static bool choose_unit(Standardiser *standardiser, const Dataset *dataset, GError **error)
{
    Matrix values = standardiser->values;
    double largest = largest_coordinate(values);
    size_t widest = 0;
    for (size_t feature = 0; feature < values.columns; feature++) {
        double reach = standardiser->deviations[feature] * sqrt((double)values.rows);
        if (fabs(standardiser->means[feature]) + reach > largest)
            return refuse_feature(dataset, feature, "too large to square: use --scale z", error);
        if (standardiser->deviations[feature] > standardiser->deviations[widest])
            widest = feature;
    }
    double deviation = standardiser->deviations[widest];
    if (deviation > 0 && deviation < SMALLEST_UNSCALED_DEVIATION)
        return refuse_feature(dataset, widest, "too small to square: use --scale z", error);
    standardiser->unit = power_of_two_near(deviation);
    return true;
}

void standardiser_set_scale(Standardiser *standardiser, size_t feature, double scale)
{
    standardiser->scales[feature] = scale;
    standardiser->factors[feature] = scale > 0 ? 1 / scale : 0;
}

// The 0/1 features of a text column come together and share one deviation, so that the column
// weighs as much as one of numbers.
static double *column_deviations(const Standardiser *standardiser, const Dataset *dataset)
{
    size_t features = standardiser->values.columns;
    double *deviations = g_memdup2(standardiser->deviations, features * sizeof *deviations);
    for (size_t first = 0, end = 1; dataset && first < features; first = end++) {
        const FeatureSpec *specs = dataset->specs;
        for (; end < features && specs[end].category && specs[end].place == specs[first].place;
             end++)
            deviations[first] = hypot(deviations[first], deviations[end]);
        for (size_t feature = first; feature < end; feature++)
            deviations[feature] = deviations[first];
    }
    return deviations;
}

// They have if a tenth of the ranges at most begin after a tenth have ended.
bool features_share_unit(Matrix values)
{
    if (values.columns < FEWEST_IN_ONE_UNIT)
        return false;
    size_t count = MIN(values.rows, RANGE_ROWS);
    g_autofree uint32_t *rows = sample_rows(values.rows, count);
    g_autofree Keyed *lows = g_new(Keyed, values.columns);
    g_autofree Keyed *highs = g_new(Keyed, values.columns);
    for (size_t i = 0; i < count; i++)
        for (size_t feature = 0; feature < values.columns; feature++) {
            double value = matrix_row(values, rows[i])[feature];
            lows[feature].value = i > 0 ? fmin(lows[feature].value, value) : value;
            highs[feature].value = i > 0 ? fmax(highs[feature].value, value) : value;
        }
    size_t few = (values.columns - 1) / 10, most = values.columns - 1 - few;
    return keyed_select(lows, values.columns, most) <= keyed_select(highs, values.columns, few);
}

Standardiser standardiser_new(size_t features)
{
    Matrix arrays = matrix_new(ARRAY_COUNT, features);
    return (Standardiser){
        .values = {.columns = features},
        .means = matrix_row(arrays, 0),
        .deviations = matrix_row(arrays, 1),
        .scales = matrix_row(arrays, 2),
        .factors = matrix_row(arrays, 3),
        .biases = matrix_row(arrays, 4),
        .unit = 1,
    };
}

bool standardiser_init(Standardiser *standardiser, const Dataset *dataset, Matrix values,
                       Scaling scaling, int ddof, Job *job, GError **error)
{
    *standardiser = standardiser_new(values.columns);
    standardiser->values = values;
    double freedom = fmax((double)values.rows - ddof, 1);
    if (!measure_means(standardiser, dataset, job, error) ||
        !measure_deviations(standardiser, freedom, job, error) ||
        (scaling == SCALE_NONE && !choose_unit(standardiser, dataset, error)))
        return false;

    g_autofree double *of_columns = column_deviations(standardiser, dataset);
    for (size_t feature = 0; feature < values.columns; feature++) {
        standardiser_set_scale(standardiser, feature,
                               scaling == SCALE_Z ? of_columns[feature] : standardiser->unit);
        double deviation = standardiser->deviations[feature] * standardiser->factors[feature];
        standardiser->biases[feature] *= standardiser->factors[feature];
        standardiser->sum_squares += deviation * deviation * freedom;
    }
    return true;
}
