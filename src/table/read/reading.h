// What the reader of each format is given, and what they share. A reader fills in the table's
// format, columns, values, classes and row names.
#pragma once

#include "table/guess/roles.h"
#include "table/read/texts.h"

struct Reading {
    Table *table;
    const TableOptions *options;
    Job *job;
    GBytes *bytes;         // the file, or what it has been unpacked or converted to
    Span text;             // those bytes, after any byte-order mark
    size_t file_size;      // before unpacking
    const char *sheet;     // --sheet, until an archive or a workbook has used it
    GRegex *class_from;    // or NULL
    bool labels_elsewhere; // so a column that looks like the label is only set aside
    bool only_coordinates; // so none looks like it

    Dialect dialect; // that of the CSV which other formats are written as, unless the file is text
    Span body;       // the rows, without titles, header or totals
    const char *names; // where the row that names the columns begins; or NULL
    Survey survey;
};

// What a table keeps of its input so that it can be written again.
struct Original {
    bool is_lost;    // without `keep_original`
    GBytes *text;    // in UTF-8; NULL for a format of numbers
    Dialect dialect; // these three as the reading has them; the dialect's lists are owned here
    Span body;
    const char *names;
    char *encoding; // that it is written in; or NULL
    double *others; // in a format of numbers, the columns that are not features
};

#define reading_notice(reading, ...) \
    g_ptr_array_add((reading)->table->notices, g_strdup_printf(__VA_ARGS__))

// The line of the file that holds `at`, or the row of its sheet. Costs a pass up to there.
size_t reading_line(const Reading *reading, const char *at);

// A notice, if there are any comments among the rows.
void reading_report_comments(Reading *reading, size_t count);

// Goes on with `bytes`, which it takes, in place of the present ones. False if they are NULL.
bool reading_replace(Reading *reading, GBytes *bytes);

// False, with the limit in the message, for a table that is empty or too large.
bool reading_check_size(size_t rows, size_t columns, GError **error);

// The same for a format that leaves zeros or empty cells out, and so can be far smaller than its
// table.
bool reading_check_sparse_size(Span text, size_t rows, size_t columns, GError **error);

// Gives the table columns, each a feature at first. `names`, or any of them, may be NULL or empty.
void table_make_columns(Table *table, const char *const *names, size_t count);

// Makes NaN of the table's values that --na lists.
void reading_mark_missing(Reading *reading);

// Leaves the table and the options alone.
void reading_clear(Reading *reading);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

// Gives the table classes in sorted order, called `name`, through --class-from if it was given.
// Labels that are the same number are one class. If no row has a class the table has none.
bool classes_assign(Reading *reading, const Texts *labels, const char *name, Decimal decimal,
                    GError **error);

// Gives a column of the table its categories, unless there would be more than there may be classes;
// or the table its classes, if that column is the label. Frees or keeps `texts`.
bool column_code(Reading *reading, size_t place, Texts *texts, GError **error);

void categories_clear(Categories *categories);

void classes_remove(Table *table);

// Ends the reading of a format of only numbers, whose every column is in the table's values and the
// survey. Gives the columns roles, and moves out those that are not features. Only the first and
// the last can be taken for a label or an ID.
bool numeric_columns_finish(Reading *reading, GError **error);

// Whether `path` is X.points or X.hiddens, which hold nothing but coordinates.
bool labels_belong_beside(const char *path);

// X.labels for such a file, if it exists; or NULL.
char *labels_find_beside(const char *path);

// Names the table's rows from a file of one label a line, and gives them classes if the labels
// repeat or --class-from says how.
bool labels_read(Reading *reading, const char *path, GError **error);
