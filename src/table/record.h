// Cuts delimited text into records and cells, a byte at a time. This defines the syntax; the
// kernel only finds the same cells faster.
#pragma once

#include "table/cell.h"

enum { RUNS_OF_BLANKS = ' ' };

typedef struct {
    char separator; // or RUNS_OF_BLANKS
    Decimal decimal;
    bool single_quotes; // as well as double ones
    bool named_rows;    // the first column is text, so #12,5 is no row commented out
} Dialect;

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

static inline bool may_open_comment(char character)
{
    return character == '#' || character == '%';
}

// Removes one record, and the line ends after it, from `text`. A comment has no cells. `record`
// starts as zeros and can be used again.
void record_take(Record *record, const Dialect *dialect, Span *text);

// The same, but nothing is a comment.
void record_take_cells(Record *record, const Dialect *dialect, Span *text);

void record_add(Record *record, Cell cell);

// The number of cells without the empty ones at the end: 0 for an empty row.
size_t record_used(const Record *record);

// Where the first line after the one that holds `at` begins, past any empty ones.
const char *next_line(const char *at, const char *end);

void record_clear(Record *record);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, record_clear)
