// The first records of a file, from which its dialect and its header are guessed.
#pragma once

#include "table/text/record.h"

typedef struct {
    Record record;
    const char *end;
    CellValue *values; // of each cell
    size_t numbers;
    size_t words;
} SampleRow;

typedef struct {
    Dialect dialect; // with the shape of these rows
    SampleRow *rows; // without comments and empty rows
    size_t count;
    size_t cells;  // the commonest count among the rows that hold a number
    bool *numeric; // for each of those cells
    size_t numeric_count;
    size_t comments;          // below the first row
    const char *last_comment; // above the first row, or NULL
} Sample;

Sample *sample_take(Span text, Dialect dialect);
void sample_free(Sample *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)
