// From a cloud to the x's to paint, in order from back to front.
#pragma once

#include "render/cloud_plan.h"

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
    return figure_of_cross(cross, mark.colour, plan->clip);
}
