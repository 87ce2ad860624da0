// Whether a row of numbers names the columns: years, days, wavelengths, or 0, 1, 2.
#pragma once

#include "table/guess/header.h"

// What the rows of the usual length have in common.
typedef struct {
    const Sample *sample;
    size_t columns;
    bool *numeric; // for each column
    size_t numeric_count;
} Shape;

// A row's cells in the numeric columns.
typedef struct {
    size_t numbers;
    size_t words;
    size_t fractions;
    bool years;   // every number could be one
    bool one_way; // rising or falling throughout
    bool steady;  // in even steps, up or down
    double first;
    double step;
} Tally;

Tally tally_row(const Shape *shape, const SampleRow *row);

// Numbers that could head columns: 0, 1, 2; years; or many even steps, such as wavelengths.
bool is_series(Tally tally);

// Whether the row's first cell is empty where every row below has a name.
bool has_empty_corner(const Shape *shape, size_t place);

// Says in `header` what the first row that looks like data is.
void judge_numbers(Header *header, const Shape *shape, size_t place);
