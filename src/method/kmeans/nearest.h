// The assignment step of k-means, as the textbook has it.
//
// A run does not call this for every row: bounds.c skips the rows that cannot have changed cluster,
// and float_filter.c measures the rest in vectors. Tests hold both to the answers given here.
#pragma once

#include "util/matrix.h"

#include <stdint.h>

// On a tie, the one with the lowest number.
static inline uint32_t nearest_centre(const double *point, Matrix centres)
{
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t cluster = 0; cluster < centres.rows; cluster++) {
        double distance = squared_distance(point, matrix_row(centres, cluster), centres.columns);
        if (distance < least) {
            least = distance;
            nearest = cluster;
        }
    }
    return nearest;
}
