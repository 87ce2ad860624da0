// The names and classes beside a dendrogram.
#include "scene/tree/dendrogram.h"

#include <math.h>

enum { THINNEST_CELL = 2 };

static void draw_names(const TreePicture *picture, const Dendrogram *dendrogram)
{
    g_autoptr(GString) name = g_string_new(NULL);
    TextStyle style = canvas_body(picture->canvas, ALIGN_RIGHT);
    style.size = dendrogram->text_size;
    style.keeps_end = true;
    style.max_width = dendrogram->names.width + px(picture->canvas, 4);
    Point at = rect_anchor(dendrogram->names, ALIGN_RIGHT);
    for (size_t leaf = (size_t)dendrogram->leaves.from; (double)leaf < dendrogram->leaves.to;
         leaf++) {
        at.y = dendrogram_y(dendrogram, (double)leaf + 0.5);
        draw_text(picture->canvas->list, at, style,
                  outline_row_name(picture->outline, picture->outline->rows[leaf], name));
    }
}

// Shares the cell among the classes of the leaves from `from` up to `to`.
static void draw_mixed_cell(const TreePicture *picture, Rect cell, size_t from, size_t to)
{
    float width = cell.width / (float)(to - from);
    size_t before = 0;
    for (size_t kind = 0; kind < outline_table(picture->outline)->class_count; kind++) {
        float left = roundf(width * (float)before);
        before += outline_count_class(picture->outline, kind, from, to);
        float right = roundf(width * (float)before);
        if (right > left)
            draw_rect(picture->canvas->list,
                      (Rect){cell.x + left, cell.y, right - left, cell.height}, 0,
                      theme_class(picture->canvas->theme, kind));
    }
}

static void draw_strip(const TreePicture *picture, const Dendrogram *dendrogram)
{
    const Outline *outline = picture->outline;
    size_t stride = dendrogram->folded
                        ? (size_t)ceilf(px(picture->canvas, THINNEST_CELL) / dendrogram->pitch)
                        : 1;
    size_t from = (size_t)dendrogram->leaves.from / stride * stride;
    for (; (double)from < dendrogram->leaves.to; from += stride) {
        size_t to = MIN(from + stride, outline->tree->rows);
        Rect cell = dendrogram->strip;
        cell.y = roundf(dendrogram_y(dendrogram, (double)from));
        cell.height = roundf(dendrogram_y(dendrogram, (double)to)) - cell.y;
        int32_t kind = outline->space->dataset->classes[outline->rows[from]];
        if (stride > 1)
            draw_mixed_cell(picture, cell, from, to);
        else if (kind != NO_CLASS)
            draw_rect(picture->canvas->list, cell, 0,
                      theme_class(picture->canvas->theme, (size_t)kind));
    }
}

void dendrogram_draw_leaves(const TreePicture *picture, const Dendrogram *dendrogram)
{
    if (dendrogram->text_size > 0)
        draw_names(picture, dendrogram);
    if (picture->outline->class_leaves)
        draw_strip(picture, dendrogram);
}
