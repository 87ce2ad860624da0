#include "kmeans/sketch.h"

#include "kmeans/sketch_kernel.h"

#include <math.h>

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
static void choose_frame(Sketch *sketch, Matrix points, Matrix centres)
{
    size_t dimensions = points.columns;
    double reach = 0;
    for (size_t column = 0; column < dimensions; column++) {
        double sample[SAMPLE_ROWS];
        sample_column(points, column, sample);
        double median = sample[SAMPLE_ROWS / 2];
        sketch->origin[column] = median;
        reach = MAX(reach, sample[SAMPLE_ROWS - 1] - sample[0]);
        for (size_t centre = 0; centre < centres.rows; centre++)
            reach = MAX(reach, fabs(matrix_row(centres, centre)[column] - median));
    }
    sketch->scale = reach > DOUBLE_UNDERFLOW ? 1 / reach : 1;
    sketch->underflow = (float)(2 * sqrt((double)dimensions) *
                                (FLOAT_UNDERFLOW + DOUBLE_UNDERFLOW * sketch->scale));
}

void sketch_init(Sketch *sketch, Matrix points, Matrix centres, size_t capacity)
{
    sketch->origin = g_new(double, points.columns);
    size_t centre_values = capacity * points.columns;
    sketch->rounded_centres = g_new(float, centre_values);
    choose_frame(sketch, points, centres);
    sketch_set_centres(sketch, centres);
}

void sketch_clear(Sketch *sketch)
{
    g_free(sketch->origin);
    g_free(sketch->rounded_centres);
}

void sketch_set_centres(Sketch *sketch, Matrix centres)
{
    sketch->centres = centres;
    SIMD_PICK(sketch_kernels)->round(sketch, centres, sketch->rounded_centres);
}

size_t sketch_block_rows(Matrix centres)
{
    size_t step = 2 * (size_t)SKETCH_TILE;
    size_t rows = BLOCK_WORK / matrix_size(centres) / step * step;
    return CLAMP(rows, step, SKETCH_BLOCK);
}

bool sketch_wants_threads(Matrix points, size_t k)
{
    return points.rows * (k * points.columns + ROW_OVERHEAD) >= THREAD_WORK;
}

Batch *batch_new(size_t dimensions)
{
    return g_malloc(sizeof(Batch) + 2 * (dimensions + TILE_SPARE) * SKETCH_TILE * sizeof(float));
}

void batch_measure(Batch *batch, const Sketch *sketch, Matrix points)
{
    if (batch->count == 0)
        return;
    for (size_t i = 0; i < 2 * SKETCH_TILE; i++)
        batch->rows[batch->count + i] = batch->rows[batch->count - 1];
    const SketchKernels *kernels = SIMD_PICK(sketch_kernels);
    if (!kernels->measure(batch, sketch, points.values))
        kernels->settle(batch, points, sketch->centres);
}
