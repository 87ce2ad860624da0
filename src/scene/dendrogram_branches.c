// The lines and wedges of a dendrogram. What is not yet merged shows as a faint trace.
#include "scene/dendrogram.h"

#include <math.h>

// In units along the leaves: the widest wedge, and the strays at a fork's side drawn as one.
enum { WIDEST_WEDGE = 34, STRAYS = 3 };

// The last merges of a cut are drawn one by one, however few rows they add. So are the forks that
// span the whole view, unless there are very many.
enum { MOST_KEPT_MERGES = 64, MOST_SPANNING_FORKS = 200 };

// While a fork is being made, its arms grow for this share of the time, and then its bar closes.
static const float arms_share = 0.7F;

typedef struct {
    const TreeShot *shot;
    const Dendrogram *dendrogram;
    float width; // of a line
    float cut_x;
    size_t first_kept; // this node and the later ones are never folded
    GArray *pending;   // of uint32_t nodes
} Pen;

// The tip of a node's stem, or the foot of a stray leaf.
typedef struct {
    Point at;
    uint32_t node; // whose colour it has
} Tip;

static Tip tip_of(const Pen *pen, uint32_t node)
{
    const Outline *outline = pen->shot->outline;
    return (Tip){{dendrogram_x(pen->dendrogram, tree_node_height(outline->tree, node)),
                  dendrogram_y(pen->dendrogram, outline->middles[node])},
                 node};
}

// Level or upright, and on whole pixels where the leaves are far enough apart to allow it.
static void stroke(const Pen *pen, Point from, Point to, Colour colour)
{
    float half = pen->width / 2;
    Rect rect = {roundf(fminf(from.x, to.x) - half), fminf(from.y, to.y) - half,
                 roundf(fmaxf(from.x, to.x) - half), fmaxf(from.y, to.y) - half};
    if (pen->dendrogram->folded || pen->dendrogram->pitch >= 4) {
        rect.y = roundf(rect.y);
        rect.height = roundf(rect.height);
    }
    rect.width += pen->width - rect.x;
    rect.height += pen->width - rect.y;
    draw_rect(pen->shot->stage->list, rect, 0, colour);
}

// Opaque, so that lines of a cluster that is not singled out may overlap.
static Colour line_colour(const Pen *pen, uint32_t node)
{
    Colour colour = shot_colour(pen->shot, node);
    float opacity = (float)colour.alpha / 255;
    colour.alpha = 255;
    return colour_mix(pen->shot->stage->theme->background, colour, opacity);
}

// From a child's tip to the fork's bar, and along the bar to the fork's own stem.
static void draw_elbow(const Pen *pen, Tip child, Tip fork)
{
    Point corner = {fork.at.x, child.at.y};
    float progress = shot_progress(pen->shot, fork.node);
    if (progress < 1) {
        stroke(pen, child.at, corner, pen->shot->stage->theme->grid);
        stroke(pen, corner, fork.at, pen->shot->stage->theme->grid);
    }
    if (progress == 0)
        return;

    Colour colour = line_colour(pen, fork.node);
    Point reached = point_mix(child.at, corner, ease(progress, 0, arms_share));
    stroke(pen, child.at, reached, colour);
    if (progress > arms_share)
        stroke(pen, corner, point_mix(corner, fork.at, ease(progress, arms_share, 1)), colour);
    if (shot_undoes(pen->shot, fork.node) && !shot_undoes(pen->shot, child.node))
        stroke(pen, child.at, (Point){fminf(reached.x, pen->cut_x), child.at.y},
               line_colour(pen, child.node));
}

// The part of a wedge from its base to `share` of the way to its tip.
static void fill_wedge(const Pen *pen, Point top, Point bottom, Point tip, float share,
                       Colour colour)
{
    Point corners[] = {top, point_mix(top, tip, share), point_mix(bottom, tip, share), bottom};
    if (share > 0)
        draw_polygon(pen->shot->stage->list, corners, share < 1 ? 4 : 3, colour);
}

