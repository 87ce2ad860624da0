// The part of a table that is clustered: the chosen features, and the rows that have them all.
#pragma once

#include "table/table.h"

typedef enum { MISSING_DROP, MISSING_MEAN } MissingRule;

typedef struct {
    const char *features; // numbers from 1, ranges and names, with commas; NULL or "all" for all
    MissingRule missing;
} DatasetOptions;

// Immutable and reference-counted.
typedef struct {
    Table *table;
    Matrix values;    // finite, at least 1 x 1; the table's own memory when nothing is left out
    size_t *features; // each column's place among the table's features
    bool all_features;
    uint32_t *table_rows; // each row's place in the table; NULL when none is left out
    int32_t *classes;     // as in the table, for these rows
    size_t dropped_rows;
    size_t filled_cells;
    GPtrArray *notices; // a line of text for what was left out or filled
} Dataset;

Dataset *dataset_new(Table *table, const DatasetOptions *options, GError **error);
Dataset *dataset_ref(Dataset *dataset);
void dataset_unref(Dataset *dataset);

static inline size_t dataset_table_row(const Dataset *dataset, size_t row)
{
    return dataset->table_rows ? dataset->table_rows[row] : row;
}

static inline const char *dataset_feature_name(const Dataset *dataset, size_t column)
{
    return dataset->table->feature_names[dataset->features[column]];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dataset, dataset_unref)
