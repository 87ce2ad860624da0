// A Gaussian mixture as a scene. An iteration's halves are to fit the bells and to share the rows.
#include "method/clustering.h"
#include "method/iterative/run.h"
#include "method/mixture/em.h"
#include "method/mixture/mixture.h"
#include "scene/iteration/iterative.h"
#include "scene/mixture/bells.h"

typedef struct {
    IterativeScene iterative;
    Memo blends; // of row colours, by sharing
} MixtureScene;

static const Iteration *iteration_of(const Scene *scene, size_t index)
{
    return run_iteration(scene->analysis->fit.state, index);
}

// Each time that the rows are shared out has a number: 2i before iteration i fits its bells, and
// 2i + 1 after. Unless the means jump, the first is just the sharing before it.
static size_t sharing_before_fit(const Scene *scene, size_t index)
{
    return 2 * index - (iteration_of(scene, index)->arrival == ARRIVAL_MEANS);
}

// NULL where each row goes wholly to its nearest seed.
static const Mixture *mixture_of_sharing(const Scene *scene, size_t sharing)
{
    const Iteration *iteration = iteration_of(scene, sharing / 2);
    if (sharing % 2)
        return iteration->mixture;
    return begins_with_seeds(scene, sharing / 2) ? NULL : iteration->sharing;
}

// The rows are on their way from one sharing to the next.
typedef struct {
    size_t from, to;
    float amount;
} Resharing;

