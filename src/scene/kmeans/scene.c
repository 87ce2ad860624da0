// A k-means run as a scene. An iteration's halves are to assign and to move.
#include "scene/iteration/iterative.h"
#include "scene/plot/marks.h"

enum { MOST_SWOLLEN = 2000 };

static uint32_t *trial(const Scene *scene, G_GNUC_UNUSED size_t index, Matrix centres)
{
    uint32_t *labels = labels_new(scene->plot->rows);
    assign_nearest(scene->plot->space->points, centres, labels);
    return labels;
}

// The iteration that follows on from this one's means; NULL if there is none yet, or it jumps.
static const Iteration *iteration_following(const Scene *scene, size_t index)
{
    const Run *run = scene->analysis->fit.state;
    const Iteration *next = index + 1 < run_length(run) ? run_iteration(run, index + 1) : NULL;
    return next && next->arrival == ARRIVAL_MEANS ? next : NULL;
}

// The second half leaves the rows as the first assigned them. A centre that goes to the mean of its
// n rows, a distance d away, lowers their sum of squares by n d^2.
static double sse_after(const Scene *scene, size_t index, size_t half)
{
    Iteration step = scene_step(scene, index);
    double sse = step.sse;
    if (half == 0)
        return sse;
    for (size_t cluster = 0; cluster < step.from.rows; cluster++)
        sse -= (double)step.sizes[cluster] * squared_distance(matrix_row(step.from, cluster),
                                                              matrix_row(step.centres, cluster),
                                                              step.from.columns);

    // The difference loses digits after a long move. The next assignment's sum has them all: it is
    // never higher, and is the same if no row changes.
    const Iteration *next = iteration_following(scene, index);
    if (!next)
        return fmax(sse, 0);
    return next->moved == 0 ? next->sse : fmax(sse, next->sse);
}

static double sse_on_show(const IterationPicture *picture)
{
    const Moment *moment = &picture->moment;
    if (picture->dragged)
        return picture->dragged->sse;
    return sse_after(picture->scene, moment->reported,
                     moment_is_arriving(moment) || moment->moved > 0.5F);
}

static void draw_regions(const IterationPicture *picture)
{
    regions_draw(picture->canvas, picture->viewport, picture->centres, picture->palette,
                 picture->dragged ? 1 : picture->moment.joined);
}

static CloudColours colours_of(const IterationPicture *picture, size_t index)
{
    return marks_cluster_colours(picture->canvas,
                                 scene_clustering(picture->canvas, picture->scene, index),
                                 picture->palette);
}

// How much larger the rows that change are drawn. When many do, they stand out with less; and in a
// box, thousands drawn over the rest would hide the clusters in front of them.
static float swell_of(const IterationPicture *picture, size_t changing, float amount)
{
    if (picture->viewport->axes == VIEW_AXES && changing > MOST_SWOLLEN)
        return 1;
    float part = (float)changing / (float)picture->scene->plot->rows;
    return 1 + amount * mix(0.8F, 0.3F, ease(part, 0.05F, 0.3F));
}

// The rows that a move leaves nearer another centre swell as it ends. They take their new colours
// in the next iteration, and shrink back as its own move begins.
static void colour_rows(const IterationPicture *picture, Cloud *cloud)
{
    static const float shrunk = 0.68F;
    const Moment *moment = &picture->moment;
    const Iteration *next = iteration_following(picture->scene, moment->index);
    float phase = (float)moment->phase;
    if (picture->dragged) {
        cloud->before = cloud->after =
            marks_cluster_colours(picture->canvas, picture->dragged, picture->palette);
    } else if (phase > shrunk) {
        cloud->before = colours_of(picture, moment->index);
        cloud->after = next ? colours_of(picture, moment->index + 1) : cloud->before;
        cloud->swell = next ? swell_of(picture, next->moved, ease(phase, 0.7F, 0.94F)) : 1;
    } else {
        float grown = moment->now.arrival == ARRIVAL_MEANS ? 1 : moment->assigned;
        if (moment->index > 0) {
            cloud->before = colours_of(picture, moment->index - 1);
            cloud->swell = swell_of(picture, moment->now.moved, grown - ease(phase, 0.52F, shrunk));
        }
        cloud->after = colours_of(picture, moment->index);
        cloud->blend = moment->assigned;
    }
}

// "16 points", "1 point" or "No point"
static ShortText points(size_t count)
{
    return text_short("%s point%s", count == 0 ? "No" : text_count(count).text,
                      count > 1 ? "s" : "");
}

