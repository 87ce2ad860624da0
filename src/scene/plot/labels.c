// The labels inside a plot: the names of rows, and of the loading arrows.
#include "scene/plot/marks.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NAMED_ROWS = 40, MOST_ARROWS = 10, MOST_DODGED = 100 };
enum { LONGEST_LABEL = 22, WIDEST_LABEL = 200, FARTHEST_NAME = 4 };

// A label beside a point. A negative offset puts it on the left.
typedef struct {
    Point at, offset;
    const char *text;
    size_t order;
} Tag;

// What the labels of one plot share.
typedef struct {
    const Canvas *canvas;
    const Viewport *viewport;
    Rect room;
    Rect
        taken[MOST_DODGED + 2 * MOST_NAMED_ROWS + MOST_ARROWS]; // by centres, named rows and labels
    size_t count;
} Labels;

static int by_height(const void *a, const void *b)
{
    const Tag *first = a;
    const Tag *second = b;
    float gap = (first->at.y + first->offset.y) - (second->at.y + second->offset.y);
    if (gap != 0)
        return gap > 0 ? 1 : -1;
    return first->order < second->order ? -1 : 1;
}

// Slides the label up or down, past whatever is in its way. It begins to give way just before they
// would meet side by side, so that it glides in a film.
static float slide(const Labels *labels, Rect label, bool upwards)
{
    for (size_t pass = 0; pass < labels->count; pass++) {
        float before = label.y;
        for (const Rect *other = labels->taken; other < labels->taken + labels->count; other++) {
            float overlap =
                fminf(label.x + label.width - other->x, other->x + other->width - label.x);
            float clear = upwards ? other->y - label.height : other->y + other->height;
            bool level = label.y > other->y - label.height && label.y < other->y + other->height;
            if (level && (pass == 0 || overlap > 0))
                label.y = mix(label.y, clear, ease(overlap, -label.height / 2, 0));
        }
        if (label.y == before)
            break;
    }
    return label.y;
}

// As near to its point as there is room for, and in the frame.
static Rect place_tag(const Labels *labels, const Tag *tag, TextStyle style)
{
    Rect frame = labels->room;
    float width = font_width(tag->text, style);
    Rect label = {tag->at.x + tag->offset.x - (tag->offset.x < 0 ? width : 0),
                  tag->at.y + tag->offset.y - style.size / 2, width, style.size};
    label.x = fmaxf(fminf(label.x, frame.x + frame.width - width), frame.x);
    label.y = fmaxf(fminf(label.y, frame.y + frame.height - label.height), frame.y);
    float above = slide(labels, label, true);
    float below = slide(labels, label, false);
    bool rises = below + label.height > frame.y + frame.height ||
                 (above >= frame.y && label.y - above < (below - label.y) / 2);
    label.y = rises ? above : below;
    return label;
}

// A label that has had to move is tied to its point by a line. It is left out from `farthest`
// lines away, where it would seem to belong to another.
static void draw_tags(Labels *labels, Tag *tags, size_t count, TextStyle style, float farthest)
{
    const Canvas *canvas = labels->canvas;
    style.keeps_end = true;
    style.max_width = px(canvas, WIDEST_LABEL);
    qsort(tags, count, sizeof *tags, by_height);
    for (const Tag *tag = tags; tag < tags + count; tag++) {
        if (!rect_contains(labels->viewport->frame, tag->at))
            continue;
        Rect label = place_tag(labels, tag, style);
        Point at = {label.x, label.y + label.height / 2};
        float lines = fabsf(at.y - tag->at.y) / style.size;
        if (lines >= farthest || !rect_contains(labels->room, at))
            continue;
        labels->taken[labels->count++] = label;
        Point nearest = {CLAMP(tag->at.x, label.x - 2, label.x + label.width + 2), at.y};
        draw_line(canvas->list, tag->at, nearest, canvas->scale,
                  colour_fade(style.colour, 0.5F * ease(lines, 0.9F, 1.3F)));
        if (style.bold)
            draw_rect(canvas->list, rect_inset(label, -0.1F * style.size), style.size / 4,
                      colour_fade(canvas->theme->background, 0.75F));
        draw_text(canvas->list, at, style, tag->text);
    }
}

