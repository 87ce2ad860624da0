// The lines and wedges of a dendrogram. What is not yet merged shows as a faint trace.
#include "scene/tree/dendrogram.h"

#include <math.h>

// In units along the leaves. The rows that join a trunk a few at a time are folded too. Above the
// cut, a wedge hides the colours of clusters, so it must be narrow.
enum { WIDEST_WEDGE = 36, WIDEST_STRAYS = 22, WIDEST_ABOVE_CUT = 6, THINNEST_WEDGE = 3 };

// The last merges that a cut undoes are drawn one by one, however few rows they add. So are the
// forks that span the whole view, unless there are very many.
enum { MOST_KEPT_MERGES = 12, MOST_SPANNING_FORKS = 200 };

// While a fork is being made, its arms grow for this share of the time, and then its bar closes.
static const float arms_share = 0.7F;

typedef struct {
    const TreePicture *picture;
    const Dendrogram *dendrogram;
    float width;       // of a line
    size_t first_kept; // this node and the later ones are never folded
    GArray *pending;   // of uint32_t nodes
} Pen;

// Where a stem starts.
typedef struct {
    Point at;
    uint32_t node; // whose colour it has
} Tip;

static Tip tip_of(const Pen *pen, uint32_t node)
{
    const Outline *outline = pen->picture->outline;
    return (Tip){{dendrogram_x(pen->dendrogram, outline_reach(outline, node)),
                  dendrogram_stem_y(pen->dendrogram, outline, node)},
                 node};
}

// Level or upright, and on whole pixels.
static void stroke(const Pen *pen, Point from, Point to, Colour colour)
{
    float half = pen->width / 2;
    float left = roundf(fminf(from.x, to.x) - half);
    float top = roundf(fminf(from.y, to.y) - half);
    float right = roundf(fmaxf(from.x, to.x) - half) + pen->width;
    float bottom = roundf(fmaxf(from.y, to.y) - half) + pen->width;
    draw_rect(pen->picture->canvas->list, (Rect){left, top, right - left, bottom - top}, 0, colour);
}

// Opaque, so that lines of a cluster that is not singled out may overlap.
static Colour line_colour(const Pen *pen, uint32_t node)
{
    Colour colour = node_colour(pen->picture, node);
    float opacity = (float)colour.alpha / 255;
    colour.alpha = 255;
    return colour_mix(pen->picture->canvas->theme->background, colour, opacity);
}

// From a child's tip to the fork's bar, and along the bar to the fork's own stem.
static void draw_elbow(const Pen *pen, Tip child, Tip fork)
{
    Point corner = {fork.at.x, child.at.y};
    // A bar that only passes through a magnified view is left as a trace.
    Rect box = pen->dendrogram->branches;
    bool passing =
        fminf(corner.y, fork.at.y) < box.y && fmaxf(corner.y, fork.at.y) > box.y + box.height;
    float progress = passing ? 0 : node_progress(pen->picture, fork.node);
    if (progress < 1) {
        stroke(pen, child.at, corner, pen->picture->canvas->theme->grid);
        stroke(pen, corner, fork.at, pen->picture->canvas->theme->grid);
    }
    Colour colour = line_colour(pen, fork.node);
    if (progress > 0)
        stroke(pen, child.at, point_mix(child.at, corner, ease(progress, 0, arms_share)), colour);
    if (progress > arms_share)
        stroke(pen, corner, point_mix(corner, fork.at, ease(progress, arms_share, 1)), colour);
}

// The part of a wedge from its base to `share` of the way to its tip.
static void paint_wedge(const Pen *pen, LeafRange leaves, Point tip, float share, Colour colour)
{
    DrawList *list = pen->picture->canvas->list;
    Point top = {pen->dendrogram->branches.x, dendrogram_y(pen->dendrogram, leaves.from)};
    Point bottom = {top.x, dendrogram_y(pen->dendrogram, leaves.to)};
    if (bottom.y - top.y < px(pen->picture->canvas, THINNEST_WEDGE)) {
        stroke(pen, (Point){top.x, tip.y}, (Point){mix(top.x, tip.x, share), tip.y}, colour);
        return;
    }
    Point corners[] = {top, bottom, point_mix(bottom, tip, share), point_mix(top, tip, share)};
    draw_polygon(list, corners, share < 1 ? 4 : 3, colour_fade(colour, 0.4F));
    draw_line(list, top, corners[3], pen->width, colour);
    draw_line(list, bottom, corners[2], pen->width, colour);
}

