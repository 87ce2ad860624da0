#include "window/computation.h"

#include <math.h>
#include <omp.h>

Computation *computation_new(const Recipe *recipe, const Task *task, const TaskOptions *options,
                             const Computation *earlier, Plot *axes)
{
    Computation *computation = g_atomic_rc_box_new0(Computation);
    computation->analysis = analysis_new(recipe, true, earlier ? earlier->analysis : NULL);
    computation->task = task;
    computation->task_options = *options;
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
    Job *job = &computation->job;
    GError **error = &computation->error;
    Study *study =
        analysis_advance(analysis, STAGE_START, job, error) && keep_axes(computation)
            ? study_new(analysis, computation->task, &computation->task_options, job, error)
            : NULL;
    computation->scene = study ? scene_new(study, computation->plot, error) : NULL;
    g_clear_pointer(&computation->plot, plot_unref);
    if (study && computation->scene && !study->task)
        analysis_advance(study->analysis, STAGE_DONE, job, error);
    g_clear_pointer(&study, study_unref);
    computation->ended = true;
    g_atomic_rc_box_release_full(computation, computation_clear);
}

Recipe computation_recipe(const Computation *computation)
{
    Recipe recipe = analysis_recipe(computation->analysis);
    recipe.method = computation->own_method;
    return recipe;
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
