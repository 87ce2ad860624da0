#include "support.h"

#include "method/kmeans/fast/partition.h"

#include <float.h>
#include <math.h>

enum { GROUPS = 5 };

double random_normal(GRand *random)
{
    double radius = sqrt(-2 * log(1 - g_rand_double(random)));
    return radius * cos(2 * G_PI * g_rand_double(random));
}

size_t random_size(GRand *random, size_t least, size_t most)
{
    return (size_t)g_rand_int_range(random, (int32_t)least, (int32_t)most + 1);
}

static double random_value(GRand *random, Shape shape, size_t row, size_t column)
{
    double normal = random_normal(random);
    double place = sin((double)((row % GROUPS + 1) * (column + 1)));
    switch (shape) {
    case SHAPE_BLOBS:
        return 4 * place + normal;
    case SHAPE_HEAVY_TAILS:
        return normal / pow(1 - g_rand_double(random), 2);
    case SHAPE_DUPLICATES:
        return 0.1 * floor(20 * sin((double)((row * row % 61 + 1) * (column + 1))));
    case SHAPE_GRID:
        return g_rand_int_range(random, -2, 3);
    case SHAPE_SORTED:
        return (double)row + normal;
    case SHAPE_FAR_OFFSET:
        return 1e9 + 1e-3 * normal;
    case SHAPE_FAR_APART:
        return 1e8 * place + normal;
    case SHAPE_OUTLIERS:
        return row % 97 == 5 ? 1e60 * normal : normal;
    case SHAPE_TINY:
        return 1e-120 * normal;
    case SHAPE_HUGE:
        return 1e140 * normal;
    default:
        return g_rand_double(random);
    }
}

Matrix random_points(GRand *random, Shape shape, size_t rows, size_t columns)
{
    Matrix points = matrix_new(rows, columns);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            matrix_row(points, row)[column] = random_value(random, shape, row, column);
    return points;
}

uint32_t *brute_force_labels(Matrix points, Matrix centres)
{
    uint32_t *labels = g_new0(uint32_t, points.rows);
    for (size_t row = 0; row < points.rows; row++)
        labels[row] = nearest_centre(matrix_row(points, row), centres);
    return labels;
}

// The first row of the matrix that equals the point, or the number of rows.
static size_t find_row(Matrix matrix, const double *point)
{
    size_t row = 0;
    while (row < matrix.rows &&
           squared_distance(matrix_row(matrix, row), point, matrix.columns) > 0)
        row++;
    return row;
}

size_t brute_force_distinct(Matrix points)
{
    size_t count = 0;
    for (size_t row = 0; row < points.rows; row++)
        count += find_row(points, matrix_row(points, row)) == row;
    return count;
}

GArray *array_of(const void *values, size_t count, size_t size)
{
    return g_array_append_vals(g_array_new(false, false, (unsigned)size), values, (unsigned)count);
}

void add_move(MethodOptions *options, size_t iteration, size_t cluster, const double *position,
              size_t dimensions)
{
    CentreMove *move = g_malloc(sizeof *move + dimensions * sizeof(double));
    *move = (CentreMove){iteration, cluster, dimensions};
    memcpy(move->position, position, dimensions * sizeof(double));
    if (!options->moves)
        options->moves = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(options->moves, move);
}

