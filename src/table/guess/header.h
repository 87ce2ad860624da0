// Tells titles and rows of headings from the data below them.
#pragma once

#include "table/guess/sample.h"

// In place of a number of rows of headings.
#define HEADER_GUESS SIZE_MAX

// Places among the sample's rows.
typedef struct {
    size_t titles;   // rows above the header, or above the data
    size_t data;     // the first row of data; those between are more headings, such as units
    bool found;      // the header is the row after the titles
    bool is_short;   // as R writes it, with no name over the rows' names
    bool is_numeric; // such as 0, 1, 2, or years: only a guess, whether found or not
    bool is_unclear; // the row after the titles is as likely a header as data
} Header;

// The sample must hold a number.
Header header_find(const Sample *sample, size_t headings);
