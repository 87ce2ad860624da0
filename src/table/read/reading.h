// What the reader of each format is given, and what they share. A reader fills in the table's
// format, columns, values, classes and row names.
#pragma once

#include "table/read/texts.h"

typedef struct {
    Table *table;
    const TableOptions *options;
    Job *job;
    GBytes *bytes;         // the file, or what it has been unpacked or converted to
    Span text;             // those bytes, after any byte-order mark
    size_t file_size;      // before unpacking
    const char *sheet;     // --sheet, until an archive or a workbook has used it
    char **missing;        // the spellings of --na; or NULL
    char **endings;        // of --strip; or NULL
    GRegex *class_from;    // or NULL
    bool labels_elsewhere; // so a column that looks like the label is only set aside
    bool only_coordinates; // so none looks like it
} Reading;

#define reading_notice(reading, ...) \
    g_ptr_array_add((reading)->table->notices, g_strdup_printf(__VA_ARGS__))

static inline size_t reading_line(const Reading *reading, const char *at)
{
    return span_line_number(reading->text, at);
}

// Notices for the text above the table, which starts `at`, and for any comments among its rows.
void reading_report_titles(Reading *reading, const char *at);
void reading_report_comments(Reading *reading, size_t count);

// Goes on with `bytes`, which it takes, in place of the present ones. False if they are NULL.
bool reading_replace(Reading *reading, GBytes *bytes);

// False, with the limit in the message, for a table that is empty or too large.
bool reading_check_size(size_t rows, size_t columns, GError **error);

// The same for a format that leaves zeros or empty cells out, and so can be far smaller than its
// table.
bool reading_check_sparse_size(const Reading *reading, size_t rows, size_t columns, GError **error);

// Makes NaN of the table's values that --na lists.
void reading_mark_missing(Reading *reading);

// Leaves the table and the options alone.
void reading_clear(Reading *reading);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

// Gives the table classes in sorted order, called `name`, through --class-from if it was given.
// Labels that are the same number are one class. If no row has a class the table has none.
bool classes_assign(Reading *reading, const Texts *labels, const char *name, Decimal decimal,
                    GError **error);

// The same for a column of the table, whose labels also name the rows under --class-from.
// Frees or keeps `labels`.
bool classes_from_column(Reading *reading, Texts *labels, size_t column, Decimal decimal,
                         GError **error);

// The same coding for a text column. Leaves zeros if it has more values than there may be classes.
bool categories_find(Categories *categories, Reading *reading, const Texts *labels, Decimal decimal,
                     GError **error);
void categories_clear(Categories *categories);

void classes_remove(Table *table);

// Whether `path` is X.points or X.hiddens, which hold nothing but coordinates.
bool labels_belong_beside(const char *path);

// X.labels for such a file, if it exists; or NULL.
char *labels_find_beside(const char *path);

// Names the table's rows from a file of one label a line, and gives them classes if the labels
// repeat or --class-from says how.
bool labels_read(Reading *reading, const char *path, GError **error);
