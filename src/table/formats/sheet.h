// One sheet of a workbook, written as CSV.
#pragma once

#include "table/buffer.h"
#include "table/reading.h"

// SHOWS_PADDED + n is a whole number with zeros in front to make n digits, as codes are shown.
typedef enum { SHOWS_NUMBER, SHOWS_DATE, SHOWS_TIME, SHOWS_PADDED, SHOWS_LAST = UINT8_MAX } Shows;

// What the sheets of a workbook share.
typedef struct {
    Buffer strings;     // as cells of CSV, one after another
    Buffer string_ends; // a size_t for each
    GByteArray *styles; // a Shows for each style
    bool from_1904;     // the year from which days are counted; otherwise it is 1900
} Book;

typedef struct {
    GBytes *csv; // a line for each row from the first, without the empty columns at either side
    size_t numbers;
    size_t unsaved_formulas; // which have no value
} Sheet;

// The reading's text is the sheet's XML.
bool sheet_convert(const Reading *reading, const Book *book, Sheet *sheet, GError **error);

// Removes the rest of the element `within`, and gives the text of its runs.
void sheet_take_string(Span *xml, const char *within, GString *text);
