#include "window/page.h"

#include <omp.h>

const Page pages[PAGE_COUNT] = {
    [PAGE_RUN] = {.title = "Run"},
    [PAGE_RESULT] = {.title = "Result",
                     .task = &result_task,
                     .hint =
                         "Point at a row to see it, and click a column to single out its cluster"},
    [PAGE_COMPARE] = {.title = "Compare", .task = &compare_task},
    [PAGE_SWEEP] = {.title = "Which k", .task = &sweep_task, .hint = "Click a plot to open that k"},
};

Computation *computation_start(GThreadPool *workers, Analysis *analysis, const Task *task,
                               const TaskOptions *options, const Computation *earlier, Plot *axes)
{
    Computation *computation = g_atomic_rc_box_new0(Computation);
    computation->analysis = analysis_ref(analysis);
    computation->task = task;
    computation->task_options = *options;
    computation->plot = earlier && earlier->axes == axes ? plot_ref(earlier->scene->plot) : NULL;
    computation->axes = axes ? plot_ref(axes) : NULL;
    computation->threads = omp_get_max_threads();
    g_thread_pool_push(workers, g_atomic_rc_box_acquire(computation), NULL);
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
    computation->plot = plot_new(space, computation->axes, &computation->error);
    return computation->plot != NULL;
}

static void work(void *data, G_GNUC_UNUSED void *unused)
{
    Computation *computation = data;
    Analysis *analysis = computation->analysis;
    omp_set_num_threads(computation->threads);
    Job *job = &computation->job;
    GError **error = &computation->error;
    // The strip shows what a method has chosen for its own settings, on every page.
    const Method *method = analysis->recipe.method;
    bool starts = !computation->task_options.choose && method->settings[0].name;
    Study *study =
        analysis_advance(analysis, starts ? STAGE_COMPUTE : STAGE_START, job, error) &&
                keep_axes(computation)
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

GThreadPool *computation_workers(void)
{
    return g_thread_pool_new(work, NULL, -1, FALSE, NULL);
}

bool computation_has_reached(const Computation *computation, double playhead)
{
    if (computation->ended)
        return !computation->error;
    return computation->scene && (double)scene_length(computation->scene) >= fmax(playhead, 1);
}

Recipe page_state_recipe(const PageState *state)
{
    const Scene *scene = state->frame.scene;
    Recipe recipe = analysis_recipe(scene ? scene->analysis : state->computation->analysis);
    if (recipe.options.k == 0 || (scene && scene_cuts(scene))) {
        recipe.options.k = state->frame.k > 0 ? state->frame.k : USUAL_K;
        recipe.options.height = NAN;
    }
    return recipe;
}

void page_state_clear(PageState *state)
{
    if (state->computation) {
        state->computation->job.cancelled = true;
        g_atomic_rc_box_release_full(g_steal_pointer(&state->computation), computation_clear);
    }
    frame_clear(&state->frame);
}
