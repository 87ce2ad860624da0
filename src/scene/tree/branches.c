// The lines and wedges of a dendrogram, and its cut. What is not yet merged shows as a faint trace.
#include "scene/tree/picture.h"

// In units along the leaves. The rows that join a trunk a few at a time are folded too. Above the
// cut, a wedge hides the colours of clusters, so it must be narrow.
enum { WIDEST_WEDGE = 36, WIDEST_STRAYS = 22, WIDEST_ABOVE_CUT = 6, THINNEST_WEDGE = 3 };

// The last merges that a cut undoes are drawn one by one, however few rows they add. So are the
// forks that span the whole view, unless there are very many.
enum { MOST_KEPT_MERGES = 12, MOST_SPANNING_FORKS = 200 };

enum { MOST_BADGES = 99, BADGE_RADIUS = 9, LIGHT_MARGIN = 5, THINNEST_LIGHT = 3, OVERHANG = 7 };

// While a fork is being made, its arms grow for this share of the time, and then its bar closes.
static const float arms_share = 0.7F;

static float line_width(const TreePicture *picture)
{
    bool roomy = picture->dendrogram.pitch >= px(picture->canvas, 10);
    return fmaxf(roundf(px(picture->canvas, roomy ? 1.8F : 0.9F)), 1);
}

// Level or upright, and on whole pixels.
static void stroke(const TreePicture *picture, Point from, Point to, Colour colour)
{
    float width = line_width(picture);
    float left = roundf(fminf(from.x, to.x) - width / 2);
    float top = roundf(fminf(from.y, to.y) - width / 2);
    float right = roundf(fmaxf(from.x, to.x) - width / 2) + width;
    float bottom = roundf(fmaxf(from.y, to.y) - width / 2) + width;
    draw_rect(picture->canvas->list, (Rect){left, top, right - left, bottom - top}, 0, colour);
}

// Opaque, so that lines of a cluster that is not singled out may overlap.
static Colour line_colour(const TreePicture *picture, uint32_t node)
{
    return colour_over(picture->canvas->theme->background, node_colour(picture, node));
}

// From a child's tip to the node's bar, and along the bar to the node's own stem.
static void draw_elbow(const TreePicture *picture, Point tip, uint32_t node)
{
    Point fork = dendrogram_tip(&picture->dendrogram, node);
    Point corner = {fork.x, tip.y};
    // A bar that only passes through a magnified view is left as a trace.
    Rect box = picture->dendrogram.branches;
    bool passing = fminf(tip.y, fork.y) < box.y && fmaxf(tip.y, fork.y) > box.y + box.height;
    float progress = passing ? 0 : node_progress(picture, node);
    if (progress < 1) {
        stroke(picture, tip, corner, picture->canvas->theme->grid);
        stroke(picture, corner, fork, picture->canvas->theme->grid);
    }
    Colour colour = line_colour(picture, node);
    if (progress > 0)
        stroke(picture, tip, point_mix(tip, corner, ease(progress, 0, arms_share)), colour);
    if (progress > arms_share)
        stroke(picture, corner, point_mix(corner, fork, ease(progress, arms_share, 1)), colour);
}

// The part of a wedge from its base to `share` of the way to its tip.
static void paint_wedge(const TreePicture *picture, LeafRange leaves, Point tip, float share,
                        Colour colour)
{
    DrawList *list = picture->canvas->list;
    Point top = {picture->dendrogram.branches.x, dendrogram_y(&picture->dendrogram, leaves.from)};
    Point bottom = {top.x, dendrogram_y(&picture->dendrogram, leaves.to)};
    if (bottom.y - top.y < px(picture->canvas, THINNEST_WEDGE)) {
        stroke(picture, (Point){top.x, tip.y}, (Point){mix(top.x, tip.x, share), tip.y}, colour);
        return;
    }
    Point corners[] = {top, bottom, point_mix(bottom, tip, share), point_mix(top, tip, share)};
    draw_polygon(list, corners, share < 1 ? 4 : 3, colour_fade(colour, 0.4F));
    draw_line(list, top, corners[3], line_width(picture), colour);
    draw_line(list, bottom, corners[2], line_width(picture), colour);
}

