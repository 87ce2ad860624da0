// A file of one label a line, which names the rows of another.
#pragma once

#include "table/reading.h"

// Whether `path` is X.points or X.hiddens, which hold nothing but coordinates.
bool labels_belong_beside(const char *path);

// X.labels for such a file, if it exists; or NULL.
char *labels_find_beside(const char *path);

// Names the table's rows, and gives them classes if the labels repeat or --class-from says how.
bool labels_read(Reading *reading, const char *path, GError **error);
