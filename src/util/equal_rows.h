#pragma once

#include "util/matrix.h"

#include <stdint.h>

// Numbers the sets of equal rows as they first appear, and returns how many there are. Gives each
// row its set, and each set its first row; both arrays have room for every row.
size_t equal_rows_find(Matrix points, uint32_t *set_of, uint32_t *first_rows);