// Folds the leaves, which are all or some of the node's, and returns the wedge's tip. It fills as
// the merges rise past it.
static Point draw_wedge(const TreePicture *picture, LeafRange leaves, uint32_t node)
{
    const Canvas *canvas = picture->canvas;
    const Dendrogram *dendrogram = &picture->dendrogram;
    Point tip = {dendrogram_tip(dendrogram, node).x,
                 dendrogram_y(dendrogram, (leaves.from + leaves.to) / 2)};
    float base = dendrogram->branches.x;
    float front = dendrogram_x(dendrogram, outline_level(picture->outline, picture->merges));
    float share =
        node_progress(picture, node) == 1 ? 1 : fminf((front - base) / fmaxf(tip.x - base, 1), 1);
    if (share < 1)
        paint_wedge(picture, leaves, tip, 1, canvas->theme->grid);
    if (share > 0)
        paint_wedge(picture, leaves, tip, share, line_colour(picture, node));

    double count = leaves.to - leaves.from;
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    style.size = px(canvas, TEXT_SMALL - 1);
    if (dendrogram->folded && (float)count * dendrogram->pitch >= style.size)
        draw_textf(canvas->list, (Point){rect_anchor(dendrogram->names, ALIGN_RIGHT).x, tip.y},
                   style, "%s rows", text_count((size_t)count).text);
    return tip;
}

// How far down the trunk the drawing can go in one step, leaving out only what cannot be seen. It
// stays on its own side of the cut.
static uint32_t skip_along_trunk(const TreePicture *picture, uint32_t node)
{
    const Dendrogram *dendrogram = &picture->dendrogram;
    LeafRange own = outline_leaves(picture->outline, node);
    LeafRange seen = {fmax(own.from, dendrogram->leaves.from), fmin(own.to, dendrogram->leaves.to)};
    bool undone = node_is_undone(picture, node);
    size_t oldest = undone ? tree_root(picture->tree) + 2 - picture->cut->k : 0;
    uint32_t far = node;
    if (outline_descend(picture->outline, &far, seen, oldest) > MOST_SPANNING_FORKS)
        return far;
    double strays =
        px(picture->canvas, undone ? WIDEST_ABOVE_CUT : WIDEST_STRAYS) / dendrogram->pitch;
    LeafRange kept = {own.from + strays, own.to - strays};
    far = node;
    return dendrogram->folded && outline_descend(picture->outline, &far, kept, oldest) > 1 ? far
                                                                                           : node;
}

// Adds it to the nodes that are to be drawn, if it is in sight.
static void draw_child(const TreePicture *picture, uint32_t child, uint32_t node, GArray *pending)
{
    draw_elbow(picture, dendrogram_tip(&picture->dendrogram, child), node);
    LeafRange leaves = outline_leaves(picture->outline, child), sight = picture->dendrogram.leaves;
    if (child >= picture->tree->rows && leaves.to > sight.from && leaves.from < sight.to)
        g_array_append_val(pending, child);
}

