// Reads the rows of one chunk of a delimited file straight into their place in the table.
#pragma once

#include "table/layout.h"
#include "table/roles.h"
#include "table/texts.h"
#include "util/simd.h"

typedef enum {
    USE_NUMBER,
    USE_NUMBER_WITH_UNIT,
    USE_TEXT,
    USE_NOTHING, // was empty in the survey
} Use;

// What is the same for every chunk.
typedef struct {
    const Reading *reading;
    const Layout *layout;
    const Survey *survey;
    const Roles *roles;
    uint8_t *uses; // the Use of each column
} Plan;

// The records that begin inside `text`. The last may run past its end.
typedef struct {
    Span text;
    double *values;
    size_t most_rows;

    size_t rows;
    TextBlock labels;
    TextBlock names;
    size_t comments;
    bool has_missing;
    bool surprised; // a column that seemed empty is not
    bool failed;
    const char *stop; // after the last record read
} Chunk;

// Reads the chunk from its start, whatever it held. It stops at the first bad row. Finding a line's
// number is slow, so give `error` only for the chunk whose fault will be shown.
void chunk_read(Chunk *chunk, const Plan *plan, GError **error);
void chunk_clear(Chunk *chunk);

// For the kernel: handles any cell of any column, and moves `value` on if it is a feature. False
// if the cell is wrong.
bool chunk_store_cell(Chunk *chunk, const Plan *plan, size_t column, Span text, double **value);

// For the kernel: counts the row whose values are stored, and keeps its label and name.
void chunk_finish_row(Chunk *chunk, const Plan *plan, const Cell *cells);

typedef struct {
    // The lines that hold anything and end inside `text`.
    size_t (*count_lines)(Span text);

    // Reads ordinary rows from the chunk's stop until it meets anything else. `cells` is room for
    // one row.
    void (*read_plain_rows)(Chunk *chunk, const Plan *plan, Cell *cells);
} RowKernels;

SIMD_DECLARE(RowKernels, row_kernels);
