#include "method/nearest/float_filter.h"
#include "method/kmeans/kmeans.h"

#include <math.h>
#include <omp.h>

enum {
    SAMPLE_ROWS = 15,
    BLOCK_WORK = 1 << 22,  // differences taken in a block
    THREAD_WORK = 1 << 21, // and in a pass that pays for waking threads
    ROW_OVERHEAD = 64,     // what fetching a row costs, in differences
};

// Differences below these have squares that underflow.
static const double FLOAT_UNDERFLOW = 0x1p-62;
static const double DOUBLE_UNDERFLOW = 0x1p-530;

// The column of evenly spaced rows, in rising order.
static void sample_column(Matrix points, size_t column, double *sample)
{
    for (size_t i = 0; i < SAMPLE_ROWS; i++) {
        double value = matrix_row(points, i * points.rows / SAMPLE_ROWS)[column];
        size_t place = i;
        for (; place > 0 && sample[place - 1] > value; place--)
            sample[place] = sample[place - 1];
        sample[place] = value;
    }
}

// The origin is a median, since an outlier would drag a mean so far that every call was close.
static void choose_frame(FloatFilter *filter, Matrix points, Matrix centres)
{
    size_t dimensions = points.columns;
    double reach = 0;
    for (size_t column = 0; column < dimensions; column++) {
        double sample[SAMPLE_ROWS];
        sample_column(points, column, sample);
        double median = sample[SAMPLE_ROWS / 2];
        filter->origin[column] = median;
        reach = MAX(reach, sample[SAMPLE_ROWS - 1] - sample[0]);
        for (size_t centre = 0; centre < centres.rows; centre++)
            reach = MAX(reach, fabs(matrix_row(centres, centre)[column] - median));
    }
    filter->scale = reach > DOUBLE_UNDERFLOW ? 1 / reach : 1;
    filter->underflow = (float)(2 * sqrt((double)dimensions) *
                                (FLOAT_UNDERFLOW + DOUBLE_UNDERFLOW * filter->scale));
}

void filter_init(FloatFilter *filter, Matrix points, Matrix centres, size_t capacity)
{
    filter->origin = g_new(double, points.columns);
    size_t centre_values = capacity * points.columns;
    filter->rounded_centres = g_new(float, centre_values);
    choose_frame(filter, points, centres);
    filter_set_centres(filter, centres);
}

void filter_clear(FloatFilter *filter)
{
    g_free(filter->origin);
    g_free(filter->rounded_centres);
}

void filter_set_centres(FloatFilter *filter, Matrix centres)
{
    filter->centres = centres;
    SIMD_PICK(filter_kernels)->round(filter, centres, filter->rounded_centres);
}

size_t filter_block_rows(Matrix centres)
{
    size_t step = 2 * (size_t)FILTER_TILE;
    size_t rows = BLOCK_WORK / matrix_size(centres) / step * step;
    return CLAMP(rows, step, FILTER_BLOCK);
}

bool filter_wants_threads(Matrix points, size_t k)
{
    return points.rows * (k * points.columns + ROW_OVERHEAD) >= THREAD_WORK;
}

Batch *batch_new(size_t dimensions)
{
    return g_malloc(sizeof(Batch) + 2 * (dimensions + TILE_SPARE) * FILTER_TILE * sizeof(float));
}

void batch_measure(Batch *batch, const FloatFilter *filter, Matrix points)
{
    if (batch->count == 0)
        return;
    for (size_t i = 0; i < 2 * FILTER_TILE; i++)
        batch->rows[batch->count + i] = batch->rows[batch->count - 1];
    if (SIMD_PICK(filter_kernels)->measure(batch, filter, points.values))
        return;
    for (size_t i = 0; i < batch->count; i++)
        if (!(batch->gaps[i] > 0))
            batch->nearest[i] = nearest_centre(matrix_row(points, batch->rows[i]), filter->centres);
}

void assign_nearest(Matrix points, Matrix centres, uint32_t *labels)
{
    if (points.rows == 0)
        return;
    FloatFilter filter;
    filter_init(&filter, points, centres, centres.rows);
    size_t block_rows = filter_block_rows(centres);

#pragma omp parallel if (!omp_in_parallel() && filter_wants_threads(points, centres.rows))
    {
        g_autofree Batch *batch = batch_new(points.columns);
        for (uint32_t row = 0; row < block_rows; row++)
            batch->rows[row] = row;
#pragma omp for schedule(static)
        for (size_t first = 0; first < points.rows; first += block_rows) {
            Matrix block = matrix_slice_at_most(points, first, block_rows);
            batch->count = block.rows;
            batch_measure(batch, &filter, block);
            memcpy(labels + first, batch->nearest, block.rows * sizeof *labels);
        }
    }
    filter_clear(&filter);
}
