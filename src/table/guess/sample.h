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
    size_t cells;             // the commonest count among the rows that hold a number
    size_t comments;          // below the first row
    const char *last_comment; // above the first row, or NULL
} Sample;

Sample *sample_take(Span text, Dialect dialect);
bool sample_is_numeric(const Sample *sample, size_t column);
void sample_free(Sample *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)
