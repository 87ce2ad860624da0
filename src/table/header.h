// Tells titles, a header and a row of units from the data below them.
#pragma once

#include "table/sample.h"

typedef enum { HEADER_GUESS, HEADER_YES, HEADER_NO } HeaderRule;

// Places among the sample's rows.
typedef struct {
    size_t columns;  // that the rows of data use
    size_t titles;   // rows above the header, or above the data
    size_t data;     // the first row of data
    bool found;      // the header is the row after the titles
    bool is_short;   // as R writes it, with no name over the rows' names
    bool is_numeric; // such as 0, 1, 2, or years: only a guess, whether found or not
    bool is_unclear; // the row after the titles is as likely a header as data
    bool has_units;  // or a ruled line, in the row after it
} Header;

// The sample must hold a number.
Header header_find(const Sample *sample, HeaderRule rule);
