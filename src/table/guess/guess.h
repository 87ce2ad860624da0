// The shape of delimited text, from its first records: separator, decimal mark, header and totals.
#pragma once

#include "table/read/reading.h"

typedef struct {
    Record record;
    const char *end;
    CellValue *values; // of each cell
    size_t numbers, words;
    size_t fits, misfits; // numbers and words in the numeric columns
} SampleRow;

typedef struct {
    Dialect dialect; // with the shape of these rows
    SampleRow *rows; // without comments and empty rows
    size_t count;
    size_t cells;  // the commonest count among the rows that hold a number, or else among all
    bool *numeric; // for each of those cells
    size_t numeric_count;
    size_t comments;          // below the first row
    const char *last_comment; // above the first row, or NULL
} Sample;

Sample *sample_take(Span text, Dialect dialect);
void sample_free(Sample *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

// Follows the options, then a sep= line, which it removes from the body, then the first rows.
bool dialect_find(Reading *reading, GError **error);

// In words, such as "semicolon-separated, decimal comma".
char *dialect_describe(const Dialect *dialect);

// What a line is. kreel acts only on what is sure, and asks about what is in doubt.
typedef enum { LINE_DATA, LINE_IN_DOUBT, LINE_NOT_DATA } LineVerdict;

// Whether a row of numbers names the columns, as years, days or wavelengths do.
LineVerdict series_judge(const Sample *sample, size_t place);

// In place of a number of rows of headings.
#define HEADER_GUESS SIZE_MAX

// Places among the sample's rows.
typedef struct {
    size_t titles;     // rows above the header, or above the data
    size_t data;       // the first row of data; those between are more headings, such as units
    bool found;        // the header is the row after the titles
    bool is_ruled_out; // by --header no
    bool is_short;     // as R writes it, with no name over the rows' names
    bool is_numeric;   // such as 0, 1, 2, or years
    bool is_doubtful;  // its last row may as well be data
} Header;

Header header_find(const Sample *sample, size_t headings);

// Names the survey's columns, and starts the body below the headings, of which it may find more.
bool headings_read(Reading *reading, const Sample *sample, Header *header, GError **error);

// Leaves notes and totals out of the body or the table's usual rows, with a notice.
// Refuses a table with a row that may or may not be a total, unless --rows says which to use.
bool totals_remove(Reading *reading, const Sample *sample, GError **error);
