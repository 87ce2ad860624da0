// Tests written as a small file and what must come of it.
#pragma once

#include "table/dataset.h"

// `expected` is a letter for each column's role (Feature, Label, Name, Text, Empty), a colon, and
// the rows: "FFL: 1 2 a; 3 4 b", with ? for what is missing and "name=" before a row that has one.
// It may stop early with "...". Or it is "!" and a part of the error's message.
typedef struct {
    const char *name;
    const char *text;
    const char *expected;
    TableOptions options;
} Example;

// Registers a test for each.
void examples_add(const char *folder, const Example *examples, size_t count);

void assert_reads_as(const char *bytes, size_t size, const TableOptions *options,
                     const char *expected);
void assert_table_is(const Table *table, const GError *error, const char *expected);
void assert_contains(const char *text, const char *part);

// For text that must be read.
Table *parse_text(const char *text);

// What table_write_extended gives with one more column, "c", which holds 1, nothing, -2.5, and then
// each row's number.
GString *extended_text(const Table *table);
