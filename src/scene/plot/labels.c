// The labels inside a plot: the names of rows, and of the loading arrows. A label keeps clear of
// the rows, and of every disc, ring and text that has been drawn.
#include "scene/plot/marks.h"

#include "draw/item.h"
#include "util/keyed.h"

#include <math.h>

enum { MOST_NAMES = 60, MOST_ARROWS = 10, MOST_DODGED_ROWS = 2000 };
enum { LONGEST_LABEL = 22, WIDEST_LABEL = 200, FARTHEST_NAME = 4, ROW_ROOM = 4, LEAST_DISC = 4 };

typedef struct {
    const Canvas *canvas;
    const Viewport *viewport;
    GArray *taken; // of Rect
} Placer;

static Placer placer_new(const Canvas *canvas, const Viewport *viewport)
{
    Placer placer = {canvas, viewport, g_array_new(FALSE, FALSE, sizeof(Rect))};
    draw_list_keep(canvas->list, placer.taken, (GDestroyNotify)g_array_unref);
    size_t count = 0;
    const Item *items = draw_list_items(canvas->list, &count);
    for (size_t i = 0; i < count; i++) {
        if (items[i].kind == ITEM_TEXT)
            g_array_append_val(placer.taken, items[i].text->box);
        const StrokeItem *stroke = &items[i].stroke;
        if (items[i].kind != ITEM_STROKE || point_distance(stroke->from, stroke->to) > 0)
            continue;
        Rect room = rect_around(stroke->from, stroke->ring_radius + stroke->width / 2);
        if (room.width > px(canvas, 2 * LEAST_DISC) && items[i].colour.alpha >= 128)
            g_array_append_val(placer.taken, room);
    }
    return placer;
}

static void take_row(const Placer *placer, size_t row)
{
    Rect room = rect_around(viewport_row(placer->viewport, row), px(placer->canvas, ROW_ROOM));
    g_array_append_val(placer->taken, room);
}

// Slides the label up or down, past whatever is in its way, and gives its new top: infinite if that
// is beyond `reach` or the frame. It begins to give way just before they would meet side by side,
// so that it glides in a film.
static float slide(const Placer *placer, Rect label, bool upwards, float reach)
{
    float start = label.y;
    for (size_t pass = 0; fabsf(label.y - start) < reach; pass++) {
        float before = label.y;
        for (guint i = 0; i < placer->taken->len; i++) {
            const Rect *other = &g_array_index(placer->taken, Rect, i);
            if (label.y <= other->y - label.height || label.y >= other->y + other->height)
                continue;
            float overlap =
                MIN(label.x + label.width - other->x, other->x + other->width - label.x);
            float clear = upwards ? other->y - label.height : other->y + other->height;
            if (overlap > 0)
                label.y = clear;
            else if (pass == 0)
                label.y = mix(label.y, clear, ease(overlap, -label.height / 2, 0));
        }
        Rect frame = placer->viewport->frame;
        if (label.y == before)
            return label.y >= frame.y && label.y + label.height <= frame.y + frame.height
                       ? label.y
                       : INFINITY;
    }
    return INFINITY;
}

// Puts it `offset` from its point, or as far on the other side if it must move much less there. One
// that has moved is tied to its point by a line. From `farthest` lines away it would seem to belong
// to another, and is left out.
static bool draw_label(const Placer *placer, Point at, Point offset, TextStyle style,
                       const char *text, float farthest)
{
    const Canvas *canvas = placer->canvas;
    Rect frame = placer->viewport->frame;
    style.keeps_end = true;
    style.max_width = px(canvas, WIDEST_LABEL);
    float width = font_width(text, style);
    Rect label = {0};
    float least = INFINITY;
    for (int way = 0; way < 4 && rect_contains(frame, at); way++) {
        bool left = (offset.x < 0) != (way >= 2);
        Rect tried = {left ? at.x - fabsf(offset.x) - width : at.x + fabsf(offset.x),
                      at.y + offset.y - style.size / 2, width, style.size};
        // It keeps farther from what is at its other end, so that there is no doubt whose it is.
        Rect room = {tried.x - (left ? style.size / 2 : 0), tried.y, width + style.size / 2,
                     style.size};
        float top = slide(placer, room, way % 2, farthest * style.size - fabsf(offset.y));
        float cost = fabsf(top - tried.y) + (way >= 2 ? style.size / 4 : 0);
        if (cost < least && tried.x >= frame.x && tried.x + width <= frame.x + frame.width) {
            least = cost;
            label = (Rect){tried.x, top, width, style.size};
        }
    }
    if (isinf(least))
        return false;

    g_array_append_val(placer->taken, label);
    Point nearest = {CLAMP(at.x, label.x - 2, label.x + width + 2), rect_middle(label).y};
    float lines = fabsf(nearest.y - at.y) / style.size;
    draw_line(canvas->list, at, nearest, canvas->scale,
              colour_fade(style.colour, 0.5F * ease(lines, 0.9F, 1.3F)));
    if (style.bold)
        draw_rect(canvas->list, rect_inset(label, -0.1F * style.size), style.size / 4,
                  colour_fade(canvas->theme->background, 0.75F));
    draw_text(canvas->list, (Point){label.x, nearest.y}, style, text);
    return true;
}