static void draw_wedge(const Pen *pen, uint32_t node)
{
    const TreeShot *shot = pen->shot;
    const Stage *stage = shot->stage;
    LeafRange leaves = outline_leaves(shot->outline, node);
    Point top = {pen->dendrogram->branches.x, dendrogram_y(pen->dendrogram, leaves.from)};
    Point bottom = {top.x, dendrogram_y(pen->dendrogram, leaves.to)};
    Point tip = tip_of(pen, node).at;

    float front = dendrogram_x(pen->dendrogram, outline_level(shot->outline, shot->state.merges));
    bool made = shot_progress(shot, node) == 1;
    float share =
        made || front >= tip.x ? made || front > top.x : (front - top.x) / (tip.x - top.x);
    Colour colour = line_colour(pen, node);
    if (bottom.y - top.y < px(stage, STRAYS)) {
        Point foot = {top.x, tip.y};
        stroke(pen, foot, tip, stage->theme->grid);
        if (share > 0)
            stroke(pen, foot, point_mix(foot, tip, share), colour);
        return;
    }
    if (share < 1)
        fill_wedge(pen, top, bottom, tip, 1, colour_fade(stage->theme->grid, 0.6F));
    fill_wedge(pen, top, bottom, tip, share, colour_fade(colour, 0.55F));
    if (share > 0) {
        draw_line(stage->list, top, point_mix(top, tip, share), pen->width, colour);
        draw_line(stage->list, bottom, point_mix(bottom, tip, share), pen->width, colour);
    }

    TextStyle style = stage_note(stage, ALIGN_RIGHT);
    style.size = fminf(style.size, floorf(bottom.y - top.y));
    if (style.size >= px(stage, TEXT_SMALL - 3))
        draw_text(
            stage->list,
            (Point){rect_anchor(pen->dendrogram->names, ALIGN_RIGHT).x, (top.y + bottom.y) / 2},
            style, text_count(tree_node_size(shot->outline->tree, node)).text);
}

// How far down the trunk the drawing can go in one step, leaving out only what cannot be seen.
static uint32_t skip_along_trunk(const Pen *pen, uint32_t node)
{
    const Outline *outline = pen->shot->outline;
    LeafRange own = outline_leaves(outline, node);
    LeafRange sight = pen->dendrogram->leaves;
    LeafRange seen = {fmax(own.from, sight.from), fmin(own.to, sight.to)};
    uint32_t far = outline_descend(outline, node, seen, 0);
    if (outline->trunk_lengths[node] - outline->trunk_lengths[far] > MOST_SPANNING_FORKS)
        return far;
    if (!pen->dendrogram->folded)
        return node;
    double strays = px(pen->shot->stage, STRAYS) / pen->dendrogram->pitch;
    far = outline_descend(outline, node, (LeafRange){own.from + strays, own.to - strays}, 0);
    return outline->trunk_lengths[node] - outline->trunk_lengths[far] > 1 ? far : node;
}

// One fork for a run of them, with an arm for the leaves that join on either side of the trunk.
static void draw_run_of_forks(const Pen *pen, uint32_t node, uint32_t trunk)
{
    const Outline *outline = pen->shot->outline;
    LeafRange outer = outline_leaves(outline, node);
    LeafRange inner = outline_leaves(outline, trunk);
    const LeafRange sides[] = {{outer.from, inner.from}, {inner.to, outer.to}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        double middle = (sides[i].from + sides[i].to) / 2;
        Point foot = {pen->dendrogram->branches.x, dendrogram_y(pen->dendrogram, middle)};
        if (sides[i].from < sides[i].to)
            draw_elbow(pen, (Tip){foot, outline->rows[(size_t)middle]}, tip_of(pen, node));
    }
}

static void draw_child(const Pen *pen, uint32_t child, uint32_t node)
{
    draw_elbow(pen, tip_of(pen, child), tip_of(pen, node));
    LeafRange leaves = outline_leaves(pen->shot->outline, child);
    if (leaves.to > pen->dendrogram->leaves.from && leaves.from < pen->dendrogram->leaves.to)
        g_array_append_val(pen->pending, child);
}

static void draw_node(const Pen *pen, uint32_t node)
{
    const Merge *merge = tree_merge_of(pen->shot->outline->tree, node);
    if (!merge)
        return;
    bool kept = node >= pen->first_kept;
    if (!kept && pen->dendrogram->folded &&
        (float)merge->size * pen->dendrogram->pitch <= px(pen->shot->stage, WIDEST_WEDGE)) {
        draw_wedge(pen, node);
        return;
    }
    uint32_t trunk = kept ? node : skip_along_trunk(pen, node);
    if (trunk != node) {
        draw_run_of_forks(pen, node, trunk);
        draw_child(pen, trunk, node);
    } else {
        draw_child(pen, merge->left, node);
        draw_child(pen, merge->right, node);
    }
}

void dendrogram_draw_branches(const TreeShot *shot, const Dendrogram *dendrogram)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t root = (uint32_t)tree_root(shot->outline->tree);
    bool roomy = dendrogram->pitch >= px(shot->stage, 10);
    Pen pen = {
        .shot = shot,
        .dendrogram = dendrogram,
        .width = fmaxf(roundf(px(shot->stage, roomy ? 1.8F : 0.9F)), 1),
        .cut_x = dendrogram_cut_x(dendrogram, shot->outline, shot->cut->k),
        .first_kept = root + 2 - MIN(shot->cut->k, MOST_KEPT_MERGES),
        .pending = pending,
    };
    g_array_append_val(pending, root);
    for (size_t i = 0; i < pending->len; i++)
        draw_node(&pen, g_array_index(pending, uint32_t, i));
}
