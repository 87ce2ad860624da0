// A picture as a list of a few primitives, painted in order. Every back end draws the same list.
#pragma once

#include "draw/font.h"
#include "draw/shapes.h"

#include <glib.h>
#include <stddef.h>

// Any number of x's as one primitive, so that each back end can draw millions its own way. Where
// tens of thousands are in sight, they give way to a picture of their density.

// From a position to the picture. With p = (x, y, z, 1), a point lands on the pixel
// (across . p, down . p) / (divisor . p), and depth . p runs from -1 (near) to 1 (far).
typedef struct {
    float across[4], down[4], depth[4], divisor[4];
} Projection;

// A colour for each point. A point whose colour has alpha below 128 is a backdrop: it never hides
// one that is not.
typedef struct {
    const uint32_t *index; // into the palette, for each point; NULL gives all the first colour
    const Colour *palette;
    size_t palette_size;
} CloudColours;

typedef struct {
    const float *x, *y, *z; // from memory_alloc or draw_list_alloc; each value is within [-1, 1]
    size_t count;

    Projection projection;
    float radius; // from an x's middle to the end of a stroke, along either axis
    float stroke; // the width of its strokes
    float haze;   // the share of `backdrop` in the colour of the farthest point
    float grain;  // up to this much more for each x, at random, so that a crowd has texture
    Colour backdrop;

    // A point's colour is `blend` of the way from `before` to `after`. One that has an index in
    // both, and not the same, has changed: it is drawn `swell` times as large, and over the rest
    // if that is more than 1. Otherwise nearer points hide farther ones.
    CloudColours before, after;
    float blend;
    float swell;
} Cloud;

static inline float projection_row(const float row[4], const float position[3])
{
    return row[0] * position[0] + row[1] * position[1] + row[2] * position[2] + row[3];
}

static inline Point project(const Projection *projection, const float position[3])
{
    float divisor = projection_row(projection->divisor, position);
    return (Point){projection_row(projection->across, position) / divisor,
                   projection_row(projection->down, position) / divisor};
}

typedef enum { WORDS_TITLE, WORDS_SUBTITLE, WORDS_LEAD, WORDS_SENTENCE, WORDS_COUNT } Wording;

typedef struct {
    int width, height;
    Colour background;
    const char *words[WORDS_COUNT]; // its heading and caption, for a page to repeat; may be NULL

    GArray *items, *kept; // see item.h, and draw_list_keep
    PixelBox clip;
} DrawList;

DrawList *draw_list_new(void);
void draw_list_free(DrawList *list);

// Empties the list for a new picture.
void draw_list_begin(DrawList *list, int width, int height, Colour background);

// Memory that lasts until the list is next begun or freed, such as for a cloud's palette.
void *draw_list_alloc(DrawList *list, size_t size);
void *draw_list_copy(DrawList *list, const void *source, size_t size);

// Calls release(object) at that time, for what a cloud points into. Returns the object.
void *draw_list_keep(DrawList *list, void *object, GDestroyNotify release);

// Keeps a printable copy in `words`, and draws nothing.
void draw_list_say(DrawList *list, Wording part, const char *text);

// What follows is drawn only inside `area`, rounded to whole pixels, until the next call or
// draw_unclip.
void draw_clip(DrawList *list, Rect area);
void draw_unclip(DrawList *list);

void draw_rect(DrawList *list, Rect rect, float corner_radius, Colour colour);
void draw_disc(DrawList *list, Point centre, float radius, Colour colour);
void draw_ring(DrawList *list, Point centre, float radius, float width, Colour colour);

// With round ends.
void draw_line(DrawList *list, Point from, Point to, float width, Colour colour);
void draw_dashes(DrawList *list, Point from, Point to, float width, Colour colour);

// Convex, and wound either way. The corners are copied.
void draw_polygon(DrawList *list, const Point *corners, size_t count, Colour colour);

// The border of such a polygon, as one stroke, so that it is even when translucent.
void draw_outline(DrawList *list, const Point *corners, size_t count, float width, Colour colour);
void draw_rect_outline(DrawList *list, Rect rect, float width, Colour colour);

// A single x, as for a legend. `radius` is as in a Cloud.
void draw_x(DrawList *list, Point at, float radius, Colour colour);
void draw_arrowhead(DrawList *list, Point neck, Point tip, Colour colour);

// Either colour may be translucent, or clear to leave that part out.
void draw_ellipse(DrawList *list, Ellipse ellipse, Colour fill, float width, Colour outline);

// Stretched over `rect`, rounded to whole pixels. Enlarged, its pixels are sharp squares; reduced,
// they are averaged. They are not copied.
void draw_image(DrawList *list, Rect rect, Bitmap bitmap);

// One line of any bytes, made printable. `at` is level with the middle of a capital letter.
// Text glides between pixels, and is sharpest when `at` is a whole number across its direction.
void draw_text(DrawList *list, Point at, TextStyle style, const char *text);
void draw_textf(DrawList *list, Point at, TextStyle style, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// The struct is copied, but not the arrays that it points to.
void draw_cloud(DrawList *list, const Cloud *cloud);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawList, draw_list_free)
