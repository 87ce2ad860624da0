// A Gaussian mixture as a scene. An iteration's halves are to fit the bells and to share the rows.
#include "method/mixture/em.h"
#include "scene/mixture/bells.h"
#include "util/memory.h"

// Each time that the rows are shared out has a number: 2i before iteration i fits its bells, and
// 2i + 1 after. Unless the means jump, the first is just the sharing before it.
static size_t sharing_before_fit(const Scene *scene, size_t index)
{
    return 2 * index - (scene_step(scene, index).arrival == ARRIVAL_MEANS);
}

// NULL where each row goes wholly to its nearest seed.
static const Mixture *mixture_of_sharing(const Scene *scene, size_t sharing)
{
    Iteration step = scene_step(scene, sharing / 2);
    if (sharing % 2)
        return step.mixture;
    return begins_with_seeds(scene, sharing / 2) ? NULL : step.sharing;
}

// The rows are on their way from one sharing to the next.
typedef struct {
    size_t from, to;
    float amount;
} Resharing;

static Resharing resharing_of(const IterationPicture *picture)
{
    const Moment *moment = &picture->moment;
    size_t before = sharing_before_fit(picture->scene, moment->index);
    if (moment->phase > PHASE_HALF)
        return (Resharing){before, 2 * moment->index + 1, moment->assigned};
    return (Resharing){before - (moment->index > 0 && moment->arrived < 1), before,
                       moment->arrived};
}

// The mixture that would share the rows out for iteration `index`, with its means at `centres`.
// NULL if it begins with seeds, or without the memory.
static Mixture *moved_mixture(const Scene *scene, size_t index, Matrix centres)
{
    const Mixture *before = mixture_of_sharing(scene, index > 0 ? 2 * index - 1 : 0);
    return before ? mixture_moved(before, centres, NULL) : NULL;
}

const Mixture *mixture_before_fit(const IterationPicture *picture)
{
    if (!picture->dragged)
        return mixture_of_sharing(picture->scene, 2 * picture->moment.index);
    Mixture *moved = moved_mixture(picture->scene, picture->frame->drag.step, picture->centres);
    return moved ? draw_list_keep(picture->canvas->list, moved, (GDestroyNotify)mixture_free)
                 : NULL;
}

static uint32_t *trial(const Scene *scene, size_t index, Matrix centres)
{
    g_autoptr(Mixture) mixture = moved_mixture(scene, index, centres);
    uint32_t *labels = labels_new(scene->plot->rows);
    if (mixture)
        mixture_assign(mixture, scene->plot->space->points, labels);
    else
        assign_nearest(scene->plot->space->points, centres, labels);
    return labels;
}

static uint32_t *blend_rows(const Scene *scene, const Mixture *mixture, Matrix seeds)
{
    return mixture ? blends_of_rows(mixture, scene->plot->space->points) : trial(scene, 0, seeds);
}

static void *blend_sharing(void *scene, size_t sharing)
{
    return blend_rows(scene, mixture_of_sharing(scene, sharing), scene_step(scene, 0).from);
}

static CloudColours colours_of(const IterationPicture *picture, size_t sharing)
{
    static const MemoType type = {blend_sharing, memory_free};
    return blends_for_cloud(picture, scene_recall(picture->canvas, picture->scene, &type, sharing));
}

static void colour_rows(const IterationPicture *picture, Cloud *cloud)
{
    if (picture->dragged) {
        uint32_t *blends =
            blend_rows(picture->scene, mixture_before_fit(picture), picture->centres);
        draw_list_keep(picture->canvas->list, blends, memory_free);
        cloud->before = cloud->after = blends_for_cloud(picture, blends);
        return;
    }
    Resharing resharing = resharing_of(picture);
    cloud->after = colours_of(picture, resharing.to);
    cloud->blend = fminf(resharing.amount, picture->moment.joined);
    if (picture->moment.joined == 1)
        cloud->before = resharing.amount < 1 ? colours_of(picture, resharing.from) : cloud->after;
}

static void describe_row(const IterationPicture *picture, size_t row, Tooltip *tooltip)
{
    const Scene *scene = picture->scene;
    Resharing resharing = resharing_of(picture);
    const Mixture *mixture =
        mixture_of_sharing(scene, resharing.amount > 0.5F ? resharing.to : resharing.from);
    if (mixture)
        mixture_describe_shares(mixture, matrix_slice(scene->plot->space->points, row, 1), tooltip);
}

static double likelihood_after(const Scene *scene, size_t index, G_GNUC_UNUSED size_t half)
{
    return scene_step(scene, index).log_likelihood;
}

static double likelihood_of_drag(const IterationPicture *picture)
{
    const Mixture *mixture = mixture_before_fit(picture);
    if (!mixture)
        return NAN;
    Moments moments;
    moments_init(&moments, picture->scene->plot->space->points, mixture->kind, mixture->means.rows);
    moments_of_shares(&moments, mixture, NULL, NULL);
    double likelihood = moments.log_likelihood;
    moments_clear(&moments);
    return likelihood;
}

static double likelihood_on_show(const IterationPicture *picture)
{
    if (picture->dragged)
        return likelihood_of_drag(picture);
    const Iteration *iteration = &picture->moment.now;
    return iteration->log_likelihood - (moment_is_arriving(&picture->moment) ? iteration->rise : 0);
}

static const IterativeType mixture_type = {
    .moves_first = true,
    .trial = trial,
    .objective = "Log-likelihood",
    .objectives_a_step = 1,
    .objective_after = likelihood_after,
    .objective_on_show = likelihood_on_show,
    .say_half = mixture_say_half,
    .say_converged = mixture_say_converged,
    .draw_behind = bells_fill,
    .colour_rows = colour_rows,
    .draw_in_front = bells_trace,
    .weights = bells_weights,
    .describe_row = describe_row,
    .name = mixture_name,
};

const SceneType mixture_scene = {
    .iterative = &mixture_type,
    .timeline = &(const Timeline){ITERATIVE_TIMELINE("fit", "share")},
    ITERATIVE_SCENE_TYPE,
};
