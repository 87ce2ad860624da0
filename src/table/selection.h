// Which features a list such as "2,6", "1-4" or "glucose,bmi" chooses.
#pragma once

#include "table/table.h"

// Their places among the table's features, as size_t, in the order given and each only once.
// NULL and "all" choose them all.
GArray *selection_parse(const Table *table, const char *list, GError **error);
