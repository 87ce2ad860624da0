#include "space/preparation.h"

#include "space/pca/pca.h"
#include "space/pca/product_kernel.h"
#include "table/span.h"
#include "util/memory.h"
#include "util/stripes.h"

const char *const DISTANCE_NAMES[] = {"euclidean", "cosine", "correlation", NULL};

// The cost of a logarithm, in values read.
enum { TRANSFORM_COST = 8 };

typedef struct {
    const Preparation *preparation;
    Matrix from;
    Matrix to;
} Step;

void preparation_clear(Preparation *preparation)
{
    g_strfreev(preparation->names);
    g_free(preparation->logs);
    standardiser_clear(&preparation->standardiser);
    block_clear(&preparation->components);
    *preparation = (Preparation){0};
}

size_t preparation_dimensions(const Preparation *preparation)
{
    return preparation->reduced ? preparation->reduced : preparation->features;
}

size_t preparation_log_count(const Preparation *preparation)
{
    size_t count = 0;
    for (size_t feature = 0; feature < preparation->features; feature++)
        count += log_scale_used(preparation->logs[feature]);
    return count;
}

bool preparation_transforms(const Preparation *preparation)
{
    return preparation->distance != DISTANCE_EUCLIDEAN || preparation_log_count(preparation) > 0;
}

// By way of the first value, so that equal values become exactly 0.
static void subtract_mean(double *values, size_t count)
{
    double first = values[0];
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] -= first;
        sum += values[i];
    }
    for (size_t i = 0; i < count; i++)
        values[i] -= sum / (double)count;
}

// A row of zeros stays as it is, and so does the length of any row up to `kept_length`. Dividing
// by the largest value first keeps the squares in range.
static void scale_to_unit_length(double *values, size_t count, bool centred, double kept_length)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, fabs(values[i]));
    if (largest == 0)
        return;
    for (size_t i = 0; i < count; i++)
        values[i] /= largest;
    if (centred)
        subtract_mean(values, count);
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += values[i] * values[i];
    double length = sqrt(squares);
    double factor = length * largest <= kept_length ? largest : 1 / length;
    for (size_t i = 0; i < count; i++)
        values[i] *= factor;
}

static void transform(const Preparation *preparation, const double *from, double *to,
                      double kept_length)
{
    for (size_t feature = 0; feature < preparation->features; feature++)
        to[feature] = log_scale_apply(preparation->logs[feature], from[feature]);
    if (preparation->distance != DISTANCE_EUCLIDEAN)
        scale_to_unit_length(to, preparation->features,
                             preparation->distance == DISTANCE_CORRELATION, kept_length);
}

void preparation_transform_centre(const Preparation *preparation, double *values)
{
    transform(preparation, values, values, 1);
}

// Rows in proportion have one direction but for rounding errors, which would be clustered too.
// Adding this and taking it away rounds to a multiple of 2^-40, far above those errors.
static void round_direction(double *values, size_t count)
{
    static const double rounder = 0x1.8p12;
    for (size_t i = 0; i < count; i++)
        values[i] = (values[i] + rounder) - rounder;
}

static void transform_rows(const void *context, size_t begin, size_t end,
                           double *sums G_GNUC_UNUSED)
{
    const Step *step = context;
    for (size_t row = begin; row < end; row++) {
        transform(step->preparation, matrix_row(step->from, row), matrix_row(step->to, row), 0);
        if (step->preparation->distance != DISTANCE_EUCLIDEAN)
            round_direction(matrix_row(step->to, row), step->to.columns);
    }
}

static ShortText row_number(const uint32_t *numbers, size_t row)
{
    return text_count((numbers ? numbers[row] : row) + 1);
}

static bool check_logs(const Preparation *preparation, Matrix rows, const uint32_t *numbers,
                       GError **error)
{
    for (size_t row = 0; row < rows.rows; row++)
        for (size_t feature = 0; feature < rows.columns; feature++) {
            double value = matrix_row(rows, row)[feature];
            if (log_scale_used(preparation->logs[feature]) && value < 0)
                return fail(error,
                            "%s is %s in row %s, but a log scale takes no value below 0: mend "
                            "the row, or make the clusters with the feature out of --log",
                            span_excerpt(span_of(preparation->names[feature])).text,
                            text_number(value, 6).text, row_number(numbers, row).text);
        }
    return true;
}

bool preparation_transform(const Preparation *preparation, Matrix rows, const uint32_t *numbers,
                           Matrix *transformed, Job *job, GError **error)
{
    *transformed = matrix_alloc(rows.rows, rows.columns, error);
    if (!transformed->values || !check_logs(preparation, rows, numbers, error))
        return false;
    Step step = {preparation, rows, *transformed};
    stripes_sum(&(Stripes){rows.rows, TRANSFORM_COST * rows.columns, 0, transform_rows, &step},
                NULL, job);
    return job_continues(job, error);
}

static void standardise_rows(const void *context, size_t begin, size_t end,
                             double *sums G_GNUC_UNUSED)
{
    const Step *step = context;
    SIMD_PICK(product_kernels)
        ->standardise(&step->preparation->standardiser,
                      matrix_slice(step->from, begin, end - begin),
                      matrix_slice(step->to, begin, end - begin));
}

bool preparation_project(const Preparation *preparation, Matrix transformed, Matrix *points,
                         Job *job, GError **error)
{
    *points = matrix_alloc(transformed.rows, preparation_dimensions(preparation), error);
    if (!points->values)
        return false;
    Step step = {preparation, transformed, *points};
    if (preparation->reduced)
        projection_of_rows(&preparation->standardiser, transformed, preparation->components,
                           *points, job);
    else if (preparation->scale == SCALE_NONE)
        matrix_copy(points, transformed);
    else
        stripes_sum(&(Stripes){points->rows, points->columns, 0, standardise_rows, &step}, NULL,
                    job);
    return job_continues(job, error);
}

static bool check_reach(Matrix points, const uint32_t *numbers, GError **error)
{
    double largest = largest_coordinate(matrix_slice(points, 0, 1));
    for (size_t i = 0; i < matrix_size(points); i++)
        if (!(fabs(points.values[i]) <= largest))
            return fail(error, "row %s is too far from the clusters to measure: check its units",
                        row_number(numbers, i / points.columns).text);
    return true;
}

bool preparation_apply(const Preparation *preparation, Matrix rows, const uint32_t *numbers,
                       Matrix *points, Job *job, GError **error)
{
    g_assert(rows.columns == preparation->features);
    memory_autofree Matrix transformed = {0}, made = {0};
    if (!preparation_transform(preparation, rows, numbers, &transformed, job, error) ||
        !preparation_project(preparation, transformed, &made, job, error) ||
        !check_reach(made, numbers, error))
        return false;
    *points = (Matrix){g_steal_pointer(&made.values), made.rows, made.columns};
    return true;
}
