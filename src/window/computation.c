#include "window/computation.h"

#include <math.h>
#include <omp.h>

Computation *computation_new(const Recipe *recipe, const Method *method, const Computation *earlier,
                             Plot *axes)
{
    Computation *computation = g_atomic_rc_box_new0(Computation);
    computation->analysis = analysis_new(recipe, method, true, earlier ? earlier->analysis : NULL);
    computation->plot = earlier && earlier->axes == axes ? plot_ref(earlier->scene->plot) : NULL;
    computation->axes = axes ? plot_ref(axes) : NULL;
    computation->threads = omp_get_max_threads();
    return computation;
}

static void computation_clear(void *data)
{
    Computation *computation = data;
    if (computation->scene)
        scene_unref(computation->scene);
    g_clear_pointer(&computation->plot, plot_unref);
    g_clear_pointer(&computation->axes, plot_unref);
    analysis_unref(computation->analysis);
    g_clear_error(&computation->error);
}

static bool keep_axes(Computation *computation)
{
    Space *space = computation->analysis->fit.space;
    if (!computation->axes || (computation->plot && computation->plot->space == space))
        return true;
    g_clear_pointer(&computation->plot, plot_unref);
    computation->plot = plot_new_like(space, computation->axes, &computation->error);
    return computation->plot != NULL;
}

void computation_work(Computation *computation)
{
    Analysis *analysis = computation->analysis;
    omp_set_num_threads(computation->threads);
    if (analysis_advance(analysis, STAGE_COMPUTE, &computation->job, &computation->error) &&
        keep_axes(computation))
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