// Folds the leaves, which are all or some of the tip's node. It fills as the merges rise past it.
static void draw_wedge(const Pen *pen, LeafRange leaves, Tip tip)
{
    const TreePicture *picture = pen->picture;
    const Canvas *canvas = picture->canvas;
    float base = pen->dendrogram->branches.x;
    float front = dendrogram_x(pen->dendrogram, outline_level(picture->outline, picture->merges));
    float share = node_progress(picture, tip.node) == 1
                      ? 1
                      : fminf((front - base) / fmaxf(tip.at.x - base, 1), 1);
    if (share < 1)
        paint_wedge(pen, leaves, tip.at, 1, canvas->theme->grid);
    if (share > 0)
        paint_wedge(pen, leaves, tip.at, share, line_colour(pen, tip.node));

    double count = leaves.to - leaves.from;
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    style.size = px(canvas, TEXT_SMALL - 1);
    if (pen->dendrogram->folded && (float)count * pen->dendrogram->pitch >= style.size)
        draw_textf(canvas->list,
                   (Point){rect_anchor(pen->dendrogram->names, ALIGN_RIGHT).x, tip.at.y}, style,
                   "%s rows", text_count((size_t)count).text);
}

// How far down the trunk the drawing can go in one step, leaving out only what cannot be seen. It
// stays on its own side of the cut.
static uint32_t skip_along_trunk(const Pen *pen, uint32_t node)
{
    const Outline *outline = pen->picture->outline;
    LeafRange own = outline_leaves(outline, node);
    LeafRange sight = pen->dendrogram->leaves;
    LeafRange seen = {fmax(own.from, sight.from), fmin(own.to, sight.to)};
    bool undone = node_is_undone(pen->picture, node);
    size_t oldest = undone ? tree_root(outline->tree) + 2 - pen->picture->cut->k : 0;
    uint32_t far = outline_descend(outline, node, seen, oldest);
    if (outline->trunk_lengths[node] - outline->trunk_lengths[far] > MOST_SPANNING_FORKS)
        return far;
    if (!pen->dendrogram->folded)
        return node;
    double strays = px(pen->picture->canvas, undone ? WIDEST_ABOVE_CUT : WIDEST_STRAYS) /
                    pen->dendrogram->pitch;
    far = outline_descend(outline, node, (LeafRange){own.from + strays, own.to - strays}, oldest);
    return outline->trunk_lengths[node] - outline->trunk_lengths[far] > 1 ? far : node;
}

// One fork for a run of them, with a wedge for the leaves that join on either side of the trunk.
static void draw_run_of_forks(const Pen *pen, uint32_t node, uint32_t trunk)
{
    const Outline *outline = pen->picture->outline;
    LeafRange outer = outline_leaves(outline, node);
    LeafRange inner = outline_leaves(outline, trunk);
    const LeafRange sides[] = {{outer.from, inner.from}, {inner.to, outer.to}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        double middle = (sides[i].from + sides[i].to) / 2;
        Tip fork = tip_of(pen, node);
        Tip tip = {{fork.at.x, dendrogram_y(pen->dendrogram, middle)}, node};
        if (sides[i].from < sides[i].to) {
            draw_wedge(pen, sides[i], tip);
            draw_elbow(pen, tip, fork);
        }
    }
}

static void draw_child(const Pen *pen, uint32_t child, uint32_t node)
{
    draw_elbow(pen, tip_of(pen, child), tip_of(pen, node));
    LeafRange leaves = outline_leaves(pen->picture->outline, child);
    if (leaves.to > pen->dendrogram->leaves.from && leaves.from < pen->dendrogram->leaves.to)
        g_array_append_val(pen->pending, child);
}

static void draw_node(const Pen *pen, uint32_t node)
{
    const Merge *merge = tree_merge_of(pen->picture->outline->tree, node);
    if (!merge)
        return;
    bool kept = node >= pen->first_kept;
    float widest = px(pen->picture->canvas,
                      node_is_undone(pen->picture, node) ? WIDEST_ABOVE_CUT : WIDEST_WEDGE);
    if (!kept && pen->dendrogram->folded && (float)merge->size * pen->dendrogram->pitch <= widest) {
        draw_wedge(pen, outline_leaves(pen->picture->outline, node), tip_of(pen, node));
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

void dendrogram_draw_branches(const TreePicture *picture, const Dendrogram *dendrogram)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    uint32_t root = (uint32_t)tree_root(picture->outline->tree);
    bool roomy = dendrogram->pitch >= px(picture->canvas, 10);
    Pen pen = {
        .picture = picture,
        .dendrogram = dendrogram,
        .width = fmaxf(roundf(px(picture->canvas, roomy ? 1.8F : 0.9F)), 1),
        .first_kept = root + 2 - MIN(picture->cut->k, MOST_KEPT_MERGES),
        .pending = pending,
    };
    g_array_append_val(pending, root);
    for (size_t i = 0; i < pending->len; i++)
        draw_node(&pen, g_array_index(pending, uint32_t, i));
}
