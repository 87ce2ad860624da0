#include "scene/panel/layout.h"
#include "scene/panel/tooltip.h"
#include "scene/tree/picture.h"

enum { MATRIX_GAP = 6, FEWEST_LEAVES = 6 };

static const float dendrogram_share = 0.4F;
static const float heat_map_share = 0.52F; // with the dendrogram
static const float matrix_share = 0.46F;   // of the panel's height

typedef struct {
    FrameLayout frame; // whose panel is what the other two leave to the dendrogram
    Rect matrix, key;
} TreeLayout;

static const Outline *outline_of(const Frame *frame)
{
    return &((const TreeScene *)frame->scene)->outline;
}

static void init(Scene *base)
{
    TreeScene *scene = (TreeScene *)base;
    outline_init(&scene->outline, base->plot->space, base->analysis->fit.state);
    tree_trace_centres(scene);
}

static void clear(Scene *base)
{
    TreeScene *scene = (TreeScene *)base;
    g_free(scene->centres);
    g_free(scene->joins);
    g_array_unref(scene->landmarks);
    outline_clear(&scene->outline);
}

static void open_frame(Frame *frame, bool playing)
{
    const Clustering *asked = frame->scene->analysis->fit.result;
    if (frame->k == 0)
        frame->k = asked ? asked->k : outline_natural_cut(outline_of(frame));
    frame->k = MIN(frame->k, frame->scene->plot->rows);
    if (!playing)
        frame->playhead = MAX(frame->playhead, 1);
}

static Camera aim(const Frame *frame)
{
    g_autoptr(Clustering) cut = tree_frame_cut(frame);
    return frame_camera_parting(frame, cut);
}

static TreeLayout lay_out(const Canvas *canvas, const Scene *scene, Rect area)
{
    bool worked = !canvas->view.heat_map && worked_is_shown(canvas, scene->plot, 0);
    float share = worked ? WORKED_SHARE : canvas->view.heat_map ? heat_map_share : dendrogram_share;
    TreeLayout layout = {.frame = layout_frame_shared(canvas, area, share)};
    Rect *panel = &layout.frame.panel;
    if (worked) {
        layout.matrix = rect_cut_top(panel, matrix_share * panel->height);
        rect_cut_top(panel, px(canvas, MATRIX_GAP));
    }
    if (scene->plot->classes)
        layout.key = rect_cut_top(panel, px(canvas, CLASS_KEY_LINE));
    return layout;
}

static Rect plot_area(const Canvas *canvas, const Scene *scene, Rect area)
{
    return lay_out(canvas, scene, area).frame.plot;
}

Rect tree_scene_dendrogram_area(const Canvas *canvas, const Scene *scene, Rect area)
{
    return lay_out(canvas, scene, area).frame.panel;
}

// The branch or the row under the pointer.
static uint32_t pointed_node(const TreePicture *picture, Point pointer)
{
    uint32_t node = dendrogram_pick(&picture->dendrogram, pointer);
    size_t row = 0;
    return node == NO_NODE && tooltip_pick_row(picture->canvas, &picture->viewport, pointer, &row)
               ? (uint32_t)row
               : node;
}

// While a merge is made, and after it, the distances are those that it chose from.
static void draw_matrix(const TreePicture *picture, Rect area)
{
    size_t merge = (size_t)fmax(ceil(picture->merges), 1) - 1;
    g_auto(WorkedTable) table = worked_merge(picture->outline->space, picture->tree, merge);
    worked_draw(picture->canvas, &table, NULL, area);
}

static void draw(const Canvas *canvas, const Frame *frame, Rect area)
{
    if (frame->overview) {
        tree_draw_overview(canvas, frame, area);
        return;
    }
    TreeLayout layout = lay_out(canvas, frame->scene, area);
    TreePicture picture = tree_picture_new(canvas, frame, layout.frame.panel);
    picture.viewport = frame_viewport(canvas, frame, area);
    picture.lit = frame->hovering ? pointed_node(&picture, frame->pointer) : NO_NODE;
    Point beside = frame->pointer;
    if (picture.lit == NO_NODE && frame->found_row > 0) {
        picture.lit = (uint32_t)frame->found_row - 1;
        beside = viewport_row(&picture.viewport, picture.lit);
    }
    tree_draw_heading(&picture, layout.frame.heading);
    tree_draw_plot(&picture);
    if (!rect_is_empty(layout.matrix))
        draw_matrix(&picture, layout.matrix);
    tree_draw_class_key(&picture, layout.key);
    tree_draw_dendrogram(&picture);
    tree_draw_caption(&picture, layout.frame.caption);
    if (picture.lit != NO_NODE)
        tree_draw_card(&picture, beside);
}

// In the dendrogram, a drag moves the cut, one that pans moves along the leaves, and the wheel
// magnifies them about the pointer.
static Response gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    Rect room = tree_scene_dendrogram_area(canvas, frame->scene, area);
    if (gesture.kind == GESTURE_RELEASE ||
        (gesture.kind != GESTURE_DRAG && !rect_contains(room, gesture.at)))
        return (Response){0};
    Dendrogram dendrogram = dendrogram_lay_out(canvas, outline_of(frame), frame->leaves, room);
    bool wheel = gesture.kind == GESTURE_WHEEL;
    if (!wheel && !gesture.panning) {
        frame->playhead = (double)scene_length(frame->scene);
        frame->k = dendrogram_cut_at(&dendrogram, gesture.at.x);
        return (Response){.taken = true, .pauses = true};
    }
    // The leaf that was under the pointer stays there.
    double rows = (double)frame->scene->plot->rows;
    double count = frame->leaves.to - frame->leaves.from;
    count = wheel ? fmin(fmax(count / gesture.factor, FEWEST_LEAVES), rows) : count;
    double above = (gesture.at.y - dendrogram.branches.y) / dendrogram.branches.height * count;
    double held = dendrogram_leaf_at(&dendrogram, wheel ? gesture.at.y : gesture.from.y);
    double from = fmax(fmin(held - above, rows - count), 0);
    frame->leaves = (LeafRange){from, fmin(from + count, rows)};
    return (Response){.taken = true};
}

const SceneType tree_scene = {
    .size = sizeof(TreeScene),
    .init = init,
    .clear = clear,
    .finds_rows = true,
    .timeline = &tree_timeline,
    .miniature = &tree_miniature,
    .open = open_frame,
    .aim = aim,
    .draw = draw,
    .plot_area = plot_area,
    .overview_size = tree_overview_size,
    .gesture = gesture,
};
