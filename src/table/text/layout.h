// Where the rows of a delimited file are, and what its columns are called.
#pragma once

#include "table/guess/roles.h"
#include "table/text/record.h"

typedef struct {
    Dialect dialect;
    Span body;         // the rows, without titles, header or totals
    const char *names; // where the row that names the columns begins; or NULL
    size_t columns;
} TextLayout;

// What a table keeps of its input so that it can be written again.
struct Original {
    GBytes *text;      // in UTF-8; NULL for a format of numbers
    TextLayout layout; // of that text
    char *encoding;    // that it is written in; or NULL
    Matrix others;     // in a format of numbers, the columns that are not features
};

// Of the CSV that another format has been written as.
static inline Dialect dialect_converted(const Reading *reading)
{
    return (Dialect){.separator = ',',
                     .decimal = DECIMAL_POINT,
                     .converted = true,
                     .missing = reading->missing,
                     .endings = reading->endings};
}

// Given the dialect, and the body as all of the text, replaces the reading's text and the body by
// their transpose. Titles and comments are left behind.
bool transpose_text(TextLayout *layout, Reading *reading, GError **error);

// Given the same, finds the rest and names the columns.
bool layout_find(TextLayout *layout, Reading *reading, Survey *survey, GError **error);

// Makes a row fit the columns where that loses nothing. False for a ragged one.
bool layout_fit_record(const TextLayout *layout, Record *record);

// The same, and false too for a row with a word where a number belongs.
bool layout_record_is_regular(const TextLayout *layout, Record *record);

// Sets the error for a ragged row, and is false.
bool layout_refuse_ragged(const TextLayout *layout, const Reading *reading, const Record *record,
                          GError **error);

// Likewise the end of the message for a cell that has a cell_ending.
bool layout_refuse_ending(const TextLayout *layout, Span cell, GError **error);

// Where the last line of `text` with more than blanks and separators begins.
const char *layout_last_line(const Dialect *dialect, Span text);

// Surveys the body's columns, gives them roles, and reads them into the table.
bool layout_read(const TextLayout *layout, Reading *reading, Survey *survey, GError **error);
