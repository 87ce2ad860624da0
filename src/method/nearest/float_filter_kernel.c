// Each lane of a vector holds a different row, so one loop serves any k and any dimension.
#include "method/nearest/float_filter.h"

#include "util/vector.h"

#include <math.h>
#include <string.h>

enum {
    VECTORS = 2, // of rows, measured together against
    CENTRES = 4, // this many centres: enough sums to hide the latency, and still fit the registers
    TILE_ROWS = VECTORS * FLOAT_LANES,
    LINE_DOUBLES = 8,
};

static const float ROUNDING = 0x1p-24F;
static const float FARTHEST = 0x1p126F; // stands in for squared distances that overflow

// The two least squared distances so far, and whose the least is.
typedef struct {
    Floats least;
    Floats second;
    Ints nearest;
} Ranking;

typedef float HalfFloats __attribute__((vector_size(VECTOR_BYTES / 2), aligned(1), may_alias));

ALWAYS_INLINE void round_row(const double *restrict origin, double scale,
                             const double *restrict row, float *restrict rounded, size_t dimensions)
{
    size_t column = 0;
    for (; column + DOUBLE_LANES <= dimensions; column += DOUBLE_LANES) {
        Doubles offsets = *(const Doubles *)&row[column] - *(const Doubles *)&origin[column];
        *(HalfFloats *)&rounded[column] = __builtin_convertvector(offsets * scale, HalfFloats);
    }
    for (; column < dimensions; column++)
        rounded[column] = (float)((row[column] - origin[column]) * scale);
}

static void round_rows(const FloatFilter *filter, Matrix rows, float *rounded)
{
    for (size_t row = 0; row < rows.rows; row++)
        round_row(filter->origin, filter->scale, matrix_row(rows, row),
                  rounded + row * rows.columns, rows.columns);
}

static void *aligned_tile(Batch *batch)
{
    return (char *)batch->tile + -(uintptr_t)batch->tile % VECTOR_BYTES;
}

// Rounds a tile's rows into `staged`, and starts to fetch those of the next.
ALWAYS_INLINE void stage_rows(float *staged, const FloatFilter *filter, const double *values,
                              const uint32_t *rows, size_t dimensions)
{
    const double *origin = filter->origin;
    double scale = filter->scale;
    for (size_t i = 0; i < TILE_ROWS; i++) {
        const double *next = values + rows[i + TILE_ROWS] * dimensions;
        for (size_t column = 0; column < dimensions; column += LINE_DOUBLES)
            __builtin_prefetch(next + column);
        round_row(origin, scale, values + rows[i] * dimensions, staged + i * dimensions,
                  dimensions);
    }
}

ALWAYS_INLINE void load_tile(Floats *tile, const float *staged, size_t dimensions)
{
    for (size_t v = 0; v < VECTORS; v++) {
        size_t offsets[FLOAT_LANES];
        for (size_t lane = 0; lane < FLOAT_LANES; lane++)
            offsets[lane] = (v * FLOAT_LANES + lane) * dimensions;
        for (size_t column = 0; column < dimensions; column += 4) {
            Floats columns[4];
            floats_load_columns(staged + column, offsets, columns);
            for (size_t i = 0; i < 4; i++)
                tile[(column + i) * VECTORS + v] = columns[i];
        }
    }
}

ALWAYS_INLINE void rank_centre(Ranking *ranking, Floats distance, size_t centre)
{
    ranking->nearest =
        ints_select_less(distance, ranking->least, (int32_t)centre + (Ints){0}, ranking->nearest);
    ranking->second = floats_min(ranking->second, floats_max(ranking->least, distance));
    ranking->least = floats_min(ranking->least, distance);
}

ALWAYS_INLINE void rank_centres(Ranking *rankings, const Floats *tile, const float *centres,
                                size_t first, size_t count, size_t dimensions)
{
    Floats sums[CENTRES][VECTORS] = {0};
    for (size_t column = 0; column < dimensions; column++) {
#pragma GCC unroll 4
        for (size_t c = 0; c < count; c++)
#pragma GCC unroll 2
            for (size_t v = 0; v < VECTORS; v++) {
                Floats step =
                    tile[column * VECTORS + v] - centres[(first + c) * dimensions + column];
                sums[c][v] = floats_multiply_add(step, step, sums[c][v]);
            }
    }
#pragma GCC unroll 4
    for (size_t c = 0; c < count; c++)
#pragma GCC unroll 2
        for (size_t v = 0; v < VECTORS; v++)
            rank_centre(&rankings[v], sums[c][v], first + c);
}

