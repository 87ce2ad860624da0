// How a cloud is shown, by any back end. A modest one is an x for each point, and a crowd is its
// density (render/density.h). Between the two, one fades as the other grows. What counts is the
// points in sight, so zooming in brings the x's back.
#pragma once

#include "render/figure.h"
#include "util/simd.h"

enum {
    MODEST_COUNT = 10000,           // up to this many points in sight, there are only x's
    DENSE_COUNT = 4 * MODEST_COUNT, // and from this many, only their density
    MOST_CELLS = 2200000,           // about; cells grow so that a grid has no more
};

typedef struct {
    const Cloud *cloud;
    PixelBox clip;
    Pixel *before, *after; // the palettes
    CrossShape shapes[2];  // of a point that has not changed, and of one that has
    bool can_change;
    float swell;

    float density_share;  // 0 for only x's, and 1 for only density
    float usual_density;  // the points to a cell around a typical point
    float changed_weight; // of a changed point in its cell's colour
    Pixel shade;          // what the densest parts tend to: the opposite of the backdrop

    // A grid of cells about a stroke wide, over the clip and a margin of at least one cell. Points
    // outside it cannot be seen.
    Point corner;
    int cell_size, columns, rows;
} CloudPlan;

CloudPlan cloud_plan(const Item *item);
void cloud_plan_clear(CloudPlan *plan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CloudPlan, cloud_plan_clear)

// From a cloud to the x's to paint, in order from back to front.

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

// It starts as zeros, and keeps its memory from one use to the next.
typedef struct {
    Mark *marks, *spare;
    size_t count, capacity;
} MarkList;

void mark_list_clear(MarkList *list);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MarkList, mark_list_clear)

// Lists every point in sight, or none if the plan is for density alone.
void marks_from_points(MarkList *list, const CloudPlan *plan);

static inline Figure figure_of_mark(const CloudPlan *plan, Mark mark)
{
    Cross cross = {mark.middle, plan->shapes[mark.rank & RANK_CHANGED]};
    PixelBox box = box_around(plan->clip, mark.middle, mark.middle, cross_reach(cross.shape));
    return (Figure){box, FIGURE_CROSS, mark.colour, .cross = cross};
}

typedef struct {
    // Those in sight from `first`, a multiple of MAX_LANES, up to `end`. Returns how many.
    size_t (*list_points)(const CloudPlan *plan, size_t first, size_t end, Mark *marks);
} MarkKernels;

SIMD_DECLARE(MarkKernels, mark_kernels);
