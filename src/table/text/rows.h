// Reads the rows of a delimited file, a chunk on each thread, straight into their place in the
// table.
#pragma once

#include "table/read/texts.h"
#include "table/text/layout.h"
#include "util/simd.h"

// Fills in the table's values, categories and row names, and gives the label column's text if there
// is one. Sets *surprised if a column that the survey found empty is not. The error is the file's
// first.
bool body_read(const TextLayout *layout, Reading *reading, const Survey *survey, const Roles *roles,
               Texts **labels, bool *surprised, GError **error);

typedef enum {
    USE_NUMBER,
    USE_TEXT,
    USE_NOTHING, // was empty in the survey
} Use;

// What is the same for every chunk.
typedef struct {
    const Reading *reading;
    const TextLayout *layout;
    const Survey *survey;
    const Roles *roles;
    uint8_t *uses;     // the Use of each column
    size_t batch_rows; // that the kernel takes at once; 0 if it cannot read this file
} Plan;

// The records that begin inside `text`. The last may run past its end.
typedef struct {
    Span text;
    double *values;
    size_t most_rows;

    size_t rows;
    TextBlock labels;
    TextBlock names;
    TextBlock *categories; // one for each of the roles' coded columns
    size_t category_count;
    size_t comments;
    bool has_missing;
    bool surprised; // a column that seemed empty is not
    bool failed;
    const char *stop; // after the last record read

    // Room for the kernel while the chunk is read.
    Cell *cells;   // of one row
    Span *numbers; // of one batch
} Chunk;

// Reads the chunk from its start, whatever it held, until a row is bad.
void chunk_read(Chunk *chunk, const Plan *plan);

// Reads a failed chunk again without the kernel, and goes on past each bad row if --rows may leave
// it out. Such a row has no values, and is added to `bad_rows`; the chunk begins at `first_row`.
typedef struct {
    size_t row;
    const char *start;
} BadRow;

bool chunk_read_slowly(Chunk *chunk, const Plan *plan, size_t first_row, GArray *bad_rows,
                       GError **error);

// Says what is wrong with the row, and is false.
bool row_refuse(const Plan *plan, BadRow row, GError **error);

void chunk_clear(Chunk *chunk);

// For the kernel: false unless the text is a finite number in that unit, or missing.
bool chunk_read_number(Chunk *chunk, Span text, const Dialect *dialect, const char *unit,
                       double *value);

// For the kernel: counts the row whose values are stored, and keeps its text.
void chunk_finish_row(Chunk *chunk, const Plan *plan, const Cell *cells);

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
