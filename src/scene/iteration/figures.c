#include "scene/iteration/parts.h"

static void *cluster_on_arrival(void *scene, size_t index)
{
    return iterative_type(scene)->trial(scene, index, scene_step(scene, index).from);
}

const MemoType arrival_clusterings = {.make = cluster_on_arrival,
                                      .ref = (void *(*)(void *))clustering_ref,
                                      .unref = (GDestroyNotify)clustering_unref};

// What a drag gives; or a jump, where centres move first and so need rows to move by. Else NULL.
static Clustering *passing_clustering(const Frame *frame, const Moment *moment)
{
    if (frame->drag.trial)
        return clustering_ref(frame->drag.trial);
    bool followed = iterative_type(frame->scene)->moves_first &&
                    moment->now.arrival != ARRIVAL_MEANS && moment->arrived > 0.5F;
    return followed ? memo_get(&((IterativeScene *)frame->scene)->arrivals, moment->index) : NULL;
}

Clustering *iteration_clustering(const Frame *frame, const Moment *moment)
{
    Analysis *analysis = frame->scene->analysis;
    if (!frame->drag.trial && moment->joined <= 0.5F)
        return NULL;
    if (!frame->drag.trial && moment->assigned > 0.5F)
        return analysis_clustering(analysis, moment->index);
    Clustering *passing = passing_clustering(frame, moment);
    return passing ? passing : analysis_clustering(analysis, moment->index - 1);
}

Figures iteration_figures(const Frame *frame, const Moment *moment)
{
    if (!frame->drag.trial && moment->joined <= 0.5F)
        return (Figures){.purity = NAN};
    // Where the centres move first, the rows are as the iteration found them until its second half.
    bool waiting = iterative_type(frame->scene)->moves_first && moment->assigned <= 0.5F;
    Clustering *passing = frame->drag.trial || waiting ? passing_clustering(frame, moment) : NULL;
    if (!passing) {
        size_t index = waiting ? moment->index - 1 : moment->reported_number - 1;
        Iteration step = scene_step(frame->scene, index);
        return (Figures){.sizes = step.sizes,
                         .class_counts = step.class_counts,
                         .purity = step.purity,
                         .step = index};
    }
    return (Figures){.sizes = passing->sizes,
                     .class_counts = passing->class_counts,
                     .purity = passing->purity,
                     .step = frame->drag.trial ? frame->drag.step : moment->index,
                     .passing = passing};
}

void figures_clear(Figures *figures)
{
    g_clear_pointer(&figures->passing, clustering_unref);
}

size_t figures_moved(const Figures *figures, const Scene *scene)
{
    if (!figures->passing)
        return scene_step(scene, figures->step).moved;
    if (figures->step == 0)
        return scene->plot->rows;
    g_autoptr(Clustering) before = analysis_clustering(scene->analysis, figures->step - 1);
    size_t moved = 0;
    for (size_t row = 0; row < scene->plot->rows; row++)
        moved += before->labels[row] != figures->passing->labels[row];
    return moved;
}
