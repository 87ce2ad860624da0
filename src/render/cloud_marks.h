// From a cloud to the x's to paint, in order from back to front.
//
// A modest cloud gives a mark for each point. A dense one is first thinned on a grid whose cells
// are about a stroke wide: every point is projected, and each cell keeps its foremost. So painting
// costs no more than the picture's area, however many points there are.
#pragma once

#include "render/figure.h"

enum {
    MAX_LANES = 16,      // what kernels use has this many spare entries, for a vector to overhang
    DENSE_COUNT = 20000, // clouds with more points than this are thinned
    CELL_STEPS = 16,     // a point keeps its place in its cell to this many steps each way
};

// A higher rank is painted later. Its fields are these, from the top.
enum {
    RANK_BITS = 24,
    RANK_SOLID = 1 << 23,  // not a backdrop
    RANK_RAISED = 1 << 22, // changed, and swollen
    RANK_NEARNESS_SHIFT = 10,
    RANK_NEAREST = 4095,
    RANK_LOT_BITS = 9, // a hash of the row's number, so that equal depths favour no cluster
    RANK_CHANGED = 1,
    LOT_FACTOR = 0x61C88647, // the golden ratio, which spreads any run of numbers evenly
};

typedef struct {
    Point middle;
    uint32_t rank;
    Pixel colour;
} Mark;

// What follows from a cloud item, for any back end.
typedef struct {
    const Cloud *cloud;
    PixelBox clip;
    Pixel *before, *after; // the palettes
    CrossShape shapes[2];  // by RANK_CHANGED
    int reach;             // of the larger shape, in pixels
    uint32_t rank_if_changed;
    bool dense;

    // The grid covers the clip and a margin of `reach`. Points outside it cannot be seen.
    Point corner;
    int cell_size, columns, rows;
} CloudPlan;

CloudPlan cloud_plan(const Item *item);
void cloud_plan_clear(CloudPlan *plan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CloudPlan, cloud_plan_clear)

// These two start as zeros, and keep their memory from one use to the next.
typedef struct {
    Mark *marks, *spare;
    size_t count, capacity;
} MarkList;

typedef struct {
    uint64_t *cells; // rank, place in the cell and colour, from the top; 0 if empty
    size_t capacity;
    size_t layers, layer_size; // each thread fills a layer of its own
} MarkGrid;

void mark_list_clear(MarkList *list);
void mark_grid_clear(MarkGrid *grid);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MarkList, mark_list_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MarkGrid, mark_grid_clear)

// Lists every point within the grid's area.
void marks_from_points(MarkList *list, const CloudPlan *plan);

// Uses all threads, unless called inside a parallel region.
void mark_grid_fill(MarkGrid *grid, const CloudPlan *plan);

// Lists the kept points that can touch the picture's rows from `top` up to `bottom`.
void marks_from_grid(MarkList *list, const CloudPlan *plan, const MarkGrid *grid, int top,
                     int bottom);

static inline Figure figure_of_mark(const CloudPlan *plan, Mark mark, PixelBox clip)
{
    Cross cross = {mark.middle, plan->shapes[mark.rank & RANK_CHANGED]};
    return figure_of_cross(cross, mark.colour, clip);
}