// Rounding moves a row x by at most u|x|, and a centre at distance r from it by u(|x| + r). The sum
// over d dimensions and its root add (d/2 + 3)ur. Each allowance here is about twice that.
ALWAYS_INLINE Floats certain_gap(Ranking ranking, const Floats *tile, float underflow,
                                 size_t dimensions)
{
    Floats norm = {0};
    for (size_t column = 0; column < dimensions; column++)
        norm = floats_multiply_add(tile[column * VECTORS], tile[column * VECTORS], norm);
    float relative = (float)(dimensions + 16) * ROUNDING;
    return floats_sqrt(ranking.second) * (1 - relative) -
           floats_sqrt(ranking.least) * (1 + relative) -
           (floats_sqrt(norm) * (8 * ROUNDING) + underflow);
}

ALWAYS_INLINE void rank_all(Ranking *rankings, const Floats *tile, const float *centres, size_t k,
                            size_t dimensions)
{
    for (size_t v = 0; v < VECTORS; v++)
        rankings[v] = (Ranking){.least = floats_all(FARTHEST), .second = floats_all(FARTHEST)};
    size_t centre = 0;
    for (; centre + CENTRES <= k; centre += CENTRES)
        rank_centres(rankings, tile, centres, centre, CENTRES, dimensions);
    if (k & 2)
        rank_centres(rankings, tile, centres, centre, 2, dimensions);
    if (k & 1)
        rank_centres(rankings, tile, centres, k - 1, 1, dimensions);
}

ALWAYS_INLINE bool measure_in(Batch *batch, const FloatFilter *filter, const double *values,
                              size_t dimensions)
{
    Floats *tile = aligned_tile(batch);
    size_t count = batch->count;
    Ints certain = ~(Ints){0};
    float *staged = batch->tile + (dimensions + TILE_SPARE) * FILTER_TILE;
    stage_rows(staged, filter, values, batch->rows, dimensions);
    for (size_t first = 0; first < count; first += TILE_ROWS) {
        load_tile(tile, staged, dimensions);
        // A tile ahead, so that its stores have landed when it is loaded.
        if (first + TILE_ROWS < count)
            stage_rows(staged, filter, values, batch->rows + first + TILE_ROWS, dimensions);
        Ranking rankings[VECTORS];
        rank_all(rankings, tile, filter->rounded_centres, filter->centres.rows, dimensions);
#pragma GCC unroll 2
        for (size_t v = 0; v < VECTORS; v++) {
            Floats gap = certain_gap(rankings[v], tile + v, filter->underflow, dimensions);
            *(Floats *)&batch->gaps[first + v * FLOAT_LANES] = gap;
            *(Ints *)&batch->nearest[first + v * FLOAT_LANES] = rankings[v].nearest;
            certain &= gap > 0;
        }
    }
    return ints_bits(~certain) == 0;
}

// What is drawn has few dimensions, and there the loops over them cost more than their bodies.
static bool measure(Batch *batch, const FloatFilter *filter, const double *values)
{
    switch (filter->centres.columns) {
    case 2:
        return measure_in(batch, filter, values, 2);
    case 3:
        return measure_in(batch, filter, values, 3);
    default:
        return measure_in(batch, filter, values, filter->centres.columns);
    }
}

static void spend(float *slack, size_t count, float drift, Batch *batch)
{
    uint32_t *next = batch->rows;
    for (uint32_t first = 0; first < count; first += SLACK_RUN) {
        uint64_t safe = 0;
#pragma GCC unroll 16
        for (size_t i = 0; i < SLACK_RUN; i += FLOAT_LANES) {
            Floats *place = (Floats *)&slack[first + i];
            *place = (*place - drift) * (1 - 4 * ROUNDING); // never rounded up
            safe |= (uint64_t)ints_bits(*place > 0) << i;
        }
        next = bits_list(~safe, first, next);
    }
    batch->count = (size_t)(next - batch->rows);
}

const FilterKernels SIMD_NAME(filter_kernels) = {round_rows, measure, spend};
