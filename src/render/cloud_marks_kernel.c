#include "render/cloud.h"

#include "render/pixels.h"

ALWAYS_INLINE Uints mark_colours(const CloudPlan *plan, Projected points, Uints lot)
{
    const Cloud *cloud = plan->cloud;
    Floats speck = floats_of(lot >> 8 & 255);
    Uints colour = paled(cloud, points.colour,
                         points.farness * (cloud->haze * FULL_SHARE) +
                             speck * (cloud->grain * FULL_SHARE / 256));
    // Squared, since even very faint x's add up in a heap.
    float opacity = (1 - plan->density_share) * (1 - plan->density_share);
    Uints alpha = floats_truncate(floats_of(colour >> 24) * opacity + 0.5F);
    return (colour & ~ALPHA_MASK) | alpha << 24;
}

ALWAYS_INLINE Uints mark_ranks(const CloudPlan *plan, Projected points, Uints lot)
{
    uint32_t if_changed =
        (plan->can_change ? RANK_CHANGED : 0) | (plan->swell > 1 ? RANK_RAISED : 0);
    return (points.colour >> 8 & RANK_SOLID) | ((Uints)points.changed & if_changed) |
           floats_truncate((1 - points.farness) * (float)RANK_NEAREST) << RANK_NEARNESS_SHIFT |
           lot >> (32 - RANK_LOT_BITS) << 1;
}

static size_t list_points(const CloudPlan *plan, size_t first, size_t end, Mark *marks)
{
    size_t count = 0;
    for (; first < end; first += FLOAT_LANES) {
        Projected points = project_points(plan, plan->cloud, first);
        Uints lot = ((uint32_t)first + (Uints)lane_numbers()) * LOT_FACTOR;
        Uints rank = mark_ranks(plan, points, lot);
        Uints colour = mark_colours(plan, points, lot);
        for (uint32_t lanes = ints_bits(points.visible); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            marks[count++] = (Mark){{points.x[lane], points.y[lane]}, rank[lane], colour[lane]};
        }
    }
    return count;
}

const MarkKernels SIMD_NAME(mark_kernels) = {list_points};
