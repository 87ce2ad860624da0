#include "window/study.h"

#include <math.h>
#include <omp.h>

static bool same_space(const Recipe *a, const Recipe *b)
{
    return g_strcmp0(a->dataset.features, b->dataset.features) == 0 &&
           a->space.kind == b->space.kind;
}

Study *study_new(const Recipe *recipe, Page page, const WindowOptions *options, const Study *base)
{
    Study *study = g_atomic_rc_box_new0(Study);
    study->recipe = recipe_copy(recipe);
    study->page = page;
    study->sweep_ks = options->sweep_ks;
    study->threads = omp_get_max_threads();
    if (base)
        study->table = table_ref(base->table);
    if (base && same_space(recipe, &base->recipe))
        study->plot = plot_ref(base->plot);
    return study;
}

static bool prepare(Study *study, GError **error)
{
    const Recipe *recipe = &study->recipe;
    if (!study->table)
        study->table = table_read(recipe->path, &recipe->table, &study->job, error);
    if (!study->table)
        return false;

    study->stage = STUDY_PREPARING;
    if (!study->plot) {
        g_autoptr(Space) space = recipe_prepare(recipe, study->table, true, &study->job, error);
        study->plot = space ? plot_new(space, error) : NULL;
    }
    return study->plot != NULL;
}

static bool run_kmeans(Study *study, GError **error)
{
    g_autoptr(Run) run = recipe_start(&study->recipe, study->plot->space, &study->job, error);
    if (!run)
        return false;
    study->kmeans = kmeans_scene_new(study->plot, run);
    study->stage = STUDY_CLUSTERING;
    return run_compute(run, &study->job, error);
}

static bool build_tree(Study *study, GError **error)
{
    Space *space = study->plot->space;
    study->merges = tree_build(space->points, study->recipe.linkage, &study->job, error);
    study->tree = study->merges ? tree_scene_new(study->plot, study->merges) : NULL;
    return study->tree != NULL;
}

static bool run_sweep(Study *study, GError **error)
{
    Observations observations = space_observations(study->plot->space);
    study->sweep = sweep_new(observations, &g_array_index(study->sweep_ks, size_t, 0),
                             study->sweep_ks->len, &study->recipe.kmeans, &study->job, error);
    if (study->sweep)
        study->sweep_ids = sweep_label_ids(study->sweep);
    return study->sweep != NULL;
}

void study_work(Study *study)
{
    static bool (*const methods[])(Study *, GError **) = {
        [PAGE_KMEANS] = run_kmeans,
        [PAGE_TREE] = build_tree,
        [PAGE_SWEEP] = run_sweep,
    };
    omp_set_num_threads(study->threads);
    bool done = prepare(study, &study->error);
    if (done) {
        study->job.progress = 0;
        study->stage = STUDY_STARTING;
        done = methods[study->page](study, &study->error);
    }
    study->stage = done ? STUDY_DONE : STUDY_FAILED;
}

Study *study_ref(Study *study)
{
    return g_atomic_rc_box_acquire(study);
}

static void study_clear(void *data)
{
    Study *study = data;
    g_free(study->sweep_ids);
    g_clear_pointer(&study->sweep, sweep_unref);
    g_clear_pointer(&study->tree, tree_scene_unref);
    g_clear_pointer(&study->merges, tree_unref);
    g_clear_pointer(&study->kmeans, kmeans_scene_unref);
    g_clear_pointer(&study->plot, plot_unref);
    g_clear_pointer(&study->table, table_unref);
    g_clear_error(&study->error);
    recipe_clear(&study->recipe);
}

void study_unref(Study *study)
{
    g_atomic_rc_box_release_full(study, study_clear);
}

void study_abandon(Study *study)
{
    study->job.cancelled = true;
    study_unref(study);
}

bool study_has_reached(const Study *study, double playhead)
{
    StudyStage stage = study->stage;
    return stage == STUDY_DONE || (stage == STUDY_CLUSTERING &&
                                   (double)run_length(study->kmeans->run) >= fmax(playhead, 1));
}

const char *study_activity(const Study *study)
{
    static const char *const methods[] = {
        [PAGE_KMEANS] = "Clustering",
        [PAGE_TREE] = "Building the tree",
        [PAGE_SWEEP] = "Trying each k",
    };
    StudyStage stage = study->stage;
    return stage == STUDY_READING     ? "Reading"
           : stage == STUDY_PREPARING ? "Preparing"
                                      : methods[study->page];
}
