// Finds columns and rows from what the user typed, or from what was saved of them. Messages name
// what was typed as `option`.
#pragma once

#include "table/table.h"

// The name in lower case with one space between words: "CustomerID" is "customer id".
char *name_as_words(const char *name);

char *name_without_case(const char *name);

// The place of `typed` among the names, matched exactly, or else ignoring case, or else as words
// (blood_pressure for "Blood Pressure"). `count` if it is not there.
size_t names_find(const char *const *names, size_t count, const char *typed);

// For a message about a name that is not there: "did you mean ...?", or `otherwise`.
char *names_advice(const char *const *names, size_t count, const char *typed,
                   const char *otherwise);

// Reads plain digits. A number too large for any table is SIZE_MAX.
bool name_as_number(const char *typed, size_t *number);

// For g_free: the wanted features, each with its place among the table's columns. The error names
// one that is absent.
FeatureSpec *columns_match(const Table *table, const FeatureSpec *wanted, size_t count,
                           GError **error);

// The place of a column that an option names: by name, number, "first" or "last". "none" gives
// NO_COLUMN.
#define NO_COLUMN SIZE_MAX
bool column_find(const Table *table, const char *option, const char *typed, size_t *column,
                 GError **error);

// "column 3 (age)", printable.
char *column_describe(const Table *table, size_t column);

// These read a list such as "2,6", "1-4", "glucose,bmi", "mnt_*" or "all,-World".

// The places among the table's columns, as size_t, in the order given and each only once. Each is
// a feature or has categories. NULL is "all".
GArray *selection_parse(const Table *table, const char *option, const char *list, GError **error);

// Whether each of the table's rows is chosen. A name stands for every row that has it.
bool *selection_of_rows(const Table *table, const char *option, const char *list, GError **error);

// The place of the one row that has this number, from 1, or else this name.
bool row_find(const Table *table, const char *option, const char *typed, size_t *row,
              GError **error);
