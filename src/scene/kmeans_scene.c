#include "scene/kmeans_scene.h"

#include "scene/heading.h"
#include "scene/kmeans_panel.h"
#include "scene/kmeans_plot.h"
#include "scene/kmeans_words.h"

enum { PANEL_WIDTH = 280, PANEL_LEFT = 24, PANEL_RIGHT = 40, PANEL_TOP = 22, PANEL_BOTTOM = 26 };

typedef struct {
    Rect heading, plot, caption, panel;
} Layout;

KmeansScene *kmeans_scene_new(Plot *plot, Run *run)
{
    KmeansScene *scene = g_atomic_rc_box_new0(KmeansScene);
    scene->plot = plot_ref(plot);
    scene->run = run_ref(run);
    return scene;
}

static void kmeans_scene_clear(void *data)
{
    KmeansScene *scene = data;
    assignment_cache_clear(&scene->assignments);
    run_unref(scene->run);
    plot_unref(scene->plot);
}

void kmeans_scene_unref(KmeansScene *scene)
{
    g_atomic_rc_box_release_full(scene, kmeans_scene_clear);
}

Assignment *kmeans_scene_assignment(KmeansScene *scene, size_t index)
{
    return assignment_cache_get(&scene->assignments, scene->plot->space->points, scene->run, index);
}

static Layout lay_out(const Stage *stage, Rect area)
{
    Layout layout;
    layout.heading = rect_cut_top(&area, px(stage, HEADING_HEIGHT));
    rect_cut_right(&area, MIN(px(stage, PANEL_RIGHT), area.width / 32));
    layout.panel = rect_cut_right(&area, px(stage, PANEL_WIDTH));
    rect_cut_top(&layout.panel, MIN(px(stage, PANEL_TOP), area.height / 30));
    rect_cut_bottom(&layout.panel, MIN(px(stage, PANEL_BOTTOM), area.height / 30));
    rect_cut_right(&area, px(stage, PANEL_LEFT));
    layout.caption = rect_cut_bottom(&area, px(stage, CAPTION_HEIGHT));
    layout.plot = area;
    return layout;
}

void kmeans_shot_draw(const Stage *stage, const KmeansShot *shot, Rect area)
{
    const KmeansScene *scene = shot->scene;
    Layout layout = lay_out(stage, area);
    Moment moment = moment_at(scene->run, shot->playhead);

    g_autofree char *method = kmeans_method(scene->run);
    g_autofree char *subtitle = heading_describe(scene->plot->space, method);
    heading_draw(stage, &layout.heading, kmeans_title(&moment).text, subtitle);

    Lens lens = kmeans_shot_lens(stage, shot, area);
    kmeans_plot_draw(stage, &lens, shot, &moment);
    kmeans_panel_draw(stage, shot, &moment, layout.panel);

    Caption caption = kmeans_caption(shot, &moment);
    caption_draw(stage, &layout.caption, caption.lead, caption.sentence);
}

Lens kmeans_shot_lens(const Stage *stage, const KmeansShot *shot, Rect area)
{
    return lens_new(stage, shot->scene->plot, lay_out(stage, area).plot, shot->view.camera);
}

size_t kmeans_shot_pick_entry(const Stage *stage, const KmeansShot *shot, Rect area, Point point)
{
    Moment moment = moment_at(shot->scene->run, shot->playhead);
    return kmeans_panel_pick(stage, shot, &moment, lay_out(stage, area).panel, point);
}
