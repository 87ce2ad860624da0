// A file, understood: its numeric features, classes and row names.
#pragma once

#include "util/job.h"
#include "util/matrix.h"

#include <stdint.h>

enum { NO_CLASS = -1 };

// Larger tables are refused.
enum { TABLE_MOST_ROWS = 2000000000, TABLE_MOST_COLUMNS = 100000, TABLE_MOST_CLASSES = 1000 };

enum { PICTURE_CHANNELS = 3 }; // red, green and blue, each from 0 to 255

// A feature, described so that it can be saved and found again in another file. It owns no text.
typedef struct {
    const char *column;   // its key
    const char *category; // the value for which a 0/1 feature is 1; NULL for a column of numbers
    const char *unit;     // as in its Column
    double fill;          // stands for a missing cell
    double reach;         // how far from that its farthest number lay; 0 if that is not known
    size_t width;         // how many columns its file had; likewise
    size_t place;         // of its column, in the table where it was last found
} FeatureSpec;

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
    const char *strip;       // endings to ignore after a number, with commas
    const char *rows;        // as in DatasetOptions. Those that it leaves out may hold anything
    const char *sheet;       // of a workbook, or a member of an archive
    bool transpose;          // the file's columns are the rows
    bool words_wanted;       // a table needs no numbers, since features will be made of its text
    bool keep_original;      // for table_write_extended, at the cost of the file's size in memory

    // If there are any, their columns must exist and no other is a feature: see dataset_matching.
    const FeatureSpec *wanted;
    size_t wanted_count;
} TableOptions;

typedef enum { COLUMN_FEATURE, COLUMN_LABEL, COLUMN_NAME, COLUMN_TEXT, COLUMN_EMPTY } ColumnRole;

// A text column with few different values.
typedef struct {
    char **names; // sorted, and NULL-terminated
    size_t count;
    int32_t *codes; // for each of the table's rows, a place among the names or NO_CLASS
} Categories;

typedef struct {
    char *name; // "feature 2" or "column 3" if the file gives none
    ColumnRole role;
    size_t feature; // its place among the features, if it is one
    bool unnamed;
    const char *unit;      // the % or currency sign that its numbers have; or NULL
    Categories categories; // zeros unless it is COLUMN_TEXT, with few different values
} Column;

typedef GArray Texts;
typedef struct Original Original;

// Immutable and reference-counted. Names are valid UTF-8, but may hold control codes.
typedef struct Table {
    char *title;   // the file's name, for display
    char *format;  // how it was read, in words
    char **inputs; // NULL-terminated paths of the files read

    Column *columns; // as in the file
    size_t column_count;
    char **keys; // their names; "column 3" without one, and "x (2)" for the second called x

    Matrix values; // rows x features: finite, or NaN where missing
    bool complete; // known to have no NaN
    char **feature_names;
    bool first_in_doubt;  // the first feature may be an ID, so "all" leaves it out
    size_t picture_width; // of a picture, whose rows are its pixels line after line; else 0

    char *usual_rows; // the list of rows that a dataset takes unless it has its own; or NULL

    char *label_name; // NULL without classes
    char **class_names;
    size_t class_count;
    int32_t *classes; // each row's class or NO_CLASS; NULL without classes

    Texts *row_names;   // NULL when the file names no rows
    GPtrArray *notices; // a line of text for each guess
    Original *original; // see `keep_original`

    // Set in a dataset's table that has 0/1 features. They follow the features of `base`, from
    // which all else is borrowed.
    struct Table *base;
} Table;

// `path` is a file, "-" for standard input, "sample:NAME", or NULL for the diabetes sample.
Table *table_read(const char *path, const TableOptions *options, Job *job, GError **error);

// The same for a file's contents, with no labels file beside it.
Table *table_parse(const char *bytes, size_t size, const TableOptions *options, GError **error);

// The bytes of a file, a pipe or "-". A file that changes meanwhile is refused.
GBytes *source_read(const char *path, const Job *job, GError **error);

// Rows that come from no file. Everything is copied.
typedef struct {
    const char *title;
    Matrix values;                    // finite, or NaN where missing
    const char *const *feature_names; // one a column; NULL for "feature 1" and so on
    const int32_t *classes;           // for each row, a place in `class_names` or NO_CLASS; or NULL
    const char *const *class_names;   // NULL-terminated
} TableContents;

Table *table_from_numbers(const TableContents *contents, GError **error);

Table *table_ref(Table *table);
void table_unref(Table *table);

// The table without any 0/1 features that a dataset has added to it.
static inline Table *table_as_read(Table *table)
{
    return table->base ? table->base : table;
}

// Appends the row's name, or its number from 1 if it has none.
void table_append_row_name(const Table *table, size_t row, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_unref)
