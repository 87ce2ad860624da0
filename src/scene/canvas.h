// What every part of a scene draws with. Layout is written in units: one unit is a pixel at
// 1280x720, and `scale` pixels anywhere else.
#pragma once

#include "draw/list.h"
#include "scene/theme.h"
#include "util/text.h"

enum { TEXT_SMALL = 14, TEXT_BODY = 16, TEXT_CAPTION = 20, TEXT_TITLE = 30 };

#define NARROW_ASPECT 1.12F

// A place that is asked about, and the part (from 1) that was offered there, or 0.
typedef struct {
    Point at;
    size_t part;
} Probe;

typedef struct {
    DrawList *list; // already begun
    const Theme *theme;
    float scale;
    View view;    // of the frame that is being drawn
    Probe *probe; // may be NULL
} Canvas;

// For a picture of this size. Small ones get more than their share, so that text stays legible.
float canvas_scale(float width, float height);

// Begins `list` as a picture of this size.
Canvas canvas_begin(DrawList *list, int width, int height, ThemeKind theme);

// For drawing `area` as the view asks. An area that `reflows` has larger text if it is narrow.
Canvas canvas_for_view(const Canvas *canvas, const View *view, Rect area, bool reflows);

static inline Rect canvas_bounds(const Canvas *canvas)
{
    return (Rect){0, 0, (float)canvas->list->width, (float)canvas->list->height};
}

// Units to pixels.
static inline float px(const Canvas *canvas, float units)
{
    return units * canvas->scale;
}

// The width of the thinnest line, in whole pixels.
static inline float canvas_hairline(const Canvas *canvas)
{
    return fmaxf(1, roundf(canvas->scale));
}

// Lasts as long as the list's memory.
char *canvas_printf(const Canvas *canvas, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Says that a press in `rect` picks this part (from 0): a cluster, or a tile.
void canvas_offer(const Canvas *canvas, Rect rect, size_t part);

// The three styles of text: small and muted, ordinary, and bold.
TextStyle canvas_note(const Canvas *canvas, Align align);
TextStyle canvas_body(const Canvas *canvas, Align align);
TextStyle canvas_strong(const Canvas *canvas, Align align);

// Draws the text where its alignment puts it in `rect`, cut to that width.
void canvas_text(const Canvas *canvas, Rect rect, TextStyle style, const char *text);

// Draws the title of a part of a panel, with a reading or a note in the style `aside` on its right.
// If they do not both fit, neither is cut to less than half of the line.
void canvas_header(const Canvas *canvas, Rect line, const char *title, TextStyle aside,
                   const char *text);

// As a translucent colour looks on that paper, for strokes that cross.
static inline Colour colour_over(Colour paper, Colour colour)
{
    return colour_mix(paper, (Colour){colour.red, colour.green, colour.blue, UINT8_MAX},
                      (float)colour.alpha / UINT8_MAX);
}

// With a true minus sign in place of a leading hyphen.
ShortText text_with_minus(ShortText number);

// A crisp horizontal hairline.
void canvas_rule(const Canvas *canvas, Point left, float width, Colour colour);

// A cluster's disc, with its number on it unless that is 0.
void canvas_badge(const Canvas *canvas, Point at, float radius, Colour colour, size_t number);

// A raised panel.
void canvas_card(const Canvas *canvas, Rect rect);

// Takes a strip off one side of `rect`, and returns the strip.
Rect rect_cut_top(Rect *rect, float height);
Rect rect_cut_bottom(Rect *rect, float height);
Rect rect_cut_left(Rect *rect, float width);
Rect rect_cut_right(Rect *rect, float width);

// Takes the same strip off the left and the right.
void rect_cut_sides(Rect *rect, float width);

// One of `count` equal parts, with a gap between each two.
Rect rect_column(Rect rect, size_t index, size_t count, float gap);
Rect rect_row(Rect rect, size_t index, size_t count, float gap);

static inline bool rect_is_empty(Rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

// A portrait, or nearly a square: too narrow for a panel to stand beside the plot.
static inline bool rect_is_narrow(Rect rect)
{
    return rect.width < NARROW_ASPECT * rect.height;
}

static inline Rect rect_around(Point middle, float radius)
{
    return (Rect){middle.x - radius, middle.y - radius, 2 * radius, 2 * radius};
}

static inline Point rect_middle(Rect rect)
{
    return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

// Where text of this alignment goes to sit in `rect`: on a whole pixel, where it is sharpest.
Point rect_anchor(Rect rect, Align align);

// 0 until `value` reaches `from`, 1 from `to` on, and a smooth step between.
float ease(float value, float from, float to);