Run *computed_run(Observations observations, const MethodOptions *options)
{
    g_autoptr(GError) error = NULL;
    Run *run = run_new(observations, options);
    bool computed = kmeans_compute(run, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(computed);
    return run;
}

static void assert_close(double got, double wanted)
{
    g_assert_cmpfloat(fabs(got - wanted), <=, 1e-10 * wanted);
}

static void assert_figures(Matrix points, Matrix centres, const uint32_t *labels,
                           const size_t *sizes, double sse, double error)
{
    g_autofree size_t *wanted_sizes = g_new0(size_t, centres.rows);
    double wanted_sse = 0;
    double wanted_error = 0;
    for (size_t row = 0; row < points.rows; row++) {
        double distance = squared_distance(matrix_row(points, row),
                                           matrix_row(centres, labels[row]), points.columns);
        wanted_sizes[labels[row]]++;
        wanted_sse += distance;
        wanted_error += sqrt(distance);
    }
    g_assert_cmpmem(sizes, centres.rows * sizeof *sizes, wanted_sizes,
                    centres.rows * sizeof *sizes);
    assert_close(sse, wanted_sse);
    if (!isnan(error))
        assert_close(error, wanted_error);
}

static void assert_classes(Observations observations, const uint32_t *labels, size_t k,
                           double purity, const uint32_t *counts)
{
    if (!observations.classes) {
        g_assert_true(isnan(purity) && !counts);
        return;
    }
    size_t cells = k * observations.class_count;
    g_autofree uint32_t *wanted = g_new0(uint32_t, cells);
    g_autofree uint32_t *largest = g_new0(uint32_t, k);
    double classed = 0;
    for (size_t row = 0; row < observations.points.rows; row++) {
        if (observations.classes[row] < 0)
            continue;
        size_t cell = labels[row] * observations.class_count + (size_t)observations.classes[row];
        wanted[cell]++;
        largest[labels[row]] = MAX(largest[labels[row]], wanted[cell]);
        classed++;
    }
    double agreeing = 0;
    for (size_t cluster = 0; cluster < k; cluster++)
        agreeing += largest[cluster];
    g_assert_cmpfloat(purity, ==, agreeing / classed);
    if (counts)
        g_assert_cmpmem(counts, cells * sizeof *counts, wanted, cells * sizeof *counts);
}

// The offsets of a cluster's rows from their mean sum to nothing, but for the mean's last digit.
static void assert_means(Matrix points, const uint32_t *labels, const Iteration *iteration)
{
    Matrix centres = iteration->centres;
    g_autofree double *offsets = g_new0(double, matrix_size(centres));
    g_autofree double *spreads = g_new0(double, centres.rows);
    for (size_t row = 0; row < points.rows; row++)
        for (size_t i = 0; i < points.columns; i++) {
            double offset = matrix_row(points, row)[i] - matrix_row(centres, labels[row])[i];
            offsets[labels[row] * points.columns + i] += offset;
            spreads[labels[row]] += fabs(offset);
        }
    for (size_t i = 0; i < centres.rows * centres.columns; i++) {
        size_t cluster = i / centres.columns;
        double digit = (double)iteration->sizes[cluster] * fabs(centres.values[i]) * DBL_EPSILON;
        g_assert_cmpfloat(fabs(offsets[i]), <=,
                          spreads[cluster] > 0 ? digit + 1e-12 * spreads[cluster] : 0);
    }
}

static void assert_reseeds(Matrix points, const Iteration *iteration)
{
    Matrix centres = iteration->centres;
    size_t empty = 0;
    for (size_t cluster = 0; cluster < centres.rows; cluster++) {
        if (iteration->sizes[cluster] > 0)
            continue;
        const double *centre = matrix_row(centres, cluster);
        Matrix later = matrix_slice_at_most(centres, cluster + 1, centres.rows);
        g_assert_cmpuint(find_row(points, centre), <, points.rows);
        g_assert_cmpuint(find_row(centres, centre), ==, cluster);
        g_assert_cmpuint(find_row(later, centre), ==, later.rows);
        empty++;
    }
    g_assert_cmpuint(iteration->reseeded, ==, empty);
}

static void assert_same_matrix(Matrix a, Matrix b)
{
    g_assert_cmpmem(a.values, a.rows * a.columns * sizeof(double), b.values,
                    b.rows * b.columns * sizeof(double));
}

static void assert_iteration(Observations observations, const Iteration *iteration,
                             const uint32_t *labels, const uint32_t *former)
{
    Matrix points = observations.points;
    size_t moved = 0;
    for (size_t row = 0; row < points.rows; row++)
        moved += !former || labels[row] != former[row];
    double shift = 0;
    for (size_t i = 0; i < iteration->from.rows * points.columns; i++)
        shift += fabs(iteration->centres.values[i] - iteration->from.values[i]);

    g_assert_cmpuint(iteration->moved, ==, moved);
    g_assert_cmpfloat(iteration->shift, ==, shift);
    if (moved == 0 && iteration->reseeded == 0 && iteration->arrival == ARRIVAL_MEANS)
        g_assert_cmpfloat(shift, ==, 0);
    assert_figures(points, iteration->from, labels, iteration->sizes, iteration->sse,
                   iteration->distance_sum);
    assert_classes(observations, labels, iteration->from.rows, iteration->purity,
                   iteration->class_counts);
    assert_means(points, labels, iteration);
    assert_reseeds(points, iteration);
}

void assert_is_lloyd(const Run *run, Observations observations)
{
    Matrix points = observations.points;
    g_autofree uint32_t *former = NULL;
    // A run on small data takes the plain loop, so the fast path is taken through it here.
    g_auto(Partition) fast = {0};
    g_assert_true(partition_init(&fast, observations, false, run_iteration(run, 0)->from, NULL));
    for (size_t i = 0; i < run_length(run); i++) {
        const Iteration *iteration = run_iteration(run, i);
        if (iteration->arrival == ARRIVAL_MEANS)
            assert_same_matrix(iteration->from, run_iteration(run, i - 1)->centres);
        uint32_t *labels = brute_force_labels(points, iteration->from);
        assert_iteration(observations, iteration, labels, former);
        g_assert_true(partition_assign(&fast, iteration->from, NULL, NULL, NULL));
        g_assert_cmpmem(fast.labels, points.rows * sizeof *labels, labels,
                        points.rows * sizeof *labels);
        g_free(former);
        former = labels;
    }

    const Clustering *result = run->result;
    g_autofree uint32_t *labels = brute_force_labels(points, result->centres);
    assert_same_matrix(result->centres, run_latest(run)->centres);
    g_assert_cmpmem(result->labels, points.rows * sizeof *labels, labels,
                    points.rows * sizeof *labels);
    assert_figures(points, result->centres, labels, result->sizes, result->sse,
                   result->distance_sum);
    assert_classes(observations, labels, result->centres.rows, result->purity, NULL);
}

void assert_same_run(const Run *run, const Run *other)
{
    g_assert_cmpuint(run_length(run), ==, run_length(other));
    for (size_t i = 0; i < run_length(run); i++) {
        const Iteration *a = run_iteration(run, i);
        const Iteration *b = run_iteration(other, i);
        assert_same_matrix(a->from, b->from);
        assert_same_matrix(a->centres, b->centres);
        g_assert_cmpuint(a->moved, ==, b->moved);
        g_assert_cmpfloat(a->sse, ==, b->sse);
    }
    g_assert_cmpfloat(run->result->sse, ==, other->result->sse);
    g_assert_cmpfloat(run->result->distance_sum, ==, other->result->distance_sum);
}
