// What a list such as "2,6", "1-4", "glucose,bmi", "mnt_*" or "all,-World" chooses. Messages name
// the list as `option`.
#pragma once

#include "table/table.h"

// The places among the table's columns, as size_t, in the order given and each only once. Each is
// a feature or has categories. NULL is "all".
GArray *selection_parse(const Table *table, const char *option, const char *list, GError **error);

// Whether each of the table's rows is chosen. A name stands for every row that has it.
bool *selection_of_rows(const Table *table, const char *option, const char *list, GError **error);

// The place of the one row that has this number, from 1, or else this name.
bool row_find(const Table *table, const char *option, const char *typed, size_t *row,
              GError **error);
