#include "render/density.h"

#include "render/pixels.h"

#define BACKDROP_WEIGHT 1e-12F // in a cell's colour, so that it never hides a solid point
#define BLUR_SIDE 0.27F        // the share of a cell that goes to each side, along each axis
#define LONE_OPACITY 0.2F      // the least that a point has, however large the crowd
#define OPAQUE_DENSITY 0.6F    // these two are in units of the usual density
#define HALF_SHADE_DENSITY 1.5F
#define NOISY_DENSITY 0.5F // points to a cell; it is added to the usual, lest chance be shaded
#define DEEPEST_SHADE 0.42F
#define FULL_CONTRAST 128.0F // of 255; a colour nearer the backdrop is shaded less

enum { DEPTH_SQUARINGS = 4 }; // a point's weight is (1 - farness / 2), squared so many times

enum {
    BLOCK = 512,     // splats chosen before any is added, so that cache misses overlap
    SHARE_BITS = 12, // a thread's cells come in stretches that share no cache line
    FIELDS = sizeof(DensityCell) / sizeof(float),
    COUNT_BIT = 1 << 24, // in place of a splat's alpha
};

// A cell's first four fields. Each is summed where its byte lies in a Pixel, which spares a shift.
typedef float Sums __attribute__((vector_size(16), aligned(1), may_alias));
typedef int32_t SumMasks __attribute__((vector_size(16)));

ALWAYS_INLINE Floats point_weights(const CloudPlan *plan, Projected points)
{
    Floats weight = 1 - points.farness * 0.5F;
    for (int i = 0; i < DEPTH_SQUARINGS; i++)
        weight *= weight;
    weight = floats_select(points.changed, weight * plan->changed_weight, weight);
    return floats_select((Ints)points.colour < 0, weight, weight * BACKDROP_WEIGHT);
}

static void project_batch(const CloudPlan *shared_plan, const DensityGrid *grid, size_t first,
                          size_t from, size_t to)
{
    // Copies, which the compiler can see that no store changes.
    const CloudPlan plan = *shared_plan;
    const Cloud cloud = *plan.cloud;
    Splats *splats = grid->splats;
    const uint32_t stride = grid->stride;
    float cells_per_pixel = 1 / (float)plan.cell_size;
    for (size_t i = from; i < to; i += FLOAT_LANES) {
        Projected points = project_points(&plan, &cloud, first + i);
        Uints column = floats_truncate((points.x - plan.corner.x) * cells_per_pixel);
        Uints row = floats_truncate((points.y - plan.corner.y) * cells_per_pixel);
        Ints is_in_grid = points.visible & (row < (uint32_t)plan.rows);
        Floats strength = floats_of(points.colour >> 24) * (1 - points.farness * cloud.haze);
        Uints colour = paled(&cloud, points.colour, FULL_SHARE - strength * (FULL_SHARE / 255.0F));
        *(Uints *)(splats->cell + i) = (row * stride + column) | ~(Uints)is_in_grid;
        *(Uints *)(splats->colour + i) = colour | COUNT_BIT;
        *(Floats *)(splats->weight + i) = point_weights(&plan, points);
    }
}

static size_t choose_splats(const uint32_t *cells, uint32_t first, uint32_t end, uint32_t share,
                            uint32_t shares, uint32_t *chosen)
{
    uint32_t *next = chosen;
    for (uint32_t word = first; word < end; word += 64) {
        uint64_t bits = 0;
        for (uint32_t lane = 0; lane < 64 && word + lane < end; lane += FLOAT_LANES) {
            Uints cell = *(const Uints *)(cells + word + lane);
            Ints is_ours = ((cell >> SHARE_BITS & (shares - 1)) == share) & (cell != NO_CELL);
            bits |= (uint64_t)ints_bits(is_ours) << lane;
        }
        next = bits_list(bits, word, next);
    }
    return (size_t)(next - chosen);
}

static void add_batch(const DensityGrid *shared_grid, size_t count, uint32_t share, uint32_t shares)
{
    const DensityGrid grid = *shared_grid;
    const SumMasks masks = {0xFF, 0xFF00, 0xFF0000, COUNT_BIT};
    for (uint32_t first = 0; first < count; first += BLOCK) {
        uint32_t chosen[BLOCK + MAX_LANES];
        size_t chosen_count = choose_splats(grid.splats->cell, first, MIN(first + BLOCK, count),
                                            share, shares, chosen);
        for (size_t i = 0; i < chosen_count; i++) {
            uint32_t splat = chosen[i];
            uint32_t cell = grid.splats->cell[splat];
            Sums colour =
                __builtin_convertvector(masks & (int32_t)grid.splats->colour[splat], Sums);
            *(Sums *)&grid.cells[cell] += colour * grid.splats->weight[splat];
            grid.cells[cell].count++;
            grid.touched[cell / RUN] = true;
        }
    }
}

