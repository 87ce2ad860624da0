// DBSCAN as a scene. Its steps are those of its course: the count, each wave, and the noise.
#include "scene/dbscan/scene.h"
#include "scene/panel/layout.h"

static void init(Scene *base)
{
    DbscanScene *scene = (DbscanScene *)base;
    scene->course = base->analysis->fit.state;
    memo_init(&scene->shadings, &step_shadings, &base->analysis->fit);
    dbscan_scene_survey(scene);
}

static void clear(Scene *scene)
{
    memo_clear(&((DbscanScene *)scene)->shadings);
}

static double played(const Scene *scene, double playhead, double seconds)
{
    return dbscan_played(((const DbscanScene *)scene)->course, playhead, seconds);
}

static Rect plot_area(const Canvas *canvas, G_GNUC_UNUSED const Scene *scene, Rect area)
{
    return layout_frame(canvas, area).plot;
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    FrameLayout layout = layout_frame(canvas, area);
    Viewport viewport = frame_viewport(canvas, frame, area);
    DbscanPicture picture = dbscan_picture(canvas, frame);
    dbscan_heading_draw(&picture, layout.heading);
    dbscan_plot_draw(&picture, &viewport);
    dbscan_panel_draw(&picture, layout.panel);
    dbscan_caption_draw(&picture, layout.caption);
    if (frame->hovering && picture.part != PART_DRAG)
        dbscan_plot_describe(&picture, &viewport);
}

// A press in the legend singles a cluster out, and one on the curve takes hold of eps.
static Response gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    if (gesture.panning || gesture.kind == GESTURE_WHEEL)
        return (Response){0};
    Rect panel = layout_frame(canvas, area).panel;
    size_t entry = dbscan_panel_pick(canvas, frame, panel, gesture.at);
    if (gesture.kind == GESTURE_PRESS && entry > 0) {
        view_single_out(&frame->view, entry);
        return (Response){0};
    }
    return dbscan_curve_gesture(canvas, frame, dbscan_panel_layout(canvas, panel).curve, gesture);
}

const SceneType dbscan_scene = {
    .method = &dbscan_method,
    .size = sizeof(DbscanScene),
    .init = init,
    .clear = clear,
    .length = scene_steps,
    .phases = 1,
    .first = 1,
    .earliest = 1,
    .glides_throughout = true,
    .played = played,
    .hold_seconds = 2.5,
    .draw = draw,
    .title = dbscan_title,
    .plot_area = plot_area,
    .gesture = gesture,
};
