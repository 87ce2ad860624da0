// Points and centres rounded to single precision, which find most nearest centres several times
// faster than doubles do. A sketch never decides a close call: squared_distance settles those.
#pragma once

#include "util/error.h"
#include "util/matrix.h"

#include <stdint.h>

enum {
    SKETCH_TILE = 32,   // lists of rows are padded to a multiple of this
    SKETCH_BLOCK = 4096 // the most rows that are measured in one call
};

// The centres in single precision, and the shift and scale that make doubles fit it.
typedef struct {
    Matrix centres; // borrowed
    float *rounded_centres;
    double *origin;
    double scale;
    float underflow; // the most that underflow can take from a gap, in either precision
} Sketch;

// Room for `capacity` centres of the magnitude of these, which it then holds.
void sketch_init(Sketch *sketch, Matrix points, Matrix centres, size_t capacity);
void sketch_clear(Sketch *sketch);
void sketch_set_centres(Sketch *sketch, Matrix centres);

// Rows to a unit of work: a multiple of 2 * SKETCH_TILE that takes about a millisecond at most.
size_t sketch_block_rows(Matrix centres);

// Whether measuring all these rows is worth starting threads for.
bool sketch_wants_threads(Matrix points, size_t k);

// One thread's list of rows, and what is found for them.
typedef struct {
    size_t count;
    uint32_t rows[SKETCH_BLOCK + 2 * SKETCH_TILE];
    uint32_t nearest[SKETCH_BLOCK];
    float gaps[SKETCH_BLOCK];      // every other centre is at least this much farther, once scaled
    uint16_t picked[SKETCH_BLOCK]; // scratch, for places in the arrays above
    float tile[];                  // scratch, for the rows being measured and the next
} Batch;

// Released with g_free.
Batch *batch_new(size_t dimensions);

// Finds the exact nearest centre of the batch's rows of `points`.
// A gap that is not positive was a close call.
void batch_measure(Batch *batch, const Sketch *sketch, Matrix points);
