// Awkward data, and the textbook's answers for it.
#pragma once

#include "method/kmeans/kmeans.h"

typedef enum {
    SHAPE_UNIFORM,
    SHAPE_BLOBS,
    SHAPE_HEAVY_TAILS,
    SHAPE_DUPLICATES,
    SHAPE_GRID,
    SHAPE_SORTED,
    SHAPE_FAR_OFFSET,
    SHAPE_FAR_APART, // tight groups whose spread single precision cannot see
    SHAPE_OUTLIERS,  // a few rows beyond the range of single precision
    SHAPE_TINY,
    SHAPE_HUGE,
    SHAPE_COUNT
} Shape;

double random_normal(GRand *random);
size_t random_size(GRand *random, size_t least, size_t most);
Matrix random_points(GRand *random, Shape shape, size_t rows, size_t columns);

#define COLUMN(...) \
    ((Matrix){(double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double), 1})

uint32_t *brute_force_labels(Matrix points, Matrix centres);
size_t brute_force_distinct(Matrix points);

GArray *array_of(const void *values, size_t count, size_t size);
void add_move(MethodOptions *options, size_t iteration, size_t cluster, const double *position,
              size_t dimensions);

// A run that must succeed.
Run *computed_run(Observations observations, const MethodOptions *options);

// Checks every iteration, and the result, against plain Lloyd's algorithm.
void assert_is_lloyd(const Run *run, Observations observations);

// To the last bit, whatever the iterations' arrivals.
void assert_same_run(const Run *run, const Run *other);
