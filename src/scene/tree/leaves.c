// The names and the heat map beside a dendrogram's leaves.
#include "scene/panel/legend.h"
#include "scene/tree/picture.h"
#include "util/id.h"
#include "util/keyed.h"

enum { MOST_LINES = 600, MOST_COLUMNS = 500, THEMES = 2 }; // of a heat map

static const float usual_letter = 0.58F; // its width, in text of size 1

// Of the leaves in sight. If some are too long, they lose what they have in common.
static void draw_names(const Canvas *canvas, const Dendrogram *dendrogram)
{
    const Outline *outline = dendrogram->outline;
    TextStyle style = canvas_body(canvas, ALIGN_RIGHT);
    style.size = dendrogram->text_size;
    style.keeps_end = true;
    style.max_width = dendrogram->names.width + px(canvas, 4);

    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GPtrArray) whole = g_ptr_array_new_with_free_func(g_free);
    size_t first = (size_t)dendrogram->leaves.from;
    size_t longest = G_MAXINT;
    for (size_t leaf = first; (double)leaf < dendrogram->leaves.to; leaf++) {
        g_ptr_array_add(whole, g_strdup(outline_row_name(outline, outline->rows[leaf], name)));
        if (font_width(name->str, (TextStyle){.size = style.size}) > style.max_width)
            longest = (size_t)fmaxf(style.max_width / (usual_letter * style.size), 4);
    }
    g_auto(GStrv) names = text_shorten((const char *const *)whole->pdata, whole->len, longest);
    Point at = rect_anchor(dendrogram->names, ALIGN_RIGHT);
    for (size_t i = 0; names[i]; i++) {
        at.y = dendrogram_y(dendrogram, (double)(first + i) + 0.5);
        draw_text(canvas->list, at, style, names[i]);
    }
}

// For g_free. Where they are too many to name, those that rise together go side by side: their
// loading arrows point the same way.
static Keyed *order_features(const Space *space)
{
    size_t count = space->transformed.columns;
    Matrix components = space->preparation.components;
    Keyed *order = g_new0(Keyed, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i].index = i;
        if (count > MOST_NAMED_FEATURES)
            order[i].value = atan2(matrix_row(components, 0)[i], matrix_row(components, 1)[i]);
    }
    keyed_rank(order, count);
    return order;
}

// One line of pixels, each the mean of some features in the leaves `from` up to `to`.
static void paint_line(const Outline *outline, const Keyed *order, const Theme *theme, size_t from,
                       size_t to, Colour *pixels, size_t width)
{
    const Standardiser *overall = &outline->space->preparation.standardiser;
    size_t features = outline->space->transformed.columns;
    g_autofree double *sums = g_new0(double, features);
    for (size_t leaf = from; leaf < to; leaf++) {
        const double *values = matrix_row(outline->space->transformed, outline->rows[leaf]);
        for (size_t feature = 0; feature < features; feature++)
            sums[feature] += values[feature] - overall->means[feature];
    }
    for (size_t x = 0; x < width; x++) {
        size_t first = x * features / width;
        size_t end = (x + 1) * features / width;
        double deviations = 0;
        for (const Keyed *at = order + first; at < order + end; at++) {
            double part = sums[at->index] / overall->deviations[at->index];
            deviations += isfinite(part) ? part : 0;
        }
        pixels[x] = heat_colour(theme, deviations / (double)((to - from) * (end - first)));
    }
}

// The key holds the theme and both ends of the leaves. The pixels follow the bitmap in one block.
static void *make_heat_map(void *scene, size_t key)
{
    const Outline *outline = &((TreeScene *)scene)->outline;
    size_t ends = outline->tree->rows + 1;
    size_t from = key / THEMES / ends;
    size_t count = key / THEMES % ends - from;
    size_t height = MIN(count, MOST_LINES);
    size_t width = MIN(outline->space->transformed.columns, MOST_COLUMNS);
    Bitmap *bitmap = g_malloc(sizeof *bitmap + width * height * sizeof(Colour));
    Colour *pixels = (Colour *)(bitmap + 1);
    g_autofree Keyed *order = order_features(outline->space);
    for (size_t y = 0; y < height; y++)
        paint_line(outline, order, theme_get(key % THEMES), from + y * count / height,
                   from + (y + 1) * count / height, pixels + y * width, width);
    *bitmap = (Bitmap){pixels, (int)width, (int)height, id_new()};
    return bitmap;
}

static void draw_heat_map(const TreePicture *picture)
{
    static const MemoType type = {make_heat_map, g_free};
    const Canvas *canvas = picture->canvas;
    const Dendrogram *dendrogram = &picture->dendrogram;
    size_t from = (size_t)dendrogram->leaves.from;
    size_t to = MIN((size_t)ceil(dendrogram->leaves.to), picture->tree->rows);
    size_t leaves = from * (picture->tree->rows + 1) + to;
    Bitmap *bitmap =
        scene_recall(canvas, &picture->scene->scene, &type, leaves * THEMES + canvas->view.theme);
    Rect rect = dendrogram->heat;
    rect.y = dendrogram_y(dendrogram, (double)from);
    rect.height = dendrogram_y(dendrogram, (double)to) - rect.y;
    draw_image(canvas->list, rect, *bitmap);
}

void tree_draw_leaves(const TreePicture *picture)
{
    if (picture->dendrogram.text_size > 0)
        draw_names(picture->canvas, &picture->dendrogram);
    if (!rect_is_empty(picture->dendrogram.heat))
        draw_heat_map(picture);
    if (!rect_is_empty(picture->dendrogram.strip))
        tree_draw_class_strip(picture);
}
