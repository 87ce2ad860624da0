// Spaces made from numbers in memory.
#pragma once

#include "space/space.h"

#define STANDARD ((SpaceOptions){SCALE_Z, SPACE_PCA, 1})
#define STANDARD_FULL ((SpaceOptions){SCALE_Z, SPACE_FULL, 1})
#define UNSCALED ((SpaceOptions){SCALE_NONE, SPACE_PCA, 1})
#define RAW ((SpaceOptions){SCALE_NONE, SPACE_FULL, 1})

// Seeded values from -1 to 1.
Matrix noise_new(size_t rows, size_t columns);

Dataset *dataset_of(Matrix values);

// With a view. It must succeed.
Space *space_of(Matrix values, SpaceOptions options);
