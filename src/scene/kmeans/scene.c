// A k-means run as a scene. A step is an iteration, and its phases are to assign and to move.
#include "scene/kmeans/centre_drag.h"
#include "scene/kmeans/panel.h"
#include "scene/kmeans/plot.h"
#include "scene/kmeans/words.h"
#include "scene/panel/heading.h"
#include "scene/panel/tooltip.h"

#include <math.h>

enum { PANEL_WIDTH = 280, PANEL_LEFT = 24, PANEL_RIGHT = 40, PANEL_TOP = 22, PANEL_BOTTOM = 26 };

typedef struct {
    Rect heading, plot, caption, panel;
} Layout;

static Layout lay_out(const Canvas *canvas, Rect area)
{
    Layout layout;
    layout.heading = rect_cut_top(&area, px(canvas, HEADING_HEIGHT));
    rect_cut_right(&area, MIN(px(canvas, PANEL_RIGHT), area.width / 32));
    layout.panel = rect_cut_right(&area, px(canvas, PANEL_WIDTH));
    rect_cut_top(&layout.panel, MIN(px(canvas, PANEL_TOP), area.height / 30));
    rect_cut_bottom(&layout.panel, MIN(px(canvas, PANEL_BOTTOM), area.height / 30));
    rect_cut_right(&area, px(canvas, PANEL_LEFT));
    layout.caption = rect_cut_bottom(&area, px(canvas, CAPTION_HEIGHT));
    layout.plot = area;
    return layout;
}

static Rect plot_area(const Canvas *canvas, Rect area)
{
    return lay_out(canvas, area).plot;
}

static size_t length(const Scene *scene)
{
    return analysis_steps(scene->analysis);
}

static double played(const Scene *scene, double playhead, double seconds)
{
    size_t index = MIN((size_t)playhead, length(scene) - 1);
    return playhead + seconds / iteration_seconds(scene_run(scene), index);
}

// Each iteration gets whole frames, the last of which shows it finished.
static void pace_film(const Scene *scene, int fps, GArray *playheads)
{
    for (size_t index = 0; index < length(scene); index++) {
        long frames = MAX(lround(iteration_seconds(scene_run(scene), index) * fps), 1);
        for (long frame = 1; frame <= frames; frame++) {
            double playhead = (double)index + (double)frame / (double)frames;
            g_array_append_val(playheads, playhead);
        }
    }
}

static void open_frame(Frame *frame, bool playing)
{
    if (!playing && frame->playhead == 0)
        frame->playhead = 1;
}

static void draw_tooltip(const Canvas *canvas, const Viewport *viewport, const Frame *frame,
                         const Moment *moment)
{
    bool assigned = moment->before || moment->assigned > 0;
    g_autoptr(Clustering) clustering =
        assigned ? analysis_clustering(frame->scene->analysis, moment->index) : NULL;
    size_t centre = centre_at(canvas, viewport, moment, frame->pointer);
    if (centre > 0)
        tooltip_cluster(canvas, viewport, frame->pointer, clustering, centre - 1);
    else
        tooltip_row(canvas, viewport, frame->pointer, clustering);
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    Layout layout = lay_out(canvas, area);
    Moment moment = moment_of(frame);
    g_autofree char *method = kmeans_describe(scene_run(frame->scene));
    g_autofree char *subtitle = heading_describe(frame->scene->plot->space, method);
    heading_draw(canvas, &layout.heading, kmeans_title(&moment).text, subtitle);

    Viewport viewport = frame_viewport(canvas, frame, area);
    kmeans_plot_draw(canvas, &viewport, frame, &moment);
    kmeans_panel_draw(canvas, frame, &moment, layout.panel);
    Caption caption = kmeans_caption(frame, &moment);
    caption_draw(canvas, &layout.caption, caption.lead, caption.sentence);
    if (frame->hovering && !frame->drag.trial)
        draw_tooltip(canvas, &viewport, frame, &moment);
}

static ShortText title(const Frame *frame)
{
    Moment moment = moment_of(frame);
    return kmeans_title(&moment);
}

// A press in the legend singles a cluster out, and one on a centre takes hold of it.
static Response gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    if (gesture.panning || gesture.kind == GESTURE_WHEEL)
        return (Response){0};
    Moment moment = moment_of(frame);
    size_t entry =
        kmeans_panel_pick(canvas, frame, &moment, lay_out(canvas, area).panel, gesture.at);
    if (gesture.kind == GESTURE_PRESS && entry > 0) {
        view_single_out(&frame->view, entry);
        return (Response){0};
    }
    Viewport viewport = frame_viewport(canvas, frame, area);
    return centre_drag(canvas, &viewport, frame, gesture);
}

const SceneType kmeans_scene = {
    .method = &kmeans_method,
    .length = length,
    .phases = 2,
    .phase_names = (const char *const[]){"seeds", "assign", "move", NULL},
    .first = 1,
    .earliest = PLAYHEAD_SEEDED,
    .played = played,
    .pace_film = pace_film,
    .hold_seconds = 2.5,
    .open = open_frame,
    .draw = draw,
    .title = title,
    .plot_area = plot_area,
    .curves = kmeans_curves,
    .gesture = gesture,
};
