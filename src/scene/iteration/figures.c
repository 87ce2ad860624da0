#include "scene/iteration/parts.h"

Clustering *iteration_trial(const Scene *scene, size_t index, Matrix centres)
{
    return clustering_of_labels(space_observations(scene->plot->space),
                                scene->type->iterative->trial(scene, index, centres), centres.rows,
                                &centres);
}

static void *cluster_on_arrival(void *scene, size_t index)
{
    return iteration_trial(scene, index, scene_step(scene, index).from);
}

static Figures passing_figures(Clustering *passing, size_t step)
{
    return (Figures){passing->sizes, passing->class_counts, passing->purity, step, passing};
}

Figures iteration_figures(const Canvas *canvas, const Frame *frame, const Moment *moment)
{
    static const MemoType arrivals = {cluster_on_arrival, (GDestroyNotify)clustering_unref};
    if (frame->drag.trial)
        return passing_figures(frame->drag.trial, frame->drag.step);
    if (moment->joined <= 0.5F)
        return (Figures){.purity = NAN};
    // Where the centres move first, the rows are as the iteration found them until its second half.
    // So they follow a jump at once, since the centres need rows to move by.
    bool waiting = frame->scene->type->iterative->moves_first && moment->assigned <= 0.5F;
    if (waiting && moment->now.arrival != ARRIVAL_MEANS && moment->arrived > 0.5F)
        return passing_figures(scene_recall(canvas, frame->scene, &arrivals, moment->index),
                               moment->index);
    size_t index = waiting ? moment->index - 1 : moment->reported;
    Iteration step = scene_step(frame->scene, index);
    return (Figures){step.sizes, step.class_counts, step.purity, index, NULL};
}

Clustering *iteration_clustering(const IterationPicture *picture)
{
    if (picture->figures.passing || !picture->figures.sizes)
        return picture->figures.passing;
    size_t index = picture->moment.index - (picture->moment.assigned <= 0.5F);
    return scene_clustering(picture->canvas, picture->scene, index);
}

size_t iteration_moved(const IterationPicture *picture)
{
    const Figures *figures = &picture->figures;
    size_t rows = picture->scene->plot->rows;
    if (!figures->passing)
        return scene_step(picture->scene, figures->step).moved;
    if (figures->step == 0)
        return rows;
    const Clustering *before = scene_clustering(picture->canvas, picture->scene, figures->step - 1);
    size_t moved = 0;
    for (size_t row = 0; row < rows; row++)
        moved += before->labels[row] != figures->passing->labels[row];
    return moved;
}
