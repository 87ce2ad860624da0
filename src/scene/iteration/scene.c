#include "scene/iteration/iterative.h"

#include "scene/iteration/parts.h"
#include "scene/panel/heading.h"
#include "scene/panel/layout.h"
#include "scene/panel/tooltip.h"
#include "scene/plot/marks.h"

void iterative_scene_init(Scene *scene, const IterativeType *type)
{
    IterativeScene *iterative = (IterativeScene *)scene;
    iterative->type = type;
    iterative->images = image_rows_find(scene->analysis->dataset->values);
    memo_init(&iterative->curves, &iteration_curves, scene);
    memo_init(&iterative->arrivals, &arrival_clusterings, scene);
    memo_init(&iterative->chances, &seed_chances, scene);
}

void iterative_scene_clear(Scene *scene)
{
    memo_clear(&((IterativeScene *)scene)->curves);
    memo_clear(&((IterativeScene *)scene)->arrivals);
    memo_clear(&((IterativeScene *)scene)->chances);
}

static bool is_worked(const Canvas *canvas, const Scene *scene)
{
    return iterative_type(scene)->takes_nearest &&
           worked_is_shown(canvas, scene->plot, scene_options(scene)->k);
}

static FrameLayout layout_of(const Canvas *canvas, const Scene *scene, Rect area)
{
    const Space *space = scene->plot->space;
    if (is_worked(canvas, scene))
        return layout_frame_shared(canvas, area, WORKED_SHARE);
    return space_is_picture(space) ? photograph_layout(canvas, space, area)
                                   : layout_frame(canvas, area);
}

Rect iterative_plot_area(const Canvas *canvas, const Scene *scene, Rect area)
{
    return layout_of(canvas, scene, area).plot;
}

// One view serves the whole run. The stages are closer at first, where the run plays slowly.
Camera iterative_camera(const Frame *frame)
{
    size_t length = scene_length(frame->scene);
    size_t count = MIN(length, CAMERA_STAGES - 1);
    Matrix stages[CAMERA_STAGES];
    for (size_t i = 0; i < count; i++)
        stages[i] = scene_step(frame->scene, i + (length - count) * i * i / (count * count)).from;
    stages[count] = scene_step(frame->scene, length - 1).centres;
    return camera_parting(frame->view.camera, frame->scene->plot, stages, count + 1);
}

static RowCard describe_row(const IterationPicture *picture, size_t row,
                            const Clustering *clustering)
{
    RowCard card = row_card(row, clustering);
    if (picture->moment.seeds < picture->k) {
        double chance = seeds_chance_of_row(picture->frame->scene, picture->moment.seeds, row);
        g_autofree char *percent = g_strconcat(text_number(100 * chance, 2).text, "%", NULL);
        row_card_add(&card, "chance to be next", percent);
    } else if (picture->moment.joined > 0.5F && picture->type->describe_row) {
        picture->type->describe_row(picture, &card);
    }
    return card;
}

static void draw_tooltip(const IterationPicture *picture)
{
    Point pointer = picture->frame->pointer;
    g_autoptr(Clustering) clustering = iteration_clustering(picture->frame, &picture->moment);
    size_t centre = centre_at(picture->canvas, picture->viewport, &picture->moment, pointer);
    size_t row = 0;
    if (centre > 0)
        tooltip_cluster(picture->canvas, picture->viewport, pointer, clustering, centre - 1);
    else if (tooltip_pick_row(picture->canvas, picture->viewport, pointer, &row))
        tooltip_of_row(picture->canvas, picture->viewport, pointer,
                       describe_row(picture, row, clustering));
}

static WorkedTable work_out(const IterationPicture *picture)
{
    const Scene *scene = picture->frame->scene;
    const Space *space = scene->plot->space;
    const Moment *moment = &picture->moment;
    if (picture->frame->drag.trial)
        return worked_distances(space, picture->centres, moment->now.from, true);
    if (moment->phase > PHASE_HALF)
        return worked_means(space, moment->now.from, moment->now.centres);
    Matrix earlier = scene_step(scene, moment->index - (moment->index > 0)).from;
    Matrix centres = moment->now.from;
    centres.rows = earlier.rows = moment->seeds;
    return worked_distances(space, centres, earlier, !moment_is_arriving(moment));
}

static void draw_panel(const IterationPicture *picture, Rect area)
{
    const Scene *scene = picture->frame->scene;
    if (is_worked(picture->canvas, scene)) {
        g_auto(WorkedTable) table = work_out(picture);
        worked_draw(picture->canvas, &table, picture->palette, area);
    } else if (space_is_picture(scene->plot->space)) {
        photograph_panel_draw(picture, area);
    } else {
        iteration_panel_draw(picture, area);
    }
}

void iterative_draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    const Scene *scene = frame->scene;
    Viewport viewport = frame_viewport(canvas, frame, area);
    Moment moment = moment_of(frame);
    g_auto(Matrix) own = moment_centres(&moment);
    Matrix centres = frame->drag.trial ? frame->drag.trial->centres : own;
    bool photograph = space_is_picture(scene->plot->space);
    IterationPicture picture = {
        .canvas = canvas,
        .viewport = &viewport,
        .frame = frame,
        .type = iterative_type(scene),
        .moment = moment,
        .k = centres.rows,
        .palette = photograph ? photograph_palette(canvas, centres)
                              : marks_palette(canvas, centres.rows, frame->view.only_cluster),
        .centres = centres,
        .spots = marks_spots(canvas, scene->plot, centres),
    };

    FrameLayout layout = layout_of(canvas, scene, area);
    g_autofree char *method = iteration_describe(scene);
    g_autofree char *subtitle = heading_describe(scene->plot->space, method);
    heading_draw(canvas, &layout.heading, iterative_title(frame).text, subtitle);
    iteration_plot_draw(&picture);
    draw_panel(&picture, layout.panel);
    Caption caption = iteration_caption(&picture);
    caption_draw(canvas, &layout.caption, caption.lead, caption.sentence);
    if (frame->hovering && !frame->drag.trial && !photograph)
        draw_tooltip(&picture);
}

// A press in the legend singles a cluster out, and one on a centre takes hold of it.
Response iterative_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    if (gesture.panning || gesture.kind == GESTURE_WHEEL)
        return (Response){0};
    Rect panel = layout_of(canvas, frame->scene, area).panel;
    size_t entry = space_is_picture(frame->scene->plot->space)
                       ? photograph_panel_pick(canvas, frame, panel, gesture.at)
                       : iteration_panel_pick(canvas, frame, panel, gesture.at);
    if (gesture.kind == GESTURE_PRESS && entry > 0 && !is_worked(canvas, frame->scene)) {
        view_single_out(&frame->view, entry);
        return (Response){0};
    }
    Viewport viewport = frame_viewport(canvas, frame, area);
    return centre_drag(canvas, &viewport, frame, gesture);
}
