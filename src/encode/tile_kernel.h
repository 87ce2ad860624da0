// Comparing the squares that a JPEG is cut into.
#pragma once

#include "util/simd.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TILE = 16 };

// Where a tile's pixels are.
typedef struct {
    const uint32_t *pixels;
    size_t stride;
} TileView;

typedef struct {
    bool (*differ)(TileView a, TileView b);
} TileKernels;

SIMD_DECLARE(TileKernels, tile_kernels);