void marks_names(const Canvas *canvas, const Viewport *viewport, const size_t *rows, size_t count)
{
    const Plot *plot = viewport->plot;
    if (!plot->space->dataset->table->row_names || !viewport->labelled)
        return;
    Placer placer = placer_new(canvas, viewport);
    size_t stride = 1 + plot->rows / MOST_DODGED_ROWS;
    for (size_t row = 0; row < plot->rows; row += stride)
        take_row(&placer, row);
    for (size_t i = 0; stride > 1 && i < count; i++)
        take_row(&placer, rows[i]);

    g_auto(GStrv) names = plot_row_names(plot, rows, count, LONGEST_LABEL);
    float farthest = plot->rows <= MOST_NAMES ? FARTHEST_NAME : 0.5F;
    for (size_t i = 0, named = 0; i < count && named < MOST_NAMES; i++)
        named += draw_label(&placer, viewport_row(viewport, rows[i]), (Point){px(canvas, 11), 0},
                            canvas_note(canvas, ALIGN_LEFT), names[i], farthest);
}

void marks_number(const Canvas *canvas, const Viewport *viewport, Point at, float radius,
                  size_t number)
{
    if (!viewport->labelled)
        return;
    Placer placer = placer_new(canvas, viewport);
    TextStyle style = canvas_strong(canvas, ALIGN_LEFT);
    style.size = px(canvas, TEXT_SMALL);
    draw_label(&placer, at, (Point){-radius - px(canvas, 9), px(canvas, -9)}, style,
               text_count(number).text, FARTHEST_NAME);
}

static void draw_arrow(const Canvas *canvas, Point from, Point to, Colour colour)
{
    float length = point_distance(from, to);
    if (length < 1)
        return;
    Point neck = point_mix(to, from, fminf(px(canvas, 9) / length, 1));
    draw_line(canvas->list, from, neck, px(canvas, 3.5F),
              colour_fade(canvas->theme->background, 0.7F));
    draw_line(canvas->list, from, neck, px(canvas, 1.5F), colour);
    draw_arrowhead(canvas->list, neck, to, colour);
}

// For g_free: the features by their weight along the axes in sight, the heaviest first.
static Keyed *rank_features(const Viewport *viewport, size_t features)
{
    const double *loadings = viewport->plot->space->loadings;
    Keyed *ranked = g_new0(Keyed, features);
    for (size_t i = 0; i < viewport->axes * features; i++) {
        ranked[i % features].value -= loadings[i] * loadings[i];
        ranked[i % features].index = (uint32_t)(i % features);
    }
    keyed_rank(ranked, features);
    return ranked;
}

static Spot loading_spot(const Plot *plot, size_t feature, double length)
{
    size_t features = plot->space->dataset->values.columns;
    Spot spot;
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        spot.at[axis] =
            plot_place(plot, axis, length * plot->space->loadings[axis * features + feature]);
    return spot;
}

// One length for all, which takes the first arrow to reach a wall almost there.
static double arrow_length(const Viewport *viewport, const Keyed *chosen, size_t count)
{
    const Space *space = viewport->plot->space;
    double length = INFINITY;
    for (size_t axis = 0; axis < viewport->axes; axis++) {
        Range range = viewport_range(viewport, axis);
        for (size_t i = 0; i < count; i++) {
            double weight =
                space->loadings[axis * space->dataset->values.columns + chosen[i].index];
            if (weight != 0)
                length = fmin(length, fabs(0.95 * (weight > 0 ? range.high : range.low) / weight));
        }
    }
    return isfinite(length) ? length : 0;
}

static void draw_loadings(const Canvas *canvas, const Viewport *viewport)
{
    const Dataset *dataset = viewport->plot->space->dataset;
    g_autofree Keyed *chosen = rank_features(viewport, dataset->values.columns);
    size_t count = MIN(dataset->values.columns, MOST_ARROWS);
    double length = arrow_length(viewport, chosen, count);
    const char *names[MOST_ARROWS];
    Point tips[MOST_ARROWS];
    Point from = viewport_project(viewport, loading_spot(viewport->plot, 0, 0));
    for (size_t i = 0; i < count; i++) {
        names[i] = dataset_feature_name(dataset, chosen[i].index);
        tips[i] = viewport_project(viewport, loading_spot(viewport->plot, chosen[i].index, length));
        draw_arrow(canvas, from, tips[i], canvas->theme->ink);
    }

    g_auto(GStrv) texts = text_shorten(names, count, LONGEST_LABEL);
    TextStyle style = canvas_strong(canvas, ALIGN_LEFT);
    style.size = px(canvas, TEXT_SMALL);
    Placer placer = placer_new(canvas, viewport);
    for (size_t i = 0; i < count; i++) {
        Point offset = {copysignf(px(canvas, 5), tips[i].x - from.x),
                        copysignf(px(canvas, 6), tips[i].y - from.y)};
        draw_label(&placer, tips[i], offset, style, texts[i], MOST_ARROWS);
    }
}

void marks_labels(const Canvas *canvas, const Viewport *viewport)
{
    const Plot *plot = viewport->plot;
    if (canvas->view.loadings && plot->space->loadings)
        draw_loadings(canvas, viewport);
    if (plot->rows > MOST_ALL_NAMED)
        return;
    size_t rows[MOST_ALL_NAMED];
    for (size_t row = 0; row < plot->rows; row++)
        rows[row] = row;
    marks_names(canvas, viewport, rows, plot->rows);
}
