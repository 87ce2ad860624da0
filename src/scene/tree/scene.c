#include "scene/tree/scene.h"

#include "scene/panel/layout.h"
#include "scene/panel/tooltip.h"
#include "scene/tree/dendrogram.h"
#include "scene/tree/picture.h"

#include <math.h>

enum { KEY_HEIGHT = 20, MATRIX_GAP = 6, FEWEST_LEAVES = 6 };

static const float dendrogram_share = 0.4F;
static const float heat_map_share = 0.52F; // with the dendrogram
static const float matrix_share = 0.46F;   // of the panel's height
static const double opening_seconds = 1;

typedef struct {
    Rect heading, plot, matrix, key, dendrogram, caption;
} TreeLayout;

static const Outline *outline_of(const Scene *scene)
{
    return &((const TreeScene *)scene)->outline;
}

static void init(Scene *base)
{
    TreeScene *scene = (TreeScene *)base;
    outline_init(&scene->outline, base->plot->space, base->analysis->fit.state);
    tree_plot_init(&scene->plot, base->plot, scene->outline.tree);
    heat_map_init(&scene->heat_map, &scene->outline);
}

static void clear(Scene *base)
{
    TreeScene *scene = (TreeScene *)base;
    heat_map_clear(&scene->heat_map);
    tree_plot_clear(&scene->plot);
    outline_clear(&scene->outline);
}

static size_t length(const Scene *scene)
{
    return scene->plot->rows - 1;
}

static double played(const Scene *scene, double playhead, double seconds)
{
    const Tree *tree = outline_of(scene)->tree;
    return pace_merges_at(tree, pace_time_of(tree, playhead) + seconds);
}

static void pace_film(const Scene *scene, int fps, GArray *playheads)
{
    const Tree *tree = outline_of(scene)->tree;
    double seconds = opening_seconds + pace_time_of(tree, (double)length(scene));
    for (size_t frame = 0; frame <= (size_t)ceil(seconds * fps); frame++) {
        double playhead = pace_merges_at(tree, (double)frame / fps - opening_seconds);
        g_array_append_val(playheads, playhead);
    }
}

static void open_frame(Frame *frame, bool playing)
{
    const Clustering *asked = frame->scene->analysis->fit.result;
    if (frame->k == 0)
        frame->k = asked ? asked->k : outline_natural_cut(outline_of(frame->scene));
    frame->k = MIN(frame->k, frame->scene->plot->rows);
    if (!playing)
        frame->playhead = MAX(frame->playhead, 1);
}

static Camera aim(const Frame *frame)
{
    g_autoptr(Clustering) cut =
        analysis_clustering(frame->scene->analysis, frame->scene->plot->rows - frame->k);
    return frame_camera_parting(frame, cut);
}

static TreeLayout lay_out(const Canvas *canvas, const Scene *scene, Rect area)
{
    bool worked = !canvas->view.heat_map && worked_is_shown(canvas, scene->plot, 0);
    float share = worked ? WORKED_SHARE : dendrogram_share;
    FrameLayout shared =
        layout_frame_shared(canvas, area, canvas->view.heat_map ? heat_map_share : share);
    TreeLayout layout = {.heading = shared.heading,
                         .plot = shared.plot,
                         .dendrogram = shared.panel,
                         .caption = shared.caption};
    if (worked) {
        layout.matrix = rect_cut_top(&layout.dendrogram, matrix_share * shared.panel.height);
        rect_cut_top(&layout.dendrogram, px(canvas, MATRIX_GAP));
    }
    if (scene->plot->classes)
        layout.key = rect_cut_top(&layout.dendrogram, px(canvas, KEY_HEIGHT));
    return layout;
}

static Rect plot_area(const Canvas *canvas, const Scene *scene, Rect area)
{
    return lay_out(canvas, scene, area).plot;
}

Rect tree_scene_dendrogram_area(const Canvas *canvas, const Scene *scene, Rect area)
{
    return lay_out(canvas, scene, area).dendrogram;
}

// The branch or the row under the pointer.
static uint32_t pointed_node(const TreePicture *picture, const Frame *frame,
                             const Viewport *viewport, const Dendrogram *dendrogram)
{
    uint32_t node =
        frame->hovering ? dendrogram_pick(dendrogram, picture->outline, frame->pointer) : NO_NODE;
    size_t row = 0;
    if (node != NO_NODE)
        return node;
    if (frame->hovering && tooltip_pick_row(picture->canvas, viewport, frame->pointer, &row))
        return (uint32_t)row;
    return NO_NODE;
}

