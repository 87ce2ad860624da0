// Features that are 1 where a text column has some value, and 0 where it has another.
#pragma once

#include "table/table.h"

// Adds a FeatureSpec for each value of the column, or only one for True and False.
void indicators_list(const Categories *categories, const char *key, GArray *specs);

// A table that extends `base` by a feature for each spec that has a category. `columns` holds each
// spec's place in `base`. Adds a notice for each column that has values which no spec stands for.
Table *indicators_add(Table *base, const FeatureSpec *specs, const size_t *columns, size_t count,
                      GPtrArray *notices, GError **error);
