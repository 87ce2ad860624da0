// Whether a row of numbers names the columns: years, days, wavelengths, or 0, 1, 2.
#pragma once

#include "table/guess/header.h"

// A row's cells in the numeric columns.
typedef struct {
    size_t numbers;
    size_t words;
    size_t fractions;
    bool years;   // every number could be one
    bool one_way; // rising or falling throughout
    bool steady;  // in even steps, up or down
    bool widens;  // no step is less than the one before
    double first;
    double last;
    double step; // the first
    double last_step;
} Sequence;

bool is_year(double number);

Sequence sequence_of_row(const Sample *sample, const SampleRow *row);

// Numbers that could head columns: 0, 1, 2; years; or many even steps, such as wavelengths.
bool is_series(Sequence sequence);

// Whether the row's first cell is empty where every row below has a name.
bool has_empty_corner(const Sample *sample, size_t place);

// Says in `header` what the first row that looks like data is.
void judge_numbers(Header *header, const Sample *sample, size_t place);
