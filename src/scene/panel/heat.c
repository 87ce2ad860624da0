#include "scene/panel/legend.h"

#include <math.h>

enum { KEY_STEPS = 4, SWATCH = 10, KEY_GAP = 6 };

// The colours deepen ever more slowly, and are nearly full at this many deviations.
static const double fullest = 2;

Colour heat_colour(const Theme *theme, double deviations)
{
    return colour_mix(theme->pane, deviations > 0 ? theme->hot : theme->cold,
                      (float)tanh(1.6 * fabs(deviations) / fullest));
}

void heat_draw_key(const Canvas *canvas, Rect *line, const char *below, const char *above)
{
    TextStyle style = canvas_note(canvas, ALIGN_LEFT);
    float gap = px(canvas, KEY_GAP);
    float side = roundf(px(canvas, SWATCH));
    draw_text(canvas->list,
              rect_anchor(rect_cut_left(line, font_width(below, style) + gap), ALIGN_LEFT), style,
              below);
    for (int step = -KEY_STEPS; step <= KEY_STEPS; step++) {
        Point at = rect_anchor(rect_cut_left(line, side), ALIGN_LEFT);
        draw_rect(canvas->list, (Rect){roundf(at.x), roundf(at.y - side / 2), side, side}, 0,
                  heat_colour(canvas->theme, fullest * step / KEY_STEPS));
    }
    rect_cut_left(line, gap);
    draw_text(canvas->list,
              rect_anchor(rect_cut_left(line, font_width(above, style) + 2 * gap), ALIGN_LEFT),
              style, above);
}
