// Seeded random rows, in shapes that try a neighbour search.
#pragma once

#include "util/matrix.h"

typedef enum { UNIFORM, CLUMPS, HEAVY_TAILS, SORTED, CODED, LATTICE, SPECKS } Shape;

Matrix random_points(Shape shape, size_t rows, size_t columns);