static void draw_names(Labels *labels)
{
    const Canvas *canvas = labels->canvas;
    const Plot *plot = labels->viewport->plot;
    size_t rows[MOST_NAMED_ROWS];
    for (size_t row = 0; row < plot->rows; row++)
        rows[row] = row;
    g_auto(GStrv) texts = plot_row_names(plot, rows, plot->rows, LONGEST_LABEL);
    Tag tags[MOST_NAMED_ROWS];
    for (size_t row = 0; row < plot->rows; row++)
        tags[row] = (Tag){.at = viewport_row(labels->viewport, row),
                          .offset = {px(canvas, 11), px(canvas, -8)},
                          .text = texts[row],
                          .order = row};
    draw_tags(labels, tags, plot->rows, canvas_note(canvas, ALIGN_LEFT), FARTHEST_NAME);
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

// The features that weigh most along the axes in sight, the heaviest first. Returns their number.
static size_t heaviest_features(const Viewport *viewport, size_t chosen[MOST_ARROWS])
{
    const Space *space = viewport->plot->space;
    size_t features = space->dataset->values.columns;
    g_autofree double *weights = g_new0(double, features);
    for (size_t i = 0; i < viewport->axes * features; i++)
        weights[i % features] += space->loadings[i] * space->loadings[i];
    size_t count = MIN(features, MOST_ARROWS);
    for (size_t i = 0; i < count; i++) {
        chosen[i] = 0;
        for (size_t feature = 1; feature < features; feature++)
            chosen[i] = weights[feature] > weights[chosen[i]] ? feature : chosen[i];
        weights[chosen[i]] = -1;
    }
    return count;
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
static double arrow_length(const Viewport *viewport, const size_t *chosen, size_t count)
{
    const Space *space = viewport->plot->space;
    double length = INFINITY;
    for (size_t axis = 0; axis < viewport->axes; axis++) {
        Range range = viewport_range(viewport, axis);
        for (size_t i = 0; i < count; i++) {
            double weight = space->loadings[axis * space->dataset->values.columns + chosen[i]];
            if (weight != 0)
                length = fmin(length, fabs(0.95 * (weight > 0 ? range.high : range.low) / weight));
        }
    }
    return isfinite(length) ? length : 0;
}

static void draw_loadings(Labels *labels)
{
    const Canvas *canvas = labels->canvas;
    const Viewport *viewport = labels->viewport;
    size_t chosen[MOST_ARROWS];
    size_t count = heaviest_features(viewport, chosen);
    double length = arrow_length(viewport, chosen, count);
    const char *names[MOST_ARROWS];
    for (size_t i = 0; i < count; i++)
        names[i] = dataset_feature_name(viewport->plot->space->dataset, chosen[i]);
    g_auto(GStrv) texts = text_shorten(names, count, LONGEST_LABEL);

    Tag tags[MOST_ARROWS];
    Point from = viewport_project(viewport, loading_spot(viewport->plot, 0, 0));
    for (size_t i = 0; i < count; i++) {
        Point to = viewport_project(viewport, loading_spot(viewport->plot, chosen[i], length));
        draw_arrow(canvas, from, to, canvas->theme->ink);
        Point offset = {copysignf(px(canvas, 5), to.x - from.x),
                        copysignf(px(canvas, 6), to.y - from.y)};
        tags[i] = (Tag){.at = to, .offset = offset, .text = texts[i], .order = i};
    }
    TextStyle style = canvas_strong(canvas, ALIGN_LEFT);
    style.size = px(canvas, TEXT_SMALL);
    draw_tags(labels, tags, count, style, MOST_ARROWS);
}

// In a box, labels stay between its leftmost and rightmost corners, beyond which its ticks are.
static Rect room_for_labels(const Viewport *viewport)
{
    Rect room = rect_inset(viewport->frame, 2);
    if (viewport->axes < VIEW_AXES)
        return room;
    Range across = {INFINITY, -INFINITY};
    for (size_t corner = 0; corner < BOX_CORNERS; corner++) {
        float x = viewport_project(viewport, viewport_corner(viewport, corner)).x;
        across = (Range){fmin(across.low, x), fmax(across.high, x)};
    }
    across = range_common(across, (Range){room.x, room.x + room.width});
    return (Rect){(float)across.low, room.y, (float)(across.high - across.low), room.height};
}

void marks_labels(const Canvas *canvas, const Viewport *viewport, const Spot *centres, size_t k)
{
    const Plot *plot = viewport->plot;
    bool named = plot->space->dataset->table->row_names && plot->rows <= MOST_NAMED_ROWS &&
                 viewport->labelled;
    Labels labels = {.canvas = canvas, .viewport = viewport, .room = room_for_labels(viewport)};
    for (size_t i = 0; i < MIN(k, MOST_DODGED); i++)
        labels.taken[labels.count++] = rect_around(viewport_project(viewport, centres[i]),
                                                   1.3F * marks_centre_radius(canvas, k));
    for (size_t row = 0; named && row < plot->rows; row++)
        labels.taken[labels.count++] = rect_around(viewport_row(viewport, row), px(canvas, 4));
    if (canvas->view.loadings && plot->space->loadings)
        draw_loadings(&labels);
    if (named)
        draw_names(&labels);
}
