// An analysis and its scene, worked out on another thread so that the window never waits.
#pragma once

#include "scene/scene.h"

// Reference-counted.
typedef struct {
    Analysis *analysis;       // as asked for; the scene's may have been chosen from it
    const Method *own_method; // the recipe's, on a page that runs another
    const Task *task;
    TaskOptions task_options;
    Plot *plot; // an earlier scene's, which the new one may share; may be NULL
    Plot *axes; // a flat plot whose axes the new one keeps; may be NULL
    int threads;
    Job job;
    Scene *_Atomic scene; // NULL until the method has started
    atomic_bool ended;
    GError *error; // may be read once it has ended
} Computation;

// Shares what it can of `earlier`, which like `axes` may be NULL.
Computation *computation_new(const Recipe *recipe, const Task *task, const TaskOptions *options,
                             const Computation *earlier, Plot *axes);

// The work, for a thread that holds a reference, which this drops.
void computation_work(Computation *computation);

// As analysis_recipe, with its own method.
Recipe computation_recipe(const Computation *computation);

Computation *computation_ref(Computation *computation);

// Stops any work left, and drops the reference.
void computation_abandon(Computation *computation);

// Whether it can be shown at this playhead.
bool computation_has_reached(const Computation *computation, double playhead);

static inline bool computation_has_failed(const Computation *computation)
{
    return computation->ended && computation->error;
}
