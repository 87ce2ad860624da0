// A sweep as a picture: the elbow and silhouette curves, beside a small plot of each k.
#pragma once

#include "method/sweep/sweep.h"
#include "scene/lens.h"

typedef struct {
    const Plot *plot;
    const Sweep *sweep;
    uint64_t *label_ids; // from sweep_label_ids
    Camera camera;
    size_t hovered_k; // 0 for none
} SweepShot;

// An id for each entry's labels. The caller frees them.
uint64_t *sweep_label_ids(const Sweep *sweep);

// The sweep and the plot must outlive what is drawn.
void sweep_shot_draw(const Stage *stage, const SweepShot *shot, Rect area);

// The entry whose small plot is at `point`, or NULL.
const SweepEntry *sweep_shot_pick(const Stage *stage, const SweepShot *shot, Rect area,
                                  Point point);
