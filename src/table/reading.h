// What the reader of each format is given, and what they share. A reader fills in the table's
// format, columns, values, classes and row names.
#pragma once

#include "table/span.h"
#include "table/table.h"

typedef struct {
    Table *table;
    const TableOptions *options;
    Job *job;
    Span text;             // the whole file, after any byte-order mark
    bool labels_elsewhere; // so no column is taken for the label
    GRegex *class_from;    // or NULL
} Reading;

#define reading_notice(reading, ...) \
    g_ptr_array_add((reading)->table->notices, g_strdup_printf(__VA_ARGS__))

static inline size_t reading_line(const Reading *reading, const char *at)
{
    return span_line_number(reading->text, at);
}

// False, with the limit in the message, for a table that is empty or too large.
bool reading_check_size(size_t rows, size_t columns, GError **error);

bool npy_recognise(Span text);
bool npy_read(Reading *reading, GError **error);

bool arff_recognise(Span text);
bool arff_read(Reading *reading, GError **error);

bool libsvm_recognise(Span text);
bool libsvm_read(Reading *reading, GError **error);

bool delimited_read(Reading *reading, GError **error);
