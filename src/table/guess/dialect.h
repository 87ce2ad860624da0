// Finds a file's separator and decimal mark.
#pragma once

#include "table/reading.h"
#include "table/text/record.h"

// Follows the options, then a sep= line, which it removes from `text`, then the first rows.
bool dialect_find(const Reading *reading, Span *text, Dialect *dialect, GError **error);

// In words, such as "semicolon-separated, decimal comma".
char *dialect_describe(const Dialect *dialect, size_t columns);
