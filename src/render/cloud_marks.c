#include "render/cloud_marks.h"

#include "render/cloud_marks_kernel.h"
#include "render/scratch.h"

#include <math.h>
#include <omp.h>
#include <stdatomic.h>
#include <string.h>

enum {
    POINTS_PER_TASK = 1 << 15,
    POINTS_PER_LAYER = 1 << 18, // fewer would not repay the clearing and merging of a layer
    MAX_LAYERS = 8,
    DIGIT_BITS = 8,
    DIGITS = RANK_BITS / DIGIT_BITS,
    RADIX = 1 << DIGIT_BITS,
};

static Pixel *palette_pixels(const CloudColours *colours)
{
    Pixel *pixels = g_new0(Pixel, colours->palette_size + MAX_LANES);
    for (size_t i = 0; i < colours->palette_size; i++)
        pixels[i] = pixel_of(colours->palette[i]);
    return pixels;
}

CloudPlan cloud_plan(const Item *item)
{
    const Cloud *cloud = item->cloud;
    bool can_change = cloud->before.index && cloud->after.index;
    float swell = can_change ? cloud->swell : 1;
    CloudPlan plan = {
        .cloud = cloud,
        .clip = item->clip,
        .before = palette_pixels(&cloud->before),
        .after = palette_pixels(&cloud->after),
        .shapes = {{cloud->radius, nib_of_width(cloud->stroke)},
                   {cloud->radius * swell, nib_of_width(cloud->stroke * swell)}},
        .rank_if_changed = (can_change ? RANK_CHANGED : 0) | (swell > 1 ? RANK_RAISED : 0),
        .dense = cloud->count > DENSE_COUNT,
        .cell_size = MAX((int)cloud->stroke, 1),
    };
    plan.reach = (int)ceilf(cross_reach(plan.shapes[swell > 1]));

    // Cells keep their places while the swell, and so the margin, changes.
    int margin = (plan.reach + plan.cell_size - 1) / plan.cell_size;
    plan.corner = (Point){(float)(plan.clip.left - margin * plan.cell_size),
                          (float)(plan.clip.top - margin * plan.cell_size)};
    plan.columns = (plan.clip.right - plan.clip.left - 1) / plan.cell_size + 1 + 2 * margin;
    plan.rows = (plan.clip.bottom - plan.clip.top - 1) / plan.cell_size + 1 + 2 * margin;
    return plan;
}

void cloud_plan_clear(CloudPlan *plan)
{
    g_free(plan->before);
    g_free(plan->after);
}

void mark_list_clear(MarkList *list)
{
    g_free(list->marks);
    g_free(list->spare);
}

void mark_grid_clear(MarkGrid *grid)
{
    memory_free(grid->cells);
}

static void mark_list_reserve(MarkList *list, size_t capacity)
{
    if (capacity <= list->capacity)
        return;
    mark_list_clear(list);
    *list = (MarkList){g_new(Mark, capacity), g_new(Mark, capacity), 0, capacity};
}

// A stable radix sort by rank.
static void mark_list_sort(MarkList *list)
{
    size_t count = list->count;
    uint32_t starts[DIGITS][RADIX] = {0};
    for (size_t i = 0; i < count; i++)
        for (int digit = 0; digit < DIGITS; digit++)
            starts[digit][(list->marks[i].rank >> digit * DIGIT_BITS) % RADIX]++;

    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *start = starts[digit];
        for (uint32_t value = 0, total = 0; value < RADIX; value++) {
            total += start[value];
            start[value] = total - start[value];
        }
        Mark *from = list->marks;
        Mark *to = list->spare;
        for (size_t i = 0; i < count; i++)
            to[start[(from[i].rank >> digit * DIGIT_BITS) % RADIX]++] = from[i];
        list->marks = to;
        list->spare = from;
    }
}

void marks_from_points(MarkList *list, const CloudPlan *plan)
{
    mark_list_reserve(list, plan->cloud->count);
    list->count = SIMD_PICK(mark_kernels)->list_points(plan, list->marks);
    mark_list_sort(list);
}

void mark_grid_fill(MarkGrid *grid, const CloudPlan *plan)
{
    size_t count = plan->cloud->count;
    size_t threads = omp_in_parallel() ? 1 : MIN(omp_get_max_threads(), MAX_LAYERS);
    grid->layer_size = (size_t)plan->columns * plan->rows + MAX_LANES;
    grid->layers = CLAMP(count / POINTS_PER_LAYER, 1, threads);
    grid->cells = scratch_reserve(grid->cells, &grid->capacity, grid->layers * grid->layer_size,
                                  sizeof *grid->cells);

    const MarkKernels *kernels = SIMD_PICK(mark_kernels);
    atomic_size_t next = 0;
#pragma omp parallel for num_threads(threads) if (grid->layers > 1)
    for (size_t layer = 0; layer < grid->layers; layer++) {
        uint64_t *cells = grid->cells + layer * grid->layer_size;
        memset(cells, 0, grid->layer_size * sizeof *cells);
        for (size_t first = 0; (first = atomic_fetch_add(&next, POINTS_PER_TASK)) < count;)
            kernels->thin_points(plan, first, MIN(first + POINTS_PER_TASK, count), cells);
    }
}

void marks_from_grid(MarkList *list, const CloudPlan *plan, const MarkGrid *grid, int top,
                     int bottom)
{
    int first_row = (top - plan->reach - (int)plan->corner.y) / plan->cell_size;
    int end_row = (bottom + plan->reach - 1 - (int)plan->corner.y) / plan->cell_size + 1;
    mark_list_reserve(list, (size_t)(end_row - first_row) * plan->columns);
    list->count = 0;
    const MarkKernels *kernels = SIMD_PICK(mark_kernels);
    for (int row = first_row; row < end_row; row++)
        list->count += kernels->list_cells(plan, grid, row, list->marks + list->count);
    mark_list_sort(list);
}
