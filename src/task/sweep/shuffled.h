// What a method makes of rows that are known to have no clusters.
#pragma once

#include "method/method.h"

// Whether a silhouette with k clusters is clearly above what the recipe's method reaches once each
// feature's values are shuffled among the rows. That keeps each feature's values, but not how they
// go together. It is also true where this is not tried: with many features or many clusters.
bool beats_shuffled_rows(double silhouette, size_t k, const Space *space, const Recipe *recipe,
                         Job *job);
