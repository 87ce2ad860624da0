// A k-means run as a scene. An iteration's halves are to assign and to move.
#include "scene/iteration/scene.h"
#include "method/kmeans/assign.h"
#include "scene/kmeans/moves.h"
#include "scene/kmeans/words.h"
#include "scene/plot/marks.h"
#include "scene/plot/regions.h"

enum { MOST_SWOLLEN = 2000 };

static const Run *run_of(const Scene *scene)
{
    return scene->analysis->fit.state;
}

static Step step(const Scene *scene, size_t index)
{
    const Iteration *iteration = run_iteration(run_of(scene), index);
    return (Step){
        .arrival = iteration->arrival,
        .from = iteration->from,
        .centres = iteration->centres,
        .sizes = iteration->sizes,
        .class_counts = iteration->class_counts,
        .moved = iteration->moved,
        .purity = iteration->purity,
    };
}

static Clustering *trial(const Scene *scene, G_GNUC_UNUSED size_t index, Matrix centres)
{
    const Space *space = scene->plot->space;
    uint32_t *labels = labels_new(space->points.rows);
    assign_nearest(space->points, centres, labels);
    return clustering_of_labels(space_observations(space), labels, centres.rows, &centres);
}

static double sse_after(const Scene *scene, size_t index, size_t half)
{
    return half == 0 ? run_iteration(run_of(scene), index)->sse
                     : sse_after_move(run_of(scene), index);
}

static double sse_on_show(const IterationPicture *picture)
{
    const Frame *frame = picture->frame;
    const Moment *moment = &picture->moment;
    if (frame->drag.trial)
        return frame->drag.trial->sse;
    return sse_after(frame->scene, moment->reported_number - 1,
                     moment_is_arriving(moment) || moment->phase > PHASE_HALF);
}

static void draw_regions(const IterationPicture *picture)
{
    regions_draw(picture->canvas, picture->viewport, picture->centres, picture->palette,
                 picture->frame->drag.trial ? 1 : picture->moment.joined);
}

static CloudColours colours_of(const IterationPicture *picture, size_t index)
{
    g_autoptr(Clustering) clustering = analysis_clustering(picture->frame->scene->analysis, index);
    return marks_cluster_colours(picture->canvas, clustering, picture->palette);
}

// How much larger the rows that change are drawn. When many do, they stand out with less; and in a
// box, thousands drawn over the rest would hide the clusters in front of them.
static float swell_of(const IterationPicture *picture, size_t changing, float amount)
{
    if (picture->viewport->axes == VIEW_AXES && changing > MOST_SWOLLEN)
        return 1;
    float part = (float)changing / (float)picture->viewport->plot->rows;
    return 1 + amount * mix(0.8F, 0.3F, ease(part, 0.05F, 0.3F));
}

// The rows that a move leaves nearer another centre swell as it ends. They take their new colours
// in the next iteration, and shrink back as its own move begins.
static void colour_rows(const IterationPicture *picture, Cloud *cloud)
{
    static const float shrunk = 0.68F;
    const Moment *moment = &picture->moment;
    const Frame *frame = picture->frame;
    const Iteration *next = iteration_following(run_of(frame->scene), moment->index);
    float phase = (float)moment->phase;
    if (frame->drag.trial) {
        cloud->before = cloud->after =
            marks_cluster_colours(picture->canvas, frame->drag.trial, picture->palette);
    } else if (phase > shrunk) {
        cloud->before = colours_of(picture, moment->index);
        cloud->after = next ? colours_of(picture, moment->index + 1) : cloud->before;
        cloud->swell = next ? swell_of(picture, next->moved, ease(phase, 0.78F, 0.98F)) : 1;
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

static const IterativeType kmeans_type = {
    .takes_nearest = true,
    .step = step,
    .trial = trial,
    .objective = "Sum of squares",
    .objectives_a_step = 2,
    .objective_after = sse_after,
    .objective_on_show = sse_on_show,
    .repeat = "Each point goes to its nearest centre, and each centre to the mean of its points.",
    .say_half = kmeans_say_half,
    .say_converged = kmeans_say_converged,
    .draw_behind = draw_regions,
    .colour_rows = colour_rows,
};

static void init(Scene *scene)
{
    iterative_scene_init(scene, &kmeans_type);
}

const SceneType kmeans_scene = {
    .method = &kmeans_method,
    .size = sizeof(IterativeScene),
    .init = init,
    .clear = iterative_scene_clear,
    ITERATIVE_SCENE_TYPE("assign", "move"),
};
