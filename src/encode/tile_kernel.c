#include "encode/tile_kernel.h"

#include "util/vector.h"

static bool differ(TileView a, TileView b)
{
    Uints bits = {0};
    for (size_t y = 0; y < TILE; y++)
        for (size_t x = 0; x < TILE; x += FLOAT_LANES)
            bits |= *(const Uints *)(a.pixels + y * a.stride + x) ^
                    *(const Uints *)(b.pixels + y * b.stride + x);
    return ints_bits(bits != 0) != 0;
}

const TileKernels SIMD_NAME(tile_kernels) = {differ};