static Resharing resharing_of(const IterationPicture *picture)
{
    const Moment *moment = &picture->moment;
    size_t before = sharing_before_fit(picture->frame->scene, moment->index);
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

static Mixture *dragged_mixture(const Frame *frame)
{
    return moved_mixture(frame->scene, frame->drag.step, frame->drag.trial->centres);
}

static uint32_t *label_rows(const Scene *scene, const Mixture *mixture, Matrix centres)
{
    uint32_t *labels = labels_new(scene->plot->rows);
    if (mixture)
        mixture_assign(mixture, scene->plot->space->points, labels);
    else
        assign_nearest(scene->plot->space->points, centres, labels);
    return labels;
}

static Clustering *trial(const Scene *scene, size_t index, Matrix centres)
{
    g_autoptr(Mixture) mixture = moved_mixture(scene, index, centres);
    return clustering_of_labels(space_observations(scene->plot->space),
                                label_rows(scene, mixture, centres), centres.rows, &centres);
}

static GBytes *blend_rows(const Scene *scene, const Mixture *mixture, Matrix centres)
{
    return mixture ? blends_of_rows(mixture, scene->plot->space->points)
                   : row_colours_new(label_rows(scene, NULL, centres), scene->plot->rows);
}

static void *blend_sharing(void *scene, size_t sharing)
{
    return blend_rows(scene, mixture_of_sharing(scene, sharing), iteration_of(scene, 0)->from);
}

static CloudColours colours_of(const IterationPicture *picture, size_t sharing)
{
    GBytes *blends = memo_get(&((MixtureScene *)picture->frame->scene)->blends, sharing);
    return blends_for_cloud(picture->canvas, blends, picture->palette, picture->k);
}

static void colour_rows(const IterationPicture *picture, Cloud *cloud)
{
    const Frame *frame = picture->frame;
    if (frame->drag.trial) {
        g_autoptr(Mixture) mixture = dragged_mixture(frame);
        GBytes *blends = blend_rows(frame->scene, mixture, picture->centres);
        cloud->before = cloud->after =
            blends_for_cloud(picture->canvas, blends, picture->palette, picture->k);
        return;
    }
    Resharing resharing = resharing_of(picture);
    cloud->after = colours_of(picture, resharing.to);
    cloud->blend = fminf(resharing.amount, picture->moment.joined);
    if (picture->moment.joined == 1)
        cloud->before = resharing.amount < 1 ? colours_of(picture, resharing.from) : cloud->after;
}

static void describe_row(const IterationPicture *picture, RowCard *card)
{
    const Scene *scene = picture->frame->scene;
    Resharing resharing = resharing_of(picture);
    const Mixture *mixture =
        mixture_of_sharing(scene, resharing.amount > 0.5F ? resharing.to : resharing.from);
    if (mixture)
        mixture_describe_shares(mixture, matrix_slice(scene->plot->space->points, card->row, 1),
                                card);
}

// The first bells swell from nothing; on a strip they keep their widths, and rise instead.
static Bell bell_on_show(const IterationPicture *picture, const Mixture *from, size_t cluster)
{
    const Plot *plot = picture->viewport->plot;
    const Moment *moment = &picture->moment;
    Bell fitted =
        bell_of(plot, iteration_of(picture->frame->scene, moment->index)->mixture, cluster);
    Bell before = from ? bell_of(plot, from, cluster) : plot->axes == 1 ? fitted : (Bell){0};
    Bell bell = bell_mix(&before, &fitted, picture->frame->drag.trial ? 0 : moment->moved);
    bell.mean = plot_point_place(plot, matrix_row(picture->centres, cluster));
    return bell;
}

// In the list's memory. NULL before the first fit.
static const Bell *bells_on_show(const IterationPicture *picture)
{
    const Frame *frame = picture->frame;
    const Moment *moment = &picture->moment;
    if (begins_with_seeds(frame->scene, moment->index) && moment->moved == 0)
        return NULL;
    g_autoptr(Mixture) dragged = frame->drag.trial ? dragged_mixture(frame) : NULL;
    const Mixture *from = dragged ? dragged : mixture_of_sharing(frame->scene, 2 * moment->index);
    Bell *bells = draw_list_alloc(picture->canvas->list, picture->k * sizeof *bells);
    for (size_t cluster = 0; cluster < picture->k; cluster++)
        bells[cluster] = bell_on_show(picture, from, cluster);
    return bells;
}

static void fill_bells(const IterationPicture *picture)
{
    const Bell *bells = bells_on_show(picture);
    if (bells)
        bells_fill(picture, bells);
}

static void trace_bells(const IterationPicture *picture)
{
    const Bell *bells = bells_on_show(picture);
    if (bells)
        bells_trace(picture, bells);
}

// Before the first fit, they are the parts of the rows that it will find.
static const double *weights(const IterationPicture *picture)
{
    const Clustering *dragged = picture->frame->drag.trial;
    const double *first = iteration_of(picture->frame->scene, 0)->mixture->weights;
    bool seeds = begins_with_seeds(picture->frame->scene, picture->moment.index);
    const Bell *bells = seeds ? NULL : bells_on_show(picture);
    double *shown = draw_list_alloc(picture->canvas->list, picture->k * sizeof *shown);
    for (size_t cluster = 0; cluster < picture->k; cluster++) {
        shown[cluster] = bells ? bells[cluster].weight : first[cluster];
        if (dragged && begins_with_seeds(picture->frame->scene, picture->frame->drag.step))
            shown[cluster] =
                (double)dragged->sizes[cluster] / (double)picture->viewport->plot->rows;
    }
    return shown;
}

static double likelihood_after(const Scene *scene, size_t index, G_GNUC_UNUSED size_t half)
{
    return iteration_of(scene, index)->log_likelihood;
}

static double likelihood_of_drag(const Frame *frame)
{
    g_autoptr(Mixture) mixture = dragged_mixture(frame);
    if (!mixture)
        return NAN;
    Moments moments;
    moments_init(&moments, frame->scene->plot->space->points, mixture->kind, mixture->means.rows);
    moments_of_shares(&moments, mixture, NULL, NULL);
    double likelihood = moments.log_likelihood;
    moments_clear(&moments);
    return likelihood;
}

static double likelihood_on_show(const IterationPicture *picture)
{
    if (picture->frame->drag.trial)
        return likelihood_of_drag(picture->frame);
    const Iteration *iteration = iteration_of(picture->frame->scene, picture->moment.index);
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
    .draw_behind = fill_bells,
    .colour_rows = colour_rows,
    .draw_in_front = trace_bells,
    .weights = weights,
    .describe_row = describe_row,
    .name = mixture_name,
};

static void init(Scene *scene)
{
    static const MemoType blends = {.make = blend_sharing,
                                    .ref = (void *(*)(void *))g_bytes_ref,
                                    .unref = (GDestroyNotify)g_bytes_unref};
    iterative_scene_init(scene, &mixture_type);
    memo_init(&((MixtureScene *)scene)->blends, &blends, scene);
}

static void clear(Scene *scene)
{
    memo_clear(&((MixtureScene *)scene)->blends);
    iterative_scene_clear(scene);
}

const SceneType mixture_scene = {
    .size = sizeof(MixtureScene),
    .init = init,
    .clear = clear,
    .timeline = &(const Timeline){ITERATIVE_TIMELINE("fit", "share")},
    ITERATIVE_SCENE_TYPE,
};
