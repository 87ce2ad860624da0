// DBSCAN as a scene. Its steps are those of its course: the count, each wave, and the noise.
#include "scene/dbscan/scene.h"
#include "scene/panel/layout.h"

static void init(Scene *base)
{
    DbscanScene *scene = (DbscanScene *)base;
    scene->course = base->analysis->fit.state;
    dbscan_scene_survey(scene);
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

// A press on the curve takes hold of eps.
static Response gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    if (gesture.panning || gesture.kind == GESTURE_WHEEL)
        return (Response){0};
    Rect panel = layout_frame(canvas, area).panel;
    return dbscan_curve_gesture(canvas, frame, dbscan_panel_layout(canvas, panel).curve, gesture);
}

static double miniature_position(const Analysis *analysis, double progress)
{
    return fmin(progress, 1) * (double)analysis_steps(analysis);
}

static ShortText miniature_status(Analysis *analysis, size_t state)
{
    g_autoptr(Clustering) reached = analysis_clustering(analysis, MAX(state, 1) - 1);
    return text_short("rows reached: %s",
                      text_count(analysis->fit.space->points.rows - reached->noise).text);
}

static const Timeline timeline = {
    .length = scene_steps, .earliest = 1, .played = played, .hold_seconds = 2.5};
static const Miniature miniature = {.position = miniature_position, .status = miniature_status};

const SceneType dbscan_scene = {
    .size = sizeof(DbscanScene),
    .init = init,
    .timeline = &timeline,
    .miniature = &miniature,
    .draw = draw,
    .title = dbscan_title,
    .plot_area = plot_area,
    .gesture = gesture,
};
