// Tables whose features have an order: the pixels of a small square image, or the times of a
// series. Both tests look at a sample of the rows.
#pragma once

#include "util/matrix.h"

#include <stdbool.h>

typedef struct {
    size_t side;      // in pixels; 0 if the rows are no images
    double low, high; // of the values
} ImageRows;

// The rows are images if each feature is more like those beside it and below it in a square than
// like those half the square away. A spectrum or a series is smooth one way only, and other tables
// neither way.
ImageRows image_rows_find(Matrix values);

// Whether each of a dozen features or more is much more like the next than like distant ones. That
// needs them all to be in one unit.
bool rows_are_series(Matrix values);
