// Shapes that are made of the list's primitives, and so need nothing of a back end.
#include "draw/shapes.h"
#include "draw/list.h"

#include <math.h>

enum { FEWEST_CORNERS = 16, MOST_CORNERS = 256, MOST_DASHES = 400 };

static const float CHORD_ERROR = 0.1F;   // in pixels, between an ellipse and its polygon
static const float LEAST_RADIUS = 0.25F; // so that a flattened ellipse is still a line
static const float DASH_PERIOD = 5.5F;   // in widths of the line

void draw_ellipse(DrawList *list, Ellipse ellipse, Colour fill, float width, Colour outline)
{
    if (!(ellipse.major >= 0 && ellipse.minor >= 0))
        return;
    float major = MAX(ellipse.major, LEAST_RADIUS);
    float minor = MAX(ellipse.minor, LEAST_RADIUS);
    float wanted = (float)G_PI * sqrtf(MAX(major, minor) / (2 * CHORD_ERROR));
    int count = 4 * (int)ceilf(confine(wanted, FEWEST_CORNERS, MOST_CORNERS) / 4);
    Point axis = {cosf(ellipse.angle), sinf(ellipse.angle)};
    Point corners[MOST_CORNERS];
    for (int i = 0; i < count; i++) {
        float turn = 2 * (float)G_PI * (float)i / (float)count;
        float along = major * cosf(turn);
        float aside = minor * sinf(turn);
        corners[i] = (Point){ellipse.centre.x + along * axis.x - aside * axis.y,
                             ellipse.centre.y + along * axis.y + aside * axis.x};
    }
    draw_polygon(list, corners, count, fill);
    draw_outline(list, corners, count, width, outline);
}

void draw_dashes(DrawList *list, Point from, Point to, float width, Colour colour)
{
    float dashes = ceilf(confine(point_distance(from, to) / (DASH_PERIOD * width), 0, MOST_DASHES));
    for (int i = 0; i < (int)dashes; i++)
        draw_line(list, point_mix(from, to, (float)i / dashes),
                  point_mix(from, to, ((float)i + 0.5F) / dashes), width, colour);
}

void draw_rect_outline(DrawList *list, Rect rect, float width, Colour colour)
{
    float right = rect.x + rect.width;
    float bottom = rect.y + rect.height;
    Point corners[] = {{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}};
    draw_outline(list, corners, G_N_ELEMENTS(corners), width, colour);
}

void draw_x(DrawList *list, Point at, float radius, Colour colour)
{
    for (int slope = -1; slope <= 1; slope += 2)
        draw_line(list, (Point){at.x - radius, at.y - (float)slope * radius},
                  (Point){at.x + radius, at.y + (float)slope * radius}, radius / 2, colour);
}

void draw_arrowhead(DrawList *list, Point neck, Point tip, Colour colour)
{
    Point wing = {(tip.y - neck.y) / 2, (neck.x - tip.x) / 2};
    Point head[] = {tip, {neck.x + wing.x, neck.y + wing.y}, {neck.x - wing.x, neck.y - wing.y}};
    draw_polygon(list, head, G_N_ELEMENTS(head), colour);
}
