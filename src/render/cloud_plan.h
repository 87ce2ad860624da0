// How a cloud is to be shown, for any back end. A modest one is an x for each point
// (render/cloud_marks.h), and a crowd is its density (render/density.h). Between the two, one fades
// as the other grows. What counts is the points in sight, so zooming in brings the x's back.
#pragma once

#include "render/figure.h"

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
