// Reads the rows of a delimited file, a chunk on each thread, straight into their place in the
// table.
#pragma once

#include "table/text/layout.h"
#include "util/simd.h"

// Fills in the table's values, categories, classes and row names. Sets *surprised if the rows show
// the survey to be wrong about an empty column or the label. The error is the file's first.
bool body_read(Reading *reading, bool *surprised, GError **error);

// What is the same for every chunk.
typedef struct {
    const Reading *reading;
    uint8_t *roles;    // of the columns, packed for the kernel
    size_t batch_rows; // that the kernel takes at once; 0 if it cannot read this file
} Plan;

typedef struct {
    size_t row;
    const char *start;
} BadRow;

// The records that begin inside `text`. The last may run past its end.
typedef struct {
    Span text;
    double *values;
    size_t most_rows;

    size_t rows;
    GArray *texts;    // a TextBlock for each of the survey's coded columns, then any for the names
    GArray *bad_rows; // without --rows, which may leave them out, the first ends the reading
    size_t comments;
    bool has_missing;
    bool surprised;   // a column that seemed empty is not
    bool failed;      // the kernel met a bad number
    const char *stop; // after the last record read

    // Room for the kernel while the chunk is read.
    Cell *cells;   // of one row
    Span *numbers; // of one batch
} Chunk;

// Reads the chunk from its start, whatever it held.
void chunk_read(Chunk *chunk, const Plan *plan);
void chunk_clear(Chunk *chunk);

// Says what is wrong with the row, and is false.
bool row_refuse(const Reading *reading, BadRow row, GError **error);

// For the kernel: false unless the text is a finite number in that unit, or missing.
bool chunk_read_number(Chunk *chunk, Span text, const Dialect *dialect, const char *unit,
                       double *value);

// For the kernel: counts the row whose values are stored, and keeps its text.
void chunk_finish_row(Chunk *chunk, const Survey *survey, const Cell *cells);

typedef struct {
    // The lines that hold anything and end inside `text`.
    size_t (*count_lines)(Span text);

    // Reads ordinary rows from the chunk's stop until it meets anything else. A bad number fails
    // the chunk, without saying where.
    void (*read_plain_rows)(Chunk *chunk, const Plan *plan);
} RowKernels;

SIMD_DECLARE(RowKernels, row_kernels);

enum { SHORT_NUMBER = 16 };

typedef struct {
    // Reads each text that is an optional minus and up to SHORT_NUMBER digits around one `point`,
    // correctly rounded. Others may give NaN; returns false if any does. The SHORT_NUMBER bytes
    // before each text's end, and the byte at its start, must be readable.
    bool (*read_short_numbers)(const Span *texts, size_t count, char point, double *values);
} DigitKernels;

SIMD_DECLARE(DigitKernels, digit_kernels);