static bool has_borders(const IterationPicture *picture)
{
    return picture->k > 1 && regions_show(picture->viewport, picture->centres);
}

static Caption say_assign(const IterationPicture *picture)
{
    static const char *const rule = "Each point takes the colour of its nearest centre";
    const Moment *moment = &picture->moment;
    size_t changed = moment->now.moved;
    if (moment->index == 0 && has_borders(picture))
        return caption_new("Assign", "%s. %s border lies halfway between %s centres.", rule,
                           picture->k == 2 ? "The" : "A", picture->k == 2 ? "the" : "two");
    if (moment->index == 0)
        return caption_new("Assign", "%s.", rule);
    if (changed == 0 || !has_borders(picture))
        return caption_new("Assign", "%s. %s changed.", rule, points(changed).text);
    return caption_new("Assign", "%s. %s changed, because %s border passed %s.", rule,
                       points(changed).text, picture->k == 2 ? "the" : "a",
                       changed > 1 ? "them" : "it");
}

// At rest after a move, some points have the wrong colour for their region, which needs a word.
static Caption say_move(const IterationPicture *picture)
{
    const Moment *moment = &picture->moment;
    size_t reseeded = moment->now.reseeded;
    const Iteration *next = iteration_following(picture->scene, moment->index);
    bool moving = moment->phase < 1 || picture->frame->speed > 0;
    if (reseeded > 0)
        return caption_new("Move", "%s started again from a random row.",
                           text_counted(reseeded, "empty cluster").text);
    if (moving && has_borders(picture))
        return caption_new("Move",
                           "Each centre goes to the mean of its points, and takes the %s with it.",
                           picture->k == 2 ? "border" : "borders");
    if (moving)
        return caption_new("Move", "Each centre goes to the mean of its points.");
    if (!next)
        return caption_new(
            "Move",
            "Each centre went to the mean of its points. Some may now be nearer another centre.");
    return caption_new(
        "Move", "Each centre went to the mean of its points. %s %s now nearer another centre.",
        points(next->moved).text, next->moved > 1 ? "are" : "is");
}

static Caption say_half(const IterationPicture *picture)
{
    if (!frame_is_hurried(picture->frame, &picture->moment))
        return picture->moment.phase <= PHASE_HALF ? say_assign(picture) : say_move(picture);
    if (has_borders(picture))
        return caption_new("Repeat",
                           "Each centre goes to the mean of its points, and the points that %s "
                           "border passes change colour.",
                           picture->k == 2 ? "the" : "a");
    return caption_new(
        "Repeat",
        "Each point goes to its nearest centre, and each centre to the mean of its points.");
}

// An iteration that changes rows may still be the last, and the caption then says why.
static Caption say_converged(const IterationPicture *picture)
{
    const Run *run = picture->scene->analysis->fit.state;
    const Iteration *last = &picture->moment.now;
    double sse = run->result->sse;
    double unsearched = run->sse_before_search;
    ShortText gain = text_number(100 * (1 - sse / unsearched), 3);
    if (sse < unsearched && last->arrival == ARRIVAL_SEARCH)
        return caption_new("Improved",
                           "The search lowered the sum of squares by %s%%. %s changed in its jump.",
                           gain.text, points(last->moved).text);
    if (sse < unsearched)
        return caption_new("Improved", "The search lowered the sum of squares by %s%%.", gain.text);
    const char *lead = last->moved == 0 ? "Converged" : "Done";
    if (!isnan(unsearched))
        return caption_new(lead, "The search found no better clustering than this one.");
    if (last->moved > 0)
        return caption_new(
            lead, last->shift == 0
                      ? "The centres were already at the means, so no more points will change."
                      : "The centres moved by less than the tolerance, so the run stops here.");
    return caption_new(lead, "The centres have stopped moving, after %s.",
                       text_counted(run_length(run), "iteration").text);
}

static const IterativeType kmeans_type = {
    .takes_nearest = true,
    .trial = trial,
    .objective = "Sum of squares",
    .objectives_a_step = 2,
    .objective_after = sse_after,
    .objective_on_show = sse_on_show,
    .say_half = say_half,
    .say_converged = say_converged,
    .draw_behind = draw_regions,
    .colour_rows = colour_rows,
};

const SceneType kmeans_scene = {
    .iterative = &kmeans_type,
    .timeline = &(const Timeline){ITERATIVE_TIMELINE("assign", "move"), .skips_first_half = true},
    ITERATIVE_SCENE_TYPE,
};
