// The true classes beside a dendrogram: their strip, its key, and how well the tree parts them.
#include "scene/panel/legend.h"
#include "scene/tree/picture.h"
#include "util/keyed.h"

enum { MOST_RANKED = 200, THINNEST_CELL = 2 };
enum { HEADER = 30, NOTE_LINE = 17, TALLEST_ROW = 26, SHORTEST_ROW = 15, FIGURE_WIDTH = 46 };

// The classes of the leaves from `from` up to `to`, in a bar that stands for `rows` rows. Unless
// `lead` is NO_CLASS, that class comes first, and the others are thin.
static void draw_mix(const TreePicture *picture, size_t from, size_t to, double rows, int32_t lead,
                     Rect bar)
{
    size_t classes = outline_table(picture->outline)->class_count;
    g_autofree uint32_t *counts = g_new0(uint32_t, classes);
    for (size_t leaf = from; leaf < to; leaf++) {
        int32_t kind = picture->outline->space->dataset->classes[picture->outline->rows[leaf]];
        if (kind != NO_CLASS)
            counts[kind]++;
    }
    size_t before = 0;
    for (size_t i = 0; i < classes; i++) {
        size_t kind = lead == NO_CLASS ? i : ((size_t)lead + i) % classes;
        float left = roundf(bar.width * (float)before / (float)rows);
        before += counts[kind];
        float width = roundf(bar.width * (float)before / (float)rows) - left;
        float inset = lead == NO_CLASS || i == 0 ? 0 : roundf(bar.height / 4);
        if (width > 0)
            draw_rect(picture->canvas->list,
                      (Rect){bar.x + left, bar.y + inset, width, bar.height - 2 * inset}, 0,
                      theme_class(picture->canvas->theme, kind));
    }
}

void tree_draw_class_strip(const TreePicture *picture)
{
    const Dendrogram *dendrogram = &picture->dendrogram;
    size_t stride = dendrogram->folded
                        ? (size_t)ceilf(px(picture->canvas, THINNEST_CELL) / dendrogram->pitch)
                        : 1;
    size_t from = (size_t)dendrogram->leaves.from / stride * stride;
    for (; (double)from < dendrogram->leaves.to; from += stride) {
        size_t to = MIN(from + stride, picture->tree->rows);
        Rect cell = dendrogram->strip;
        cell.y = roundf(dendrogram_y(dendrogram, (double)from));
        cell.height = roundf(dendrogram_y(dendrogram, (double)to)) - cell.y;
        draw_mix(picture, from, to, (double)(to - from), NO_CLASS, cell);
    }
}

void tree_draw_class_key(const TreePicture *picture, Rect line)
{
    const Table *table = outline_table(picture->outline);
    TextStyle style = canvas_note(picture->canvas, ALIGN_LEFT);
    if (table->class_count == 0)
        return;
    line.height = px(picture->canvas, CLASS_KEY_LINE);
    canvas_text(picture->canvas, rect_cut_left(&line, font_width("Class  ", style)), style,
                "Class");
    class_key_draw(picture->canvas, table, line, 1);
}

ClassMatch class_match(const Outline *outline, size_t kind)
{
    const Tree *tree = outline->tree;
    size_t root = tree_root(tree);
    g_autofree uint32_t *within = g_new(uint32_t, root + 1); // by node: its rows of the class
    for (size_t node = 0; node <= root; node++) {
        const Merge *merge = tree_merge_of(tree, node);
        within[node] = merge ? within[merge->left] + within[merge->right]
                             : outline->space->dataset->classes[node] == (int32_t)kind;
    }
    double members = within[root];
    ClassMatch best = {(uint32_t)root, members, (double)tree->rows};
    double best_kappa = 0;
    for (uint32_t node = best.node; node-- > 0;) {
        double both = within[node];
        double size = tree_node_size(tree, node);
        if (2 * both <= best_kappa * (size + members)) // kappa is no more than it is without chance
            continue;
        double by_chance = size * members / (double)tree->rows;
        double kappa = 2 * (both - by_chance) / (size + members - 2 * by_chance);
        if (kappa > best_kappa) {
            best_kappa = kappa;
            best = (ClassMatch){node, both, size + members - both};
        }
    }
    return best;
}

// The class's rows in the branch, then the other classes there, then empty for its rows elsewhere.
static void draw_match(const TreePicture *picture, size_t kind, ClassMatch match, Rect row)
{
    const Canvas *canvas = picture->canvas;
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    style.colour = canvas->theme->ink;
    double share = match.both < match.either ? fmin(match.both / match.either, 0.99) : 1;
    canvas_text(canvas, rect_cut_right(&row, px(canvas, FIGURE_WIDTH)), style,
                text_percent(share).text);
    float height = roundf(fminf(0.62F * row.height, px(canvas, 14)));
    Rect bar = {roundf(row.x), roundf(row.y + (row.height - height) / 2), roundf(row.width),
                height};
    LeafRange leaves = outline_leaves(picture->outline, match.node);
    draw_rect(canvas->list, bar, 0, colour_fade(canvas->theme->grid, 0.6F));
    draw_mix(picture, (size_t)leaves.from, (size_t)leaves.to, match.either, (int32_t)kind, bar);
}

static void draw_explanation(const Canvas *canvas, Rect area, size_t left_out)
{
    ShortText gap = text_short("%zu in the middle are left out.", left_out);
    const char *const lines[] = {left_out == 1 ? "One in the middle is left out." : gap.text,
                                 "The branch that best matches each class.",
                                 "Thin: other classes. Grey: rows it lacks."};
    rect_cut_top(&area, px(canvas, 4));
    for (size_t i = left_out == 0; i < G_N_ELEMENTS(lines); i++)
        canvas_text(canvas, rect_cut_top(&area, px(canvas, NOTE_LINE)),
                    canvas_note(canvas, ALIGN_LEFT), lines[i]);
}

void tree_draw_class_ranking(const TreePicture *picture, Rect area)
{
    const Canvas *canvas = picture->canvas;
    const Table *table = outline_table(picture->outline);
    size_t classes = table->class_count;
    float room = area.height - px(canvas, HEADER + 3 * NOTE_LINE);
    if (classes == 0 || classes > MOST_RANKED || room < px(canvas, 2 * SHORTEST_ROW)) {
        tree_draw_class_key(picture, area);
        return;
    }
    Rect header = rect_cut_top(&area, px(canvas, HEADER));
    header.height = px(canvas, 20);
    canvas_header(canvas, header, "Classes", canvas_note(canvas, ALIGN_RIGHT),
                  "easiest to tell apart first");

    ClassMatch matches[MOST_RANKED];
    Keyed ranks[MOST_RANKED];
    float labels_width = 0;
    for (uint32_t kind = 0; kind < classes; kind++) {
        matches[kind] = class_match(picture->outline, kind);
        ranks[kind] = (Keyed){-matches[kind].both / matches[kind].either, kind};
        labels_width = fmaxf(labels_width, class_label_width(canvas, table, kind));
    }
    keyed_rank(ranks, classes);
    size_t shown = MIN(classes, (size_t)(room / px(canvas, SHORTEST_ROW)));
    for (size_t i = 0; i < shown; i++) {
        size_t kind = ranks[i < shown / 2 ? i : i + classes - shown].index;
        Rect row = rect_cut_top(&area, fminf(room / (float)shown, px(canvas, TALLEST_ROW)));
        class_label_draw(canvas, table, kind,
                         rect_anchor(rect_cut_left(&row, labels_width), ALIGN_LEFT));
        draw_match(picture, kind, matches[kind], row);
    }
    draw_explanation(canvas, area, classes - shown);
}
