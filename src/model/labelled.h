// The input again, with each row's cluster beside it. Noise is cluster 0, and a row that was left
// out has empty cells. The table was read with `keep_original`. A write that fails shows in
// `stream`.
#pragma once

#include "analysis/analysis.h"

#include <stdio.h>

// The columns that may follow `cluster`.
typedef struct {
    bool components; // needs an analysis with a view; with three features or fewer there are none
    bool silhouette;
} LabelledExtras;

// Of an analysis that has a result.
bool labelled_write(const Analysis *analysis, LabelledExtras extras, FILE *stream, Job *job,
                    GError **error);

// With a label for each row of the dataset.
bool labelled_write_labels(const Dataset *dataset, const uint32_t *labels, size_t k, FILE *stream,
                           const Job *job, GError **error);

// For g_free: `name`, or if the table has such a column already, the first free of name_2,
// name_3...
char *labelled_column_name(const Table *table, const char *name);