static void draw_merge(const TreePicture *picture, uint32_t node, GArray *pending)
{
    const Dendrogram *dendrogram = &picture->dendrogram;
    const Merge *merge = tree_merge_of(picture->tree, node);
    LeafRange outer = outline_leaves(picture->outline, node);
    bool undone = node_is_undone(picture, node);
    bool kept = undone && node + MOST_KEPT_MERGES > tree_root(picture->tree) + 1;
    float widest = px(picture->canvas, undone ? WIDEST_ABOVE_CUT : WIDEST_WEDGE);
    if (!kept && dendrogram->folded && (float)merge->size * dendrogram->pitch <= widest) {
        draw_wedge(picture, outer, node);
        return;
    }
    uint32_t trunk = kept ? node : skip_along_trunk(picture, node);
    if (trunk == node) {
        draw_child(picture, merge->left, node, pending);
        draw_child(picture, merge->right, node, pending);
        return;
    }
    // One fork for a run of them, with a wedge for the leaves that join on either side.
    LeafRange inner = outline_leaves(picture->outline, trunk);
    const LeafRange sides[] = {{outer.from, inner.from}, {inner.to, outer.to}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        if (sides[i].from < sides[i].to)
            draw_elbow(picture, draw_wedge(picture, sides[i], node), node);
    draw_child(picture, trunk, node, pending);
}

// Around the leaves of the lit node, from their names out to its fork.
static void draw_light(const TreePicture *picture)
{
    const Canvas *canvas = picture->canvas;
    const Dendrogram *dendrogram = &picture->dendrogram;
    LeafRange leaves = outline_leaves(picture->outline, picture->lit);
    float top = dendrogram_y(dendrogram, leaves.from);
    float height = dendrogram_y(dendrogram, leaves.to) - top;
    float spare = fmaxf(px(canvas, THINNEST_LIGHT) - height, 0);
    float left = dendrogram->names.x - px(canvas, LIGHT_MARGIN);
    float right = dendrogram_tip(dendrogram, picture->lit).x + px(canvas, 2 * LIGHT_MARGIN);
    Rect box = {left, top - spare / 2, right - left, height + spare};
    draw_rect(canvas->list, box, 0, colour_fade(canvas->theme->ink, 0.07F));
    draw_rect_outline(canvas->list, box, px(canvas, 1.2F), canvas->theme->ink);
}

// Numbers each cluster where its stem meets the cut, unless that would cover a larger one's number.
static void draw_badges(const TreePicture *picture, float cut_x)
{
    const Dendrogram *dendrogram = &picture->dendrogram;
    float radius = px(picture->canvas, BADGE_RADIUS);
    float presence = ease(cut_progress(picture), 0.6F, 1);
    float taken[MOST_BADGES];
    size_t count = 0;
    for (size_t cluster = 0; cluster < MIN(picture->cut->k, MOST_BADGES); cluster++) {
        Point at = {cut_x, dendrogram_tip(dendrogram, picture->tops[cluster]).y};
        bool room = rect_contains(dendrogram->branches, at) &&
                    (float)picture->cut->sizes[cluster] * dendrogram->pitch >= radius;
        for (size_t i = 0; i < count; i++)
            room &= fabsf(taken[i] - at.y) >= 1.9F * radius;
        if (!room)
            continue;
        taken[count++] = at.y;
        canvas_badge(picture->canvas, at, radius,
                     colour_fade(line_colour(picture, picture->tops[cluster]), presence),
                     cluster_number(picture, cluster) + 1);
    }
}

static void draw_cut(const TreePicture *picture)
{
    const Canvas *canvas = picture->canvas;
    Rect box = picture->dendrogram.branches;
    size_t k = picture->cut->k;
    float x = floorf(dendrogram_cut_x(&picture->dendrogram, k, picture->cut_height)) + 0.5F;
    if (x > box.x + box.width)
        return;
    draw_dashes(canvas->list, (Point){x, box.y - px(canvas, 3)}, (Point){x, box.y + box.height},
                px(canvas, 1.2F), colour_fade(canvas->theme->ink, 0.75F));
    TextStyle style = canvas_strong(canvas, ALIGN_CENTRE);
    style.size = px(canvas, TEXT_SMALL);
    draw_textf(canvas->list, (Point){x, box.y - px(canvas, DENDROGRAM_LABEL_RISE)}, style, "k = %s",
               text_count(k).text);
    draw_badges(picture, x);
}

void tree_draw_dendrogram(const TreePicture *picture)
{
    const Canvas *canvas = picture->canvas;
    Rect box = picture->dendrogram.branches;
    Rect area = rect_inset(picture->dendrogram.area, -px(canvas, OVERHANG));
    tree_draw_axes(picture);
    draw_clip(canvas->list,
              (Rect){area.x, box.y, area.width, box.height + canvas_hairline(canvas)});
    tree_draw_leaves(picture);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_array_append_vals(pending, &(uint32_t){tree_root(picture->tree)}, picture->tree->rows > 1);
    for (size_t i = 0; i < pending->len; i++)
        draw_merge(picture, g_array_index(pending, uint32_t, i), pending);
    if (picture->lit != NO_NODE)
        draw_light(picture);
    draw_unclip(canvas->list);
    draw_cut(picture);
}
