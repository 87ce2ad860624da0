// Orders points so that those near one another in the list are near in space.
#pragma once

#include "util/matrix.h"

#include <stdint.h>

// Reorders `rows` (of `points`) into a k-d tree, whose cells are the runs of `cell` rows, and the
// aligned runs of 2, 4, 8 ... times as many.
void kd_order_sort(Matrix points, uint32_t *rows, size_t count, size_t cell);

// A point amid most of the rows, whatever the outliers: each column's median in a sample.
void kd_order_middle(Matrix points, const uint32_t *rows, size_t count, double *middle);
