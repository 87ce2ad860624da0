// From a start as a person gives it to one that an engine takes.
#pragma once

#include "method/method.h"

// Turns a tree or a file into centres, and the table's rows into those of the space.
bool start_resolve(MethodOptions *options, Space *space, Job *job, GError **error);

// How many centres a file holds; 0 if it cannot be read.
size_t centres_count(const char *path);

// Reads k centres in the file's units, and appends them as points. Columns are matched to the
// features by name or, failing that, by place.
bool centres_read(const char *path, const Space *space, size_t k, GArray *centres, Job *job,
                  GError **error);

// The first of the dataset's rows that is not before `table_row`.
size_t first_row_from(const Dataset *dataset, size_t table_row);

// For g_free, to follow "from". `rows` are the k of the dataset that the start came to, if any.
char *start_describe(const MethodOptions *options, const Dataset *dataset, const size_t *rows);
