#include "scene/tree_scene.h"

#include "scene/dendrogram.h"
#include "scene/heading.h"
#include "scene/marks.h"
#include "scene/tree_classes.h"
#include "scene/tree_plot.h"
#include "scene/tree_words.h"

#include <math.h>

enum { SIDE_MARGIN = 36, GUTTER = 14, KEY_GAP = 8, KEY_HEIGHT = 20, FEWEST_LEAVES = 6 };

static const float dendrogram_share = 0.4F;

static const double seconds_per_merge = 1.5;
static const double least_seconds_to_follow = 0.2;
static const double least_seconds = 7;
static const double most_seconds = 22;

struct TreeScene {
    Outline outline;
    TreePlot plot;
    GMutex lock;
    Cut *cut; // the one last drawn
};

typedef struct {
    Rect heading, plot, key, dendrogram, caption;
} Layout;

TreeScene *tree_scene_new(Plot *plot, Tree *tree)
{
    TreeScene *scene = g_atomic_rc_box_new0(TreeScene);
    outline_init(&scene->outline, plot->space, tree);
    tree_plot_init(&scene->plot, plot_ref(plot), tree);
    g_mutex_init(&scene->lock);
    return scene;
}

TreeScene *tree_scene_ref(TreeScene *scene)
{
    return g_atomic_rc_box_acquire(scene);
}

static void tree_scene_clear(void *data)
{
    TreeScene *scene = data;
    g_clear_pointer(&scene->cut, cut_unref);
    g_mutex_clear(&scene->lock);
    tree_plot_clear(&scene->plot);
    outline_clear(&scene->outline);
}

void tree_scene_unref(TreeScene *scene)
{
    g_atomic_rc_box_release_full(scene, tree_scene_clear);
}

TreeState tree_scene_start(const TreeScene *scene, size_t k)
{
    size_t rows = scene->outline.tree->rows;
    return (TreeState){
        .k = k > 0 ? MIN(k, rows) : outline_natural_cut(&scene->outline),
        .leaves = {0, (double)rows},
    };
}

static Layout lay_out(TreeCanvas canvas)
{
    const Stage *stage = &(Stage){.scale = canvas.scale};
    Layout layout;
    Rect area = canvas.area;
    layout.heading = rect_cut_top(&area, px(stage, HEADING_HEIGHT));

    rect_cut_right(&area, fminf(px(stage, SIDE_MARGIN), area.width / 32));
    layout.dendrogram = rect_cut_right(&area, dendrogram_share * area.width);
    rect_cut_top(&layout.dendrogram, px(stage, KEY_GAP));
    rect_cut_bottom(&layout.dendrogram, px(stage, KEY_GAP));
    layout.key = rect_cut_top(&layout.dendrogram, px(stage, KEY_HEIGHT));
    rect_cut_right(&area, px(stage, GUTTER));
    layout.caption = rect_cut_bottom(&area, px(stage, CAPTION_HEIGHT));
    layout.plot = area;
    return layout;
}

// It lasts as long as the list's picture.
static const Cut *cut_into(TreeScene *scene, size_t k, DrawList *list)
{
    g_mutex_lock(&scene->lock);
    if (!scene->cut || scene->cut->k != k) {
        g_clear_pointer(&scene->cut, cut_unref);
        scene->cut = cut_new(&scene->outline, k);
    }
    Cut *cut = cut_ref(scene->cut);
    g_mutex_unlock(&scene->lock);
    draw_list_keep(list, cut, (GDestroyNotify)cut_unref);
    return cut;
}

// A film shows no whole number of merges until its end. A paused window does.
static bool is_hurried(const TreeScene *scene, double merges)
{
    double seconds =
        tree_scene_time_of(scene, ceil(merges)) - tree_scene_time_of(scene, floor(merges));
    return seconds > 0 && seconds < least_seconds_to_follow;
}

