// Cuts delimited text into records and cells, a byte at a time. This defines the syntax; the
// kernel only finds the same cells faster.
#pragma once

#include "table/text/cell.h"

enum { RUNS_OF_BLANKS = ' ' };

typedef struct {
    char separator; // or RUNS_OF_BLANKS
    Decimal decimal;
    bool single_quotes; // as well as double ones
    bool converted;     // we wrote the text, so every quote is meant
    char **missing;     // more spellings of a missing value; or NULL
    char **endings;     // to ignore after a number; or NULL

    // The table's shape, which tells a row that starts with # from a comment.
    size_t columns;   // 0 while it is unknown
    uint64_t numeric; // a bit for each of the first columns that holds numbers
} Dialect;

static inline bool dialect_expects_number(const Dialect *dialect, size_t column)
{
    return column < 64 && dialect->numeric >> column & 1;
}

// The text without any of the dialect's endings, if a number or a missing value stands before them.
Span dialect_strip(const Dialect *dialect, Span text);

// As cell_read, with the dialect's decimal mark, endings and missing values.
CellValue dialect_read(const Dialect *dialect, Span text);

typedef struct {
    Span text;  // trimmed, and without its quotes
    char quote; // or NUL
} Cell;

// Usually one line, but quotes may hold line ends.
typedef struct {
    const char *start;
    Cell *cells;
    size_t count; // stops a little past the limit on columns
    size_t capacity;
    bool comment;
} Record;

// Reads the cell at the start of `text`, and returns its separator, line end, or the text's end.
// A quote that is not closed at the end of a cell is ordinary text.
const char *cell_scan(const Dialect *dialect, Span text, Cell *cell);

// Appends the cell's text, with its escaped quotes made plain.
void cell_append(Cell cell, GString *out);

// The same as a new string in valid UTF-8.
char *cell_copy(Cell cell);

static inline bool may_open_comment(Span text)
{
    return span_length(text) > 0 && (*text.start == '#' || *text.start == '%');
}

// Removes one record, and the line ends after it, from `text`. A comment has no cells. `record`
// starts as zeros and can be used again.
void record_take(Record *record, const Dialect *dialect, Span *text);

// The same, but nothing is a comment. Quotes that would join lines which are each a row are taken
// for ordinary text.
void record_take_cells(Record *record, const Dialect *dialect, Span *text);

void record_add(Record *record, Cell cell);

// The number of cells without the empty ones at the end: 0 for an empty row.
size_t record_used(const Record *record);

// Makes a row fit the dialect's columns where that loses nothing. False for a ragged one.
bool record_fit(Record *record, const Dialect *dialect);

// Where the first line after the one that holds `at` begins, past any empty ones.
const char *next_line(const char *at, const char *end);

// Where the last line of `text` with more than blanks and separators begins.
const char *last_line(const Dialect *dialect, Span text);

void record_clear(Record *record);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, record_clear)
