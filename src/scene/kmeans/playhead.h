// Time in a k-means run. A playhead runs from 0 to the number of iterations: iteration i (from 0)
// has assigned its rows at i + 0.5, and has moved its centres at i + 1.
#pragma once

#include "method/kmeans/run.h"
#include "scene/scene.h"

#define PLAYHEAD_SEEDED 0.25 // the seeds are there, and no row is assigned yet
#define PHASE_ASSIGNED 0.5

// What a playhead shows. Each amount runs from 0 to 1, in this order.
typedef struct {
    size_t index;
    const Iteration *now;
    const Iteration *before; // NULL in the first iteration

    // Whose figures are given: while the centres jump, still the iteration before.
    const Iteration *told;
    size_t told_number; // from 1

    double phase; // within the iteration

    float shrunk;   // the rows that changed before are back to their size
    float arrived;  // the seeds have appeared, or the centres have jumped
    float assigned; // the rows have their new colours
    float moved;    // the centres have reached their means
    bool last;      // the run has ended, and this is its end
} Moment;

static inline const Run *scene_run(const Scene *scene)
{
    return scene->analysis->fit.state;
}

// The run must have an iteration.
Moment moment_of(const Frame *frame);

// For matrix_clear: where the centres are drawn.
Matrix moment_centres(const Moment *moment);

// Whether the centres are still on their way to where the rows will be assigned to them.
static inline bool moment_is_arriving(const Moment *moment)
{
    return moment->now->arrival != ARRIVAL_MEANS && moment->phase <= PLAYHEAD_SEEDED;
}

// How long an iteration plays. Later ones, and those of a long run, are quicker.
double iteration_seconds(const Run *run, size_t index);
