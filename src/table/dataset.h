// The part of a table that is clustered: the chosen features, and the chosen rows that have them.
#pragma once

#include "table/table.h"

typedef enum { MISSING_DROP, MISSING_MEAN, MISSING_ZERO } MissingRule;

typedef struct {
    // With commas: numbers from 1, ranges, names, patterns with *, "all", and any of those after a
    // minus. NULL is "all", except that a matrix of distances is refused.
    const char *features;
    MissingRule missing; // a row with no values is left out under every rule
    const char *rows;    // written like `features`; NULL for the table's usual rows
} DatasetOptions;

// Immutable and reference-counted.
typedef struct {
    Table *table;       // the one given, or one that extends it with 0/1 features
    Matrix values;      // finite, at least 1 x 1; the table's own memory when nothing is left out
    size_t *features;   // each column's place among the table's features
    FeatureSpec *specs; // of each column; see dataset_describe
    bool all_features;
    uint32_t *table_rows; // each row's place in the table; NULL when none is left out
    int32_t *classes;     // as in the table, for these rows
    size_t dropped_rows;  // for gaps, or by the list of rows
    size_t filled_cells;
    bool gaps_are_zeros; // and so were measured, where other fills are guesses
    GPtrArray *notices;  // a line of text for what was left out or filled
} Dataset;

Dataset *dataset_new(Table *table, const DatasetOptions *options, GError **error);

// For g_free: the dataset's specs, each with its `reach`, and its mean for a `fill`.
FeatureSpec *dataset_describe(const Dataset *dataset);

// Adds `spec` for each value of a text column, or only once for True and False.
void indicators_list(const Categories *categories, FeatureSpec spec, GArray *specs);

// A table that extends `base` by a feature for each spec that has a category. Adds a notice for
// each column that has values which no spec stands for.
Table *indicators_add(Table *base, const FeatureSpec *specs, size_t count, GPtrArray *notices,
                      GError **error);

// Exactly these features, in this order, from a table that was read with them as `wanted`. A row
// with a missing value is left out, or under MISSING_MEAN takes each `fill`. A category that no
// feature stands for gives zeros, and a notice. The dataset borrows the features' text.
Dataset *dataset_matching(Table *table, const FeatureSpec *features, size_t count,
                          MissingRule missing, GError **error);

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
