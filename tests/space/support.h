// Spaces made from numbers in memory.
#pragma once

#include "space/space.h"

#define STANDARD ((SpaceOptions){.scale = SCALE_Z, .kind = SPACE_PCA, .ddof = 1})
#define STANDARD_FULL ((SpaceOptions){.scale = SCALE_Z, .kind = SPACE_FULL, .ddof = 1})
#define UNSCALED ((SpaceOptions){.scale = SCALE_NONE, .kind = SPACE_PCA, .ddof = 1})
#define RAW ((SpaceOptions){.scale = SCALE_NONE, .kind = SPACE_FULL, .ddof = 1})

// Seeded values from -1 to 1.
Matrix noise_new(size_t rows, size_t columns);

Dataset *dataset_of(Matrix values);

// With a view. It must succeed.
Space *space_of(Matrix values, SpaceOptions options);
