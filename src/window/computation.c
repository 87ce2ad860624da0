#include "window/computation.h"

#include <math.h>
#include <omp.h>

Computation *computation_new(const Recipe *recipe, const Method *method, const Scene *earlier)
{
    Computation *computation = g_atomic_rc_box_new0(Computation);
    computation->analysis = analysis_new(recipe, method, true, earlier ? earlier->analysis : NULL);
    computation->plot = earlier ? plot_ref(earlier->plot) : NULL;
    computation->threads = omp_get_max_threads();
    return computation;
}

static void computation_clear(void *data)
{
    Computation *computation = data;
    if (computation->scene)
        scene_unref(computation->scene);
    g_clear_pointer(&computation->plot, plot_unref);
    analysis_unref(computation->analysis);
    g_clear_error(&computation->error);
}

void computation_work(Computation *computation)
{
    Analysis *analysis = computation->analysis;
    omp_set_num_threads(computation->threads);
    if (analysis_advance(analysis, STAGE_COMPUTE, &computation->job, &computation->error))
        computation->scene = scene_new(analysis, computation->plot, &computation->error);
    g_clear_pointer(&computation->plot, plot_unref);
    if (computation->scene)
        analysis_advance(analysis, STAGE_DONE, &computation->job, &computation->error);
    computation->ended = true;
    g_atomic_rc_box_release_full(computation, computation_clear);
}

Computation *computation_ref(Computation *computation)
{
    return g_atomic_rc_box_acquire(computation);
}

void computation_abandon(Computation *computation)
{
    computation->job.cancelled = true;
    g_atomic_rc_box_release_full(computation, computation_clear);
}

bool computation_has_reached(const Computation *computation, double playhead)
{
    if (computation->ended)
        return !computation->error;
    return computation->scene && (double)scene_length(computation->scene) >= fmax(playhead, 1);
}