// Along one axis, in which the next cell is `step` floats on.
ALWAYS_INLINE void blur(const float *values, ptrdiff_t step, int count, float *blurred)
{
    for (int i = 0; i < count; i += FLOAT_LANES)
        *(Floats *)(blurred + i) =
            *(const Floats *)(values + i) * (1 - 2 * BLUR_SIDE) +
            (*(const Floats *)(values + i - step) + *(const Floats *)(values + i + step)) *
                BLUR_SIDE;
}

ALWAYS_INLINE Floats opacity_of(const CloudPlan *plan, Floats count)
{
    const float lone_count = (1 - 2 * BLUR_SIDE) * (1 - 2 * BLUR_SIDE);
    Floats crowd = floats_sqrt(count * (1 / (OPAQUE_DENSITY * plan->usual_density)));
    crowd = (crowd + floats_sqrt(crowd)) * 0.5F; // nearly a logarithm, for long tails
    Floats presence = floats_saturate(count * (1 / lone_count));
    return floats_saturate(presence * (LONE_OPACITY + (1 - LONE_OPACITY) * crowd));
}

ALWAYS_INLINE Floats shade_of(const CloudPlan *plan, Floats count)
{
    Floats crowd = count * (1 / (HALF_SHADE_DENSITY * (plan->usual_density + NOISY_DENSITY)));
    return DEEPEST_SHADE * crowd * crowd / (crowd * crowd + 1);
}

// A colour that has faded into the backdrop is shaded less, or it would stand out again.
ALWAYS_INLINE Uints pixels_of_cells(const CloudPlan *plan, const float *cells)
{
    size_t offsets[FLOAT_LANES];
    for (size_t lane = 0; lane < FLOAT_LANES; lane++)
        offsets[lane] = lane * FIELDS;
    Floats sums[4], later[4];
    floats_load_columns(cells, offsets, sums);
    floats_load_columns(cells + 1, offsets, later);
    Floats count = later[3];

    Floats inverse = 1 / floats_max(sums[3], floats_all(1e-30F));
    Uints colour = {0};
    Floats contrast = {0};
    for (int shift = 0; shift < 24; shift += 8) {
        Floats mean = sums[shift / 8] * inverse * (float)(COUNT_BIT >> shift);
        float backdrop = (float)(pixel_of(plan->cloud->backdrop) >> shift & 255);
        contrast = floats_max(contrast, floats_abs(mean - backdrop));
        colour |= floats_truncate(floats_min(mean + 0.5F, floats_all(255))) << shift;
    }
    Floats shade = shade_of(plan, count) * floats_saturate(contrast * (1 / FULL_CONTRAST));
    colour = pixels_mix(colour, uints_all(plan->shade), floats_truncate(shade * FULL_SHARE + 0.5F));
    Uints alpha = floats_truncate(opacity_of(plan, count) * (255 * plan->density_share) + 0.5F);
    return (colour & ~ALPHA_MASK) | alpha << 24;
}

ALWAYS_INLINE void shade_run(const CloudPlan *plan, const DensityGrid *grid, ptrdiff_t cell)
{
    float columns[(RUN + 2) * FIELDS + MAX_LANES], blurred[RUN * FIELDS];
    blur((const float *)(grid->cells + cell - 1), (ptrdiff_t)grid->stride * FIELDS,
         (RUN + 2) * FIELDS, columns);
    blur(columns + FIELDS, FIELDS, RUN * FIELDS, blurred);
    for (ptrdiff_t i = 0; i < RUN; i += FLOAT_LANES)
        *(Uints *)(grid->pixels + cell + i) = pixels_of_cells(plan, blurred + i * FIELDS);
}

static void shade_row(const CloudPlan *shared_plan, const DensityGrid *grid, int row)
{
    const CloudPlan plan = *shared_plan;
    ptrdiff_t runs = grid->stride / RUN;
    for (ptrdiff_t run = row * runs; run < (row + 1) * runs; run++) {
        uint8_t is_near = 0;
        for (ptrdiff_t at = run - 1; at <= run + 1; at++)
            is_near |= grid->touched[at - runs] | grid->touched[at] | grid->touched[at + runs];
        if (is_near)
            shade_run(&plan, grid, run * RUN);
        else
            memset(grid->pixels + run * RUN, 0, RUN * sizeof(Pixel));
    }
}

const DensityKernels SIMD_NAME(density_kernels) = {project_batch, add_batch, shade_row};
