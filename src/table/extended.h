// Writes a table's input again, with more columns.
#pragma once

#include "table/table.h"

#include <stdio.h>

typedef struct {
    const char *const *names;
    size_t count;
    // Called for each of the table's rows, on any thread, with `count` values that are all NaN. One
    // that stays so is an empty cell. Whole numbers are written exactly, others to six decimals or
    // so.
    void (*fill)(size_t row, double *values, void *data);
    void *data;
} ExtraColumns;

// Delimited text keeps every byte, and gains the new cells in its own separator, decimal mark and
// encoding. A transposed table is written transposed, and any other format as CSV. The table must
// have been read with `keep_original`, or made from numbers. A write that fails shows in `stream`.
bool table_write_extended(const Table *table, const ExtraColumns *extra, FILE *stream,
                          const Job *job, GError **error);
