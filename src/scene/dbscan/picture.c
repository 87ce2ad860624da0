#include "scene/dbscan/scene.h"

#include "util/memory.h"

enum { NOISE_ALPHA = 110 }; // under half, so that noise never hides a cluster

static const float border_paleness = 0.5F;
static const double briefest_step = 0.3; // seconds in which the eye can follow one

Colour shade_colour(const Theme *theme, Shade shade, Colour cluster)
{
    Colour paper = theme->background;
    paper.alpha = cluster.alpha;
    const Colour colours[] = {
        [SHADE_LOOSE] = colour_fade(theme->muted, NOISE_ALPHA / 255.0F),
        [SHADE_WAITING_CORE] = colour_mix(theme->muted, theme->ink, 0.15F),
        [SHADE_CORE] = cluster,
        [SHADE_BORDER] = colour_mix(cluster, paper, border_paleness),
    };
    return colours[shade];
}

// Takes over the labels, in which k marks a row that is in no cluster.
static Shading *shading_new(const DbscanScene *scene, uint32_t *labels, size_t k, double eps)
{
    const Density *density = scene->course->density;
    Shading *shading = g_malloc0(sizeof *shading + (k + 1) * sizeof *shading->sizes);
    shading->k = k;
    shading->index = labels;
    shading->class_counts =
        cluster_class_counts(space_observations(scene->scene.plot->space), labels, k);
    for (size_t row = 0; row < density->rows; row++) {
        uint32_t label = labels[row];
        bool core = density_core_distance(density, row) <= eps;
        Shade shade = label < k ? (core ? SHADE_CORE : SHADE_BORDER)
                      : core    ? SHADE_WAITING_CORE
                                : SHADE_LOOSE;
        shading->sizes[label]++;
        shading->counts[shade]++;
        shading->index[row] = shade + (label < k ? 2 * label : 0);
    }
    return shading;
}

static void shading_free(void *data)
{
    Shading *shading = data;
    memory_free(shading->index);
    g_free(shading->class_counts);
    g_free(shading);
}

static void *shading_of_step(void *scene, size_t step)
{
    const DbscanCourse *course = ((const DbscanScene *)scene)->course;
    return shading_new(scene, dbscan_labels_at(course, step), course->dbscan->k,
                       course->dbscan->eps);
}

// Under another eps. Without its clusters, it knows only the core rows.
static Shading *shading_of_drag(const DbscanScene *scene, Drag drag)
{
    size_t rows = scene->course->dbscan->rows;
    uint32_t *labels = labels_new(rows);
    for (size_t row = 0; row < rows; row++)
        labels[row] = drag.trial ? drag.trial->labels[row] : 0;
    return shading_new(scene, labels, drag.trial ? drag.trial->k : 0, drag.value);
}

DbscanPicture dbscan_picture(const Canvas *canvas, const Frame *frame, Rect area)
{
    static const MemoType shadings = {shading_of_step, shading_free};
    const DbscanScene *scene = (const DbscanScene *)frame->scene;
    const DbscanCourse *course = scene->course;
    size_t step = frame_step(frame) - 1;
    bool dragged = frame->drag.value > 0;
    DbscanPicture picture = {
        .canvas = canvas,
        .viewport = frame_viewport(canvas, frame, area),
        .frame = frame,
        .scene = scene,
        .dbscan = course->dbscan,
        .part = dragged                            ? PART_DRAG
                : step == 0                        ? PART_COUNT
                : step == dbscan_last_step(course) ? PART_END
                                                   : PART_WAVE,
        .step = step,
        .phase = 1,
        .seconds = frame->speed > 0 ? dbscan_step_seconds(course, step) / frame->speed : INFINITY,
        .eps = dragged ? frame->drag.value : course->dbscan->eps,
    };
    if (picture.part == PART_WAVE) {
        while (course->first_steps[picture.turn + 1] <= step)
            picture.turn++;
        picture.wave = step - course->first_steps[picture.turn];
    }
    if (picture.part == PART_DRAG) {
        Shading *shading = shading_of_drag(picture.scene, frame->drag);
        draw_list_keep(canvas->list, shading, shading_free);
        picture.shading = shading;
        return picture;
    }
    picture.shading = scene_recall(canvas, frame->scene, &shadings, picture.step);
    if (picture.seconds >= briefest_step) {
        picture.phase = (float)(frame->playhead - (double)picture.step);
        if (picture.step > 0)
            picture.before = scene_recall(canvas, frame->scene, &shadings, picture.step - 1);
    }
    return picture;
}
