#include "scene/tree/scene.h"

#include "scene/panel/legend.h"
#include "util/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RANKED = 200 };
enum { HEADER = 30, NOTE_LINE = 17, TALLEST_ROW = 26, SHORTEST_ROW = 15, FIGURE_WIDTH = 46 };

static size_t class_size(const Outline *outline, size_t kind)
{
    return outline->class_starts[kind + 1] - outline->class_starts[kind];
}

static size_t rows_of_class(const Outline *outline, size_t kind, size_t node)
{
    LeafRange leaves = outline_leaves(outline, node);
    return outline_count_class(outline, kind, (size_t)leaves.from, (size_t)leaves.to);
}

ClassMatch class_match(const Outline *outline, size_t kind)
{
    const Tree *tree = outline->tree;
    double members = (double)class_size(outline, kind);
    ClassMatch best = {kind, (uint32_t)tree_root(tree), members / (double)tree->rows};
    double best_kappa = 0;
    for (uint32_t node = best.node; node-- > 0;) {
        double size = tree_node_size(tree, node);
        if (2 * MIN(size, members) <= best_kappa * (size + members))
            continue;
        double both = (double)rows_of_class(outline, kind, node);
        double by_chance = size * members / (double)tree->rows;
        double kappa = 2 * (both - by_chance) / (size + members - 2 * by_chance);
        if (kappa > best_kappa) {
            best_kappa = kappa;
            best = (ClassMatch){kind, node, both / (size + members - both)};
        }
    }
    return best;
}

void classes_draw_key(const TreePicture *picture, Rect line)
{
    const Table *table = outline_table(picture->outline);
    TextStyle style = canvas_note(picture->canvas, ALIGN_LEFT);
    if (table->class_count == 0)
        return;
    line.height = px(picture->canvas, CLASS_KEY_LINE);
    draw_text(picture->canvas->list, rect_anchor(line, ALIGN_LEFT), style, "Class");
    rect_cut_left(&line, font_width("Class  ", style));
    class_key_draw(picture->canvas, table, line, 1);
}

// The class's rows in the branch, then the other classes there, then empty for its rows elsewhere.
static void draw_bar(const TreePicture *picture, ClassMatch match, Rect bar)
{
    const Outline *outline = picture->outline;
    const Canvas *canvas = picture->canvas;
    size_t classes = outline_table(outline)->class_count;
    size_t total = tree_node_size(outline->tree, match.node) + class_size(outline, match.kind) -
                   rows_of_class(outline, match.kind, match.node);
    draw_rect(canvas->list, bar, 0, colour_fade(canvas->theme->grid, 0.6F));
    size_t before = 0;
    for (size_t i = 0; i < classes; i++) {
        size_t kind = (match.kind + i) % classes;
        float left = roundf(bar.width * (float)before / (float)total);
        before += rows_of_class(outline, kind, match.node);
        float width = roundf(bar.width * (float)before / (float)total) - left;
        float inset = i == 0 ? 0 : roundf(bar.height / 4);
        draw_rect(canvas->list, (Rect){bar.x + left, bar.y + inset, width, bar.height - 2 * inset},
                  0, theme_class(canvas->theme, kind));
    }
}

static void draw_rank(const TreePicture *picture, ClassMatch match, Rect row, float labels_width)
{
    const Canvas *canvas = picture->canvas;
    class_label_draw(canvas, outline_table(picture->outline), match.kind,
                     rect_anchor(rect_cut_left(&row, labels_width), ALIGN_LEFT));
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    style.colour = canvas->theme->ink;
    draw_textf(canvas->list,
               rect_anchor(rect_cut_right(&row, px(canvas, FIGURE_WIDTH)), ALIGN_RIGHT), style,
               "%d%%", match.overlap < 1 ? (int)fmin(round(100 * match.overlap), 99) : 100);
    float height = roundf(fminf(0.62F * row.height, px(canvas, 14)));
    draw_bar(picture, match,
             (Rect){roundf(row.x), roundf(row.y + (row.height - height) / 2), roundf(row.width),
                    height});
}

static int by_falling_overlap(const void *a, const void *b)
{
    const ClassMatch *first = a;
    const ClassMatch *second = b;
    if (first->overlap == second->overlap)
        return first->kind < second->kind ? -1 : 1;
    return first->overlap > second->overlap ? -1 : 1;
}

static void draw_explanation(const Canvas *canvas, Rect *area, size_t left_out)
{
    g_autofree char *gap = g_strdup_printf("%zu in the middle are left out.", left_out);
    const char *const lines[] = {left_out == 1 ? "One in the middle is left out." : gap,
                                 "The branch that best matches each class.",
                                 "Thin: other classes. Grey: rows it lacks."};
    rect_cut_top(area, px(canvas, 4));
    for (size_t i = left_out == 0; i < G_N_ELEMENTS(lines); i++)
        canvas_text(canvas, rect_cut_top(area, px(canvas, NOTE_LINE)),
                    canvas_note(canvas, ALIGN_LEFT), lines[i]);
}

void classes_draw_ranking(const TreePicture *picture, Rect *area)
{
    const Canvas *canvas = picture->canvas;
    size_t classes = outline_table(picture->outline)->class_count;
    float room = area->height - px(canvas, HEADER + 3 * NOTE_LINE);
    if (classes == 0 || classes > MOST_RANKED || room < px(canvas, 2 * SHORTEST_ROW)) {
        classes_draw_key(picture, rect_cut_top(area, px(canvas, 20)));
        return;
    }
    Rect header = rect_cut_top(area, px(canvas, HEADER));
    header.height = px(canvas, 20);
    canvas_header(canvas, header, "Classes", canvas_note(canvas, ALIGN_RIGHT),
                  "easiest to tell apart first");

    ClassMatch matches[MOST_RANKED];
    for (size_t kind = 0; kind < classes; kind++)
        matches[kind] = class_match(picture->outline, kind);
    qsort(matches, classes, sizeof *matches, by_falling_overlap);

    size_t shown = MIN(classes, (size_t)(room / px(canvas, SHORTEST_ROW)));
    size_t easy = shown / 2;
    memmove(matches + easy, matches + easy + classes - shown, (shown - easy) * sizeof *matches);
    float labels_width = 0;
    for (size_t i = 0; i < shown; i++)
        labels_width =
            fmaxf(labels_width,
                  class_label_width(canvas, outline_table(picture->outline), matches[i].kind));
    float height = fminf(room / (float)shown, px(canvas, TALLEST_ROW));
    for (size_t i = 0; i < shown; i++)
        draw_rank(picture, matches[i], rect_cut_top(area, height), labels_width);
    draw_explanation(canvas, area, classes - shown);
}