void tree_scene_draw(TreeScene *scene, DrawList *list, TreeCanvas canvas, const View *view,
                     TreeState state)
{
    draw_list_keep(list, tree_scene_ref(scene), (GDestroyNotify)tree_scene_unref);
    Stage stage = {list, theme_get(view->theme), canvas.scale};
    TreeShot shot = {&stage,
                     &scene->outline,
                     cut_into(scene, state.k, list),
                     marks_palette(&stage, state.k, view->only_cluster),
                     state,
                     is_hurried(scene, state.merges)};
    Layout layout = lay_out(canvas);
    tree_words_draw_heading(&shot, &layout.heading);
    tree_plot_draw(&scene->plot, &shot, view, layout.plot);
    classes_draw_key(&shot, layout.key);
    dendrogram_draw(&shot, layout.dendrogram);
    tree_words_draw_caption(&shot, &layout.caption);
}

// The first merges are slow enough to follow, and so are the last: time is the logarithm of the
// ratio of the merges done to those left, with some added to each.
typedef struct {
    double merges, lead, tail;
    double seconds_per_unit;
} Pace;

static double pace_units(const Pace *pace, double merges)
{
    return log1p(merges / pace->lead) - log1p(-merges / (pace->merges + pace->tail));
}

static Pace pace_of(const TreeScene *scene)
{
    double merges = fmax((double)scene->outline.tree->rows - 1, 1);
    Pace pace = {merges, 3 + merges / 10, 3, 0};
    pace.seconds_per_unit =
        CLAMP(seconds_per_merge * merges, least_seconds, most_seconds) / pace_units(&pace, merges);
    return pace;
}

double tree_scene_time_of(const TreeScene *scene, double merges)
{
    Pace pace = pace_of(scene);
    return pace.seconds_per_unit * pace_units(&pace, merges);
}

double tree_scene_merges_at(const TreeScene *scene, double seconds)
{
    double all = (double)scene->outline.tree->rows - 1;
    if (seconds >= tree_scene_time_of(scene, all))
        return all;
    Pace pace = pace_of(scene);
    double growth = expm1(fmax(seconds, 0) / pace.seconds_per_unit);
    double merges = growth / (1 / pace.lead + (growth + 1) / (pace.merges + pace.tail));
    // A whole number of merges must survive the trip to seconds and back.
    return fabs(merges - round(merges)) < 1e-6 ? round(merges) : merges;
}

Rect tree_scene_plot_area(TreeCanvas canvas)
{
    return lay_out(canvas).plot;
}

Rect tree_scene_dendrogram_area(TreeCanvas canvas)
{
    return lay_out(canvas).dendrogram;
}

static Dendrogram dendrogram_of(const TreeScene *scene, TreeCanvas canvas, TreeState state)
{
    return dendrogram_lay_out(&(Stage){.scale = canvas.scale, .theme = theme_get(THEME_LIGHT)},
                              &scene->outline, state.leaves, lay_out(canvas).dendrogram);
}

size_t tree_scene_cut_at(const TreeScene *scene, TreeCanvas canvas, TreeState state, Point point)
{
    Dendrogram dendrogram = dendrogram_of(scene, canvas, state);
    return dendrogram_cut_at(&dendrogram, &scene->outline, point.x);
}

static LeafRange leaves_within(const TreeScene *scene, double from, double count)
{
    double rows = (double)scene->outline.tree->rows;
    from = fmax(fmin(from, rows - count), 0);
    return (LeafRange){from, fmin(from + count, rows)};
}

LeafRange tree_scene_zoom(const TreeScene *scene, TreeCanvas canvas, TreeState state, Point point,
                          double factor)
{
    Dendrogram dendrogram = dendrogram_of(scene, canvas, state);
    double before = state.leaves.to - state.leaves.from;
    double after = fmin(fmax(before / factor, FEWEST_LEAVES), (double)scene->outline.tree->rows);
    double leaf = dendrogram_leaf_at(&dendrogram, point.y);
    return leaves_within(scene, leaf - (leaf - state.leaves.from) * after / before, after);
}

LeafRange tree_scene_scroll(const TreeScene *scene, TreeCanvas canvas, TreeState state, Point from,
                            Point to)
{
    Dendrogram dendrogram = dendrogram_of(scene, canvas, state);
    return leaves_within(scene, state.leaves.from + (double)(from.y - to.y) / dendrogram.pitch,
                         state.leaves.to - state.leaves.from);
}
