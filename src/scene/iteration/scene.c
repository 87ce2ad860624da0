#include "scene/iteration/parts.h"

#include "method/scores/scores.h"
#include "scene/plot/marks.h"

void iterative_init(Scene *scene)
{
    ((IterativeScene *)scene)->images = image_rows_find(scene->analysis->dataset->values);
    ((IterativeScene *)scene)->baseline = purity_baseline(space_observations(scene->plot->space));
}

static bool is_worked(const Canvas *canvas, const Scene *scene)
{
    return scene->type->iterative->takes_nearest &&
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

static void describe_row(const IterationPicture *picture, size_t row)
{
    const Moment *moment = &picture->moment;
    Tooltip tooltip = tooltip_of_row(picture->canvas, picture->scene->plot, row,
                                     iteration_clustering(picture), NULL);
    if (moment->seeds < picture->k) {
        double chance = seeds_chance_of_row(picture->scene, moment->seeds, row);
        tooltip_add(&tooltip, "chance to be next",
                    text_short("%s%%", text_number(100 * chance, 2).text).text);
    } else if (moment->joined > 0.5F && picture->type->describe_row) {
        picture->type->describe_row(picture, row, &tooltip);
    }
    tooltip_draw_row(&tooltip, picture->viewport, row, picture->frame->pointer);
}

static void draw_tooltip(const IterationPicture *picture, Point pointer)
{
    size_t centre = centre_at(picture, pointer);
    size_t row = 0;
    if (centre > 0)
        tooltip_cluster(picture->canvas, picture->scene->plot->space, pointer,
                        iteration_clustering(picture), centre - 1);
    else if (tooltip_pick_row(picture->canvas, picture->viewport, pointer, &row))
        describe_row(picture, row);
}

static WorkedTable work_out(const IterationPicture *picture)
{
    const Space *space = picture->scene->plot->space;
    const Moment *moment = &picture->moment;
    if (picture->dragged)
        return worked_distances(space, picture->centres, moment->now.from, true);
    if (moment->phase > PHASE_HALF)
        return worked_means(space, moment->now.from, moment->now.centres);
    Matrix earlier = scene_step(picture->scene, moment->index - (moment->index > 0)).from;
    Matrix centres = moment->now.from;
    centres.rows = earlier.rows = moment->seeds;
    return worked_distances(space, centres, earlier, !moment_is_arriving(moment));
}

static void draw_panel(const IterationPicture *picture, Rect area)
{
    if (is_worked(picture->canvas, picture->scene)) {
        g_auto(WorkedTable) table = work_out(picture);
        worked_draw(picture->canvas, &table, picture->palette, area);
    } else if (space_is_picture(picture->scene->plot->space)) {
        photograph_panel_draw(picture, area);
    } else if (!rect_is_empty(area)) {
        iteration_panel_draw(picture, area);
    }
}

IterationPicture iteration_picture(const Canvas *canvas, const Frame *frame, Rect area)
{
    Scene *scene = frame->scene;
    Viewport viewport = frame_viewport(canvas, frame, area);
    Moment moment = moment_of(frame);
    Matrix own = moment_centres(&moment);
    draw_list_keep(canvas->list, own.values, g_free);
    Matrix centres = frame->drag.trial ? frame->drag.trial->centres : own;
    return (IterationPicture){
        .canvas = canvas,
        .viewport = draw_list_copy(canvas->list, &viewport, sizeof viewport),
        .frame = frame,
        .scene = scene,
        .type = scene->type->iterative,
        .moment = moment,
        .figures = iteration_figures(canvas, frame, &moment),
        .dragged = frame->drag.trial,
        .k = centres.rows,
        .palette = space_is_picture(scene->plot->space)
                       ? photograph_palette(canvas, centres)
                       : marks_palette(canvas, centres.rows, frame->view.only_cluster),
        .centres = centres,
        .spots = marks_spots(canvas, scene->plot, centres),
    };
}

void iterative_draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    IterationPicture picture = iteration_picture(canvas, frame, area);
    FrameLayout layout = layout_of(canvas, frame->scene, area);
    iteration_heading_draw(&picture, layout.heading);
    iteration_plot_draw(&picture);
    draw_panel(&picture, layout.panel);
    iteration_caption_draw(&picture, layout.caption);
    if (frame->hovering && !picture.dragged && !space_is_picture(frame->scene->plot->space))
        draw_tooltip(&picture, frame->pointer);
}
