// Which features a list such as "2,6", "1-4", "glucose,bmi", "mnt_*" or "all,-age" chooses.
#pragma once

#include "table/table.h"

// The places among the table's columns, as size_t, in the order given and each only once. Each is
// a feature or has categories. NULL is "all". Messages name the list as `option`.
GArray *selection_parse(const Table *table, const char *option, const char *list, GError **error);
