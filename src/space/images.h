// Tables whose rows are small square images, as those of handwritten digits are.
#pragma once

#include "table/dataset.h"

typedef struct {
    size_t side;      // in pixels; 0 if the rows are no images
    double low, high; // of the values
} ImageRows;

// The rows are images if each feature is more like those beside it and below it in a square than
// like those half the square away. A spectrum or a series is smooth one way only, and other tables
// neither way. It looks at a sample of the rows.
ImageRows image_rows_find(const Dataset *dataset);
