// Vectors of pixels, for kernels.
#pragma once

#include "render/cloud.h"
#include "util/vector.h"

#include <string.h>

typedef uint16_t Channels VECTOR;

enum { FULL_SHARE = 256 };

// Every channel goes `share` / FULL_SHARE of the way from `from` to `to`.
static inline Uints pixels_mix(Uints from, Uints to, Uints share)
{
    Channels given = (Channels)(share | share << 16);
    Channels kept = FULL_SHARE - given;
    Channels even = ((Channels)from & 255) * kept + ((Channels)to & 255) * given + 128;
    Channels odd = ((Channels)from >> 8) * kept + ((Channels)to >> 8) * given + 128;
    return (Uints)(even >> 8 | (odd & 0xFF00));
}

static inline Uints uints_all(uint32_t value)
{
    return value + (Uints){0};
}

static inline Ints lane_numbers(void)
{
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const Ints *)numbers;
}

// NaN gives 0.
static inline Floats floats_saturate(Floats value)
{
    return floats_min(floats_max(value, floats_all(0)), floats_all(1));
}

static inline Uints floats_truncate(Floats value)
{
    return (Uints) __builtin_convertvector(value, Ints);
}

// Of values below 2^31.
static inline Floats floats_of(Uints value)
{
    return __builtin_convertvector((Ints)value, Floats);
}

static inline Floats floats_abs(Floats value)
{
    return (Floats)((Ints)value & INT32_MAX);
}

// A vector of a cloud's points, projected and coloured. For kernels.

typedef struct {
    Floats x, y;    // in the picture
    Floats farness; // from 0 to 1
    Uints colour;   // before any haze
    Ints changed, visible;
} Projected;

ALWAYS_INLINE Floats transform(const float row[4], Floats x, Floats y, Floats z)
{
    return row[0] * x + row[1] * y + row[2] * z + row[3];
}

// Unlike the positions, the indices have nothing spare at their end.
ALWAYS_INLINE Uints load_indices(const uint32_t *index, size_t first, size_t count)
{
    if (!index)
        return uints_all(0);
    if (first + FLOAT_LANES <= count)
        return *(const Uints *)(index + first);
    uint32_t last[FLOAT_LANES] = {0};
    memcpy(last, index + first, (count - first) * sizeof *index);
    return *(const Uints *)last;
}

ALWAYS_INLINE Uints palette_colours(const Pixel *palette, uint32_t size, Uints index)
{
    return uints_look_up(palette, size, index & (Uints)(index < size));
}

// Outside a change of colour, one palette is enough.
ALWAYS_INLINE Uints blended_colours(const CloudPlan *plan, const Cloud *cloud, Uints before,
                                    Uints after)
{
    Uints colour = palette_colours(plan->after, cloud->after.palette_size, after);
    if (cloud->blend == 1)
        return colour;
    return pixels_mix(palette_colours(plan->before, cloud->before.palette_size, before), colour,
                      uints_all((uint32_t)(cloud->blend * FULL_SHARE + 0.5F)));
}

ALWAYS_INLINE Projected project_points(const CloudPlan *plan, const Cloud *cloud, size_t first)
{
    Floats x = *(const Floats *)(cloud->x + first);
    Floats y = *(const Floats *)(cloud->y + first);
    Floats z = *(const Floats *)(cloud->z + first);
    Floats shrink = 1 / transform(cloud->projection.divisor, x, y, z);
    Uints before = load_indices(cloud->before.index, first, cloud->count);
    Uints after = load_indices(cloud->after.index, first, cloud->count);
    Projected points = {
        .x = transform(cloud->projection.across, x, y, z) * shrink,
        .y = transform(cloud->projection.down, x, y, z) * shrink,
        .farness = floats_saturate(transform(cloud->projection.depth, x, y, z) * 0.5F + 0.5F),
        .colour = blended_colours(plan, cloud, before, after),
        .changed = before != after,
    };
    Floats across = points.x - plan->corner.x;
    Floats down = points.y - plan->corner.y;
    points.visible = (floats_min(shrink, floats_min(across, down)) > 0) &
                     (across < (float)(plan->columns * plan->cell_size)) &
                     (down < (float)(plan->rows * plan->cell_size)) &
                     (points.colour > ~ALPHA_MASK) &
                     (lane_numbers() < (int32_t)MIN(cloud->count - first, FLOAT_LANES));
    return points;
}

// `paleness` / FULL_SHARE of the way to the backdrop, and as opaque as before.
ALWAYS_INLINE Uints paled(const Cloud *cloud, Uints colour, Floats paleness)
{
    Uints backdrop = (pixel_of(cloud->backdrop) & ~ALPHA_MASK) | (colour & ALPHA_MASK);
    return pixels_mix(colour, backdrop, floats_truncate(paleness + 0.5F));
}
