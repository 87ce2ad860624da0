#include "render/cloud_marks_kernel.h"

#include "render/pixels.h"

#include <string.h>

enum { BLOCK = 256 }; // points projected before any is stored, so that cache misses overlap

typedef struct {
    Floats x, y;
    Uints rank, colour;
    Ints visible;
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

ALWAYS_INLINE Projected project_points(const CloudPlan *plan, const Cloud *cloud, size_t first)
{
    Floats x = *(const Floats *)(cloud->x + first);
    Floats y = *(const Floats *)(cloud->y + first);
    Floats z = *(const Floats *)(cloud->z + first);
    Floats shrink = 1 / transform(cloud->projection.divisor, x, y, z);
    Floats farness = floats_saturate(transform(cloud->projection.depth, x, y, z) * 0.5F + 0.5F);
    Projected points = {.x = transform(cloud->projection.across, x, y, z) * shrink,
                        .y = transform(cloud->projection.down, x, y, z) * shrink};

    Uints before = load_indices(cloud->before.index, first, cloud->count);
    Uints after = load_indices(cloud->after.index, first, cloud->count);
    Uints colour = pixels_mix(palette_colours(plan->before, cloud->before.palette_size, before),
                              palette_colours(plan->after, cloud->after.palette_size, after),
                              uints_all((uint32_t)(cloud->blend * FULL_SHARE + 0.5F)));
    Uints backdrop = (pixel_of(cloud->backdrop) & ~ALPHA_MASK) | (colour & ALPHA_MASK);
    Uints lot = ((uint32_t)first + (Uints)lane_numbers()) * LOT_FACTOR;
    Floats speck = __builtin_convertvector((Ints)(lot >> 8 & 255), Floats);
    Floats paleness =
        farness * (cloud->haze * FULL_SHARE) + speck * (cloud->grain * FULL_SHARE / 256);
    points.colour = pixels_mix(colour, backdrop, floats_truncate(paleness + 0.5F));
    points.rank = (colour >> 8 & RANK_SOLID) | ((Uints)(before != after) & plan->rank_if_changed) |
                  floats_truncate((1 - farness) * (float)RANK_NEAREST) << RANK_NEARNESS_SHIFT |
                  lot >> (32 - RANK_LOT_BITS) << 1;

    Floats across = points.x - plan->corner.x;
    Floats down = points.y - plan->corner.y;
    points.visible = (floats_min(shrink, floats_min(across, down)) > 0) &
                     (across < (float)(plan->columns * plan->cell_size)) &
                     (down < (float)(plan->rows * plan->cell_size)) & (colour > ~ALPHA_MASK) &
                     (lane_numbers() < (int32_t)MIN(cloud->count - first, FLOAT_LANES));
    return points;
}

static size_t list_points(const CloudPlan *plan, Mark *marks)
{
    size_t count = 0;
    for (size_t first = 0; first < plan->cloud->count; first += FLOAT_LANES) {
        Projected points = project_points(plan, plan->cloud, first);
        for (uint32_t lanes = ints_bits(points.visible); lanes; lanes &= lanes - 1) {
            int lane = __builtin_ctz(lanes);
            marks[count++] =
                (Mark){{points.x[lane], points.y[lane]}, points.rank[lane], points.colour[lane]};
        }
    }
    return count;
}

typedef struct {
    uint32_t cell[BLOCK], key[BLOCK];
    Pixel colour[BLOCK];
} Claims;

// Returns how many claims it made. One that is not visible goes to a spare cell.
ALWAYS_INLINE size_t claim_cells(const CloudPlan *plan, const Cloud *cloud, size_t first,
                                 size_t end, Claims *claims)
{
    float steps_per_pixel = (float)CELL_STEPS / (float)plan->cell_size;
    Ints spare = plan->columns * plan->rows + lane_numbers();
    size_t count = 0;
    for (; first < end; first += FLOAT_LANES) {
        Projected points = project_points(plan, cloud, first);
        Uints across = floats_truncate((points.x - plan->corner.x) * steps_per_pixel);
        Uints down = floats_truncate((points.y - plan->corner.y) * steps_per_pixel);
        Uints cell = down / CELL_STEPS * (uint32_t)plan->columns + across / CELL_STEPS;
        *(Ints *)(claims->cell + count) =
            ints_select(points.visible & (cell < (Uints)spare), (Ints)cell, spare);
        *(Uints *)(claims->key + count) =
            (points.rank * CELL_STEPS + down % CELL_STEPS) * CELL_STEPS + across % CELL_STEPS;
        *(Uints *)(claims->colour + count) = points.colour;
        count += ints_bits(points.visible) ? FLOAT_LANES : 0;
    }
    return count;
}

static void thin_points(const CloudPlan *shared_plan, size_t first, size_t end, uint64_t *cells)
{
    // Copies, which the compiler can see that no store changes.
    const CloudPlan plan = *shared_plan;
    const Cloud cloud = *plan.cloud;
    Claims claims;
    for (; first < end; first += BLOCK) {
        size_t count = claim_cells(&plan, &cloud, first, MIN(first + BLOCK, end), &claims);
        uint64_t bids[BLOCK];
        for (size_t i = 0; i < count; i++)
            bids[i] = (uint64_t)claims.key[i] << 32 | claims.colour[i];
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            cells[claims.cell[i]] = MAX(cells[claims.cell[i]], bids[i]);
    }
}

static size_t list_cells(const CloudPlan *plan, const MarkGrid *grid, int row, Mark *marks)
{
    float step = (float)plan->cell_size / CELL_STEPS;
    Point corner = {plan->corner.x + step / 2, plan->corner.y + step / 2};
    size_t count = 0;
    for (int first = 0; first < plan->columns; first += BLOCK) {
        int width = MIN(plan->columns - first, BLOCK);
        const uint64_t *cells = grid->cells + (size_t)row * plan->columns + first;
        uint64_t best[BLOCK] = {0};
        for (size_t layer = 0; layer < grid->layers; layer++, cells += grid->layer_size)
            for (int i = 0; i < width; i++)
                best[i] = MAX(best[i], cells[i]);

        // Without a branch, which a half-filled grid would make unpredictable.
        uint8_t filled[BLOCK];
        int filled_count = 0;
        for (int i = 0; i < width; i++) {
            filled[filled_count] = (uint8_t)i;
            filled_count += best[i] != 0;
        }
        for (int i = 0; i < filled_count; i++) {
            uint32_t key = best[filled[i]] >> 32;
            int across = (first + filled[i]) * CELL_STEPS + (int)(key % CELL_STEPS);
            int down = row * CELL_STEPS + (int)(key / CELL_STEPS % CELL_STEPS);
            Point middle = {corner.x + (float)across * step, corner.y + (float)down * step};
            marks[count++] = (Mark){middle, key / CELL_STEPS / CELL_STEPS, (Pixel)best[filled[i]]};
        }
    }
    return count;
}

const MarkKernels SIMD_NAME(mark_kernels) = {list_points, thin_points, list_cells};
