// Telling rows apart. Values too near zero for their differences to be squared count as zero, so
// two distinct rows are always at a distance.
#pragma once

#include "util/job.h"
#include "util/matrix.h"

#include <stdint.h>

// A set of points, which it borrows.
typedef struct {
    const double **slots;
    size_t mask;
    size_t dimensions;
    size_t count;
} PointSet;

void point_set_init(PointSet *set, size_t capacity, size_t dimensions);
void point_set_clear(PointSet *set);

// False if an equal point is there already.
bool point_set_add(PointSet *set, const double *point);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PointSet, point_set_clear)

// The number of distinct rows, or `enough` as soon as that many are found.
size_t distinct_rows(Matrix points, size_t enough, const Job *job);

// Numbers the sets of equal rows as they first appear, and returns how many there are. Gives each
// row its set, and each set its first row; both arrays have room for every row.
size_t equal_rows_find(Matrix points, uint32_t *set_of, uint32_t *first_rows);
