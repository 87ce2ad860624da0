// The end of reading a format that holds only numbers.
#pragma once

#include "table/guess/roles.h"

// The table's values hold every column of the file. Gives the columns roles, and moves out those
// that are not features. Only the first and the last can be taken for a label or an ID.
bool numeric_columns_finish(Reading *reading, Survey *survey, GError **error);
