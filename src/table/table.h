// A file, understood: its numeric features, classes and row names.
#pragma once

#include "util/job.h"
#include "util/matrix.h"

#include <stdint.h>

enum { NO_CLASS = -1 };

// Larger tables are refused.
enum { TABLE_MOST_ROWS = 2000000000, TABLE_MOST_COLUMNS = 100000, TABLE_MOST_CLASSES = 1000 };

// Overrides of the reader's guesses. All zeros means: guess everything.
typedef struct {
    const char *label;       // a name, first, last, a file column's number, or none
    const char *labels_path; // one label a line
    const char *class_from;  // a regular expression for the part of a label that is its class
    const char *id;          // the columns that name rows, written like `label`, with commas
    const char *header;      // yes, no, or how many rows of headings
    const char *separator;   // comma, semicolon, tab, space, or one character
    const char *decimal;     // point or comma
    const char *encoding;    // as iconv names it; NULL for UTF-8
    const char *missing;     // more spellings of a missing value, with commas
    const char *sheet;       // of a workbook, or a member of an archive
    bool transpose;          // the file's columns are the rows
} TableOptions;

typedef enum { COLUMN_FEATURE, COLUMN_LABEL, COLUMN_NAME, COLUMN_TEXT, COLUMN_EMPTY } ColumnRole;

typedef struct {
    char *name; // "feature 2" or "column 3" if the file gives none
    ColumnRole role;
    size_t feature; // its place among the features, if it is one
    bool unnamed;
} Column;

typedef struct Texts Texts;

// Immutable and reference-counted. Names are valid UTF-8, but may hold control codes.
typedef struct {
    char *title;   // the file's name, for display
    char *format;  // how it was read, in words
    char **inputs; // NULL-terminated paths of the files read

    Column *columns; // as in the file
    size_t column_count;

    Matrix values; // rows x features: finite, or NaN where missing
    bool complete; // known to have no NaN
    char **feature_names;
    bool first_in_doubt; // the first feature may be an ID, so "all" leaves it out

    char *label_name; // NULL without classes
    char **class_names;
    size_t class_count;
    int32_t *classes; // each row's class or NO_CLASS; NULL without classes

    Texts *row_names;   // NULL when the file names no rows
    GPtrArray *notices; // a line of text for each guess
} Table;

// `path` is a file, "-" for standard input, or NULL for the built-in diabetes data.
Table *table_read(const char *path, const TableOptions *options, Job *job, GError **error);

// The same for a file's contents, with no labels file beside it.
Table *table_parse(const char *bytes, size_t size, const TableOptions *options, GError **error);

Table *table_ref(Table *table);
void table_unref(Table *table);

// Appends the row's name, or its number from 1 if it has none.
void table_append_row_name(const Table *table, size_t row, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_unref)
