// The window's pages. Each is a view of the one recipe, and turning to it changes no setting.
#pragma once

#include "scene/scene.h"

// In the order of their tabs.
typedef enum { PAGE_RUN, PAGE_RESULT, PAGE_COMPARE, PAGE_SWEEP, PAGE_COUNT } PageId;

typedef struct {
    const char *title; // of its tab
    const Task *task;  // NULL for the run itself
    const char *hint;  // stands in for the timeline, under a still
} Page;

extern const Page pages[PAGE_COUNT];

// A study and its scene, worked out on another thread so that the window never waits.
// Reference-counted.
typedef struct {
    Analysis *analysis; // as asked for; the scene's may have been chosen from it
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

// A pool of threads for these. Freeing it waits for them.
GThreadPool *computation_workers(void);

// No other thread may be advancing the analysis. `earlier` and `axes` may be NULL.
Computation *computation_start(GThreadPool *workers, Analysis *analysis, const Task *task,
                               const TaskOptions *options, const Computation *earlier, Plot *axes);

// Whether it can be shown at this playhead.
bool computation_has_reached(const Computation *computation, double playhead);

static inline bool computation_has_failed(const Computation *computation)
{
    return computation->ended && computation->error;
}

// A page as it stands.
typedef struct {
    PageId page;
    Computation *computation; // NULL when there is nothing to show
    Frame frame;              // has a scene once it is shown
} PageState;

// A copy of the recipe that it shows. That always has a k, which for a tree is its present cut.
Recipe page_state_recipe(const PageState *state);

// Stops any work left. The view stays.
void page_state_clear(PageState *state);