// While a merge is made, and after it, the distances are those that it chose from.
static void draw_matrix(const TreePicture *picture, const Frame *frame, Rect area)
{
    size_t merge = (size_t)fmax(ceil(picture->merges), 1) - 1;
    g_auto(WorkedTable) table =
        worked_merge(frame->scene->plot->space, picture->outline->tree, merge);
    worked_draw(picture->canvas, &table, NULL, area);
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    TreePicture picture = tree_picture_new(canvas, frame);
    if (frame->overview) {
        overview_draw(&picture, area);
        return;
    }
    TreeLayout layout = lay_out(canvas, frame->scene, area);
    Viewport viewport = frame_viewport(canvas, frame, area);
    Dendrogram dendrogram =
        dendrogram_lay_out(canvas, picture.outline, frame->leaves, layout.dendrogram);
    picture.lit = pointed_node(&picture, frame, &viewport, &dendrogram);
    Point beside = frame->pointer;
    if (picture.lit == NO_NODE && frame->found_row > 0) {
        picture.lit = (uint32_t)frame->found_row - 1;
        beside = viewport_row(&viewport, picture.lit);
    }
    tree_words_draw_heading(&picture, true, &layout.heading);
    tree_plot_draw(&((const TreeScene *)frame->scene)->plot, &picture, &viewport);
    if (!rect_is_empty(layout.matrix))
        draw_matrix(&picture, frame, layout.matrix);
    classes_draw_key(&picture, layout.key);
    dendrogram_draw(&picture, &dendrogram);
    tree_words_draw_caption(&picture, &layout.caption);
    if (picture.lit != NO_NODE)
        tree_words_draw_card(&picture, &viewport, beside);
}

static ShortText title(const Frame *frame)
{
    return text_short("Merge %zu    k = %zu", frame_step(frame), frame->k);
}

static void overview_size(const Frame *frame, int *width, int *height)
{
    *width = OVERVIEW_WIDTH;
    *height = overview_height(outline_of(frame->scene), &frame->view);
}

static void show_leaves(Frame *frame, double from, double count)
{
    double rows = (double)frame->scene->plot->rows;
    from = fmax(fmin(from, rows - count), 0);
    frame->leaves = (LeafRange){from, fmin(from + count, rows)};
}

// Keeps the leaf at `y` in its place.
static void magnify(Frame *frame, const Dendrogram *dendrogram, float y, double factor)
{
    double before = frame->leaves.to - frame->leaves.from;
    double after = fmin(fmax(before / factor, FEWEST_LEAVES), (double)frame->scene->plot->rows);
    double leaf = dendrogram_leaf_at(dendrogram, y);
    show_leaves(frame, leaf - (leaf - frame->leaves.from) * after / before, after);
}

// In the dendrogram, a drag moves the cut, one that pans moves along the leaves, and the wheel
// magnifies them.
static Response gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    Rect room = tree_scene_dendrogram_area(canvas, frame->scene, area);
    if (gesture.kind == GESTURE_RELEASE ||
        (gesture.kind != GESTURE_DRAG && !rect_contains(room, gesture.at)))
        return (Response){0};
    const Outline *outline = outline_of(frame->scene);
    Dendrogram dendrogram = dendrogram_lay_out(canvas, outline, frame->leaves, room);
    if (gesture.kind == GESTURE_WHEEL) {
        magnify(frame, &dendrogram, gesture.at.y, gesture.factor);
    } else if (gesture.panning) {
        show_leaves(frame,
                    frame->leaves.from + (double)(gesture.from.y - gesture.at.y) / dendrogram.pitch,
                    frame->leaves.to - frame->leaves.from);
    } else {
        frame->playhead = (double)length(frame->scene);
        frame->k = dendrogram_cut_at(&dendrogram, outline, gesture.at.x);
        return (Response){.taken = true, .pauses = true};
    }
    return (Response){.taken = true};
}

static const Timeline timeline = {.length = length,
                                  .played = played,
                                  .pace_film = pace_film,
                                  .hold_seconds = 3,
                                  .skips_first_half = true};

const SceneType tree_scene = {
    .size = sizeof(TreeScene),
    .init = init,
    .clear = clear,
    .finds_rows = true,
    .timeline = &timeline,
    .miniature = &tree_miniature,
    .open = open_frame,
    .aim = aim,
    .draw = draw,
    .title = title,
    .plot_area = plot_area,
    .overview_size = overview_size,
    .gesture = gesture,
};
