#include "scene/panel/legend.h"

#include "util/blocks.h"
#include "util/id.h"

enum { HEADER = 26, GAP = 12, PADDING = 2, SMALLEST = 24, LARGEST = 96, BADGE = 8 };

static const float most_share = 0.42F; // of the panel

// The number of columns that gives the largest squares.
static size_t best_columns(const Canvas *canvas, size_t k, Rect room, float *side)
{
    size_t best = 1;
    *side = 0;
    for (size_t columns = 1; columns <= k; columns++) {
        float height = (room.height - px(canvas, HEADER)) / (float)blocks_needed(k, columns);
        float own = floorf(fminf(fminf(room.width / (float)columns, height), px(canvas, LARGEST)));
        if (own >= *side) {
            *side = own;
            best = columns;
        }
    }
    return best;
}

Rect centre_images_room(const Canvas *canvas, ImageRows images, size_t k, Rect *panel)
{
    if (images.side == 0 || rect_is_empty(*panel))
        return (Rect){0};
    bool wide = panel->width > panel->height;
    Rect rest = *panel;
    Rect room = wide ? rect_cut_right(&rest, most_share * rest.width)
                     : rect_cut_bottom(&rest, most_share * rest.height);
    float side;
    size_t lines = blocks_needed(k, best_columns(canvas, k, room, &side));
    if (side < px(canvas, SMALLEST))
        return (Rect){0};
    room = wide ? rect_cut_right(panel, room.width)
                : rect_cut_bottom(panel, px(canvas, HEADER) + side * (float)lines + 1);
    (wide ? rect_cut_right : rect_cut_bottom)(panel, px(canvas, GAP));
    return room;
}

void centre_image_draw(const Canvas *canvas, ImageRows images, const double *values, Colour colour,
                       size_t number, Rect square)
{
    float opacity = (float)colour.alpha / UINT8_MAX;
    size_t count = images.side * images.side;
    Colour *pixels = draw_list_alloc(canvas->list, count * sizeof *pixels);
    // High values are light in either theme, or faces would be negatives in one.
    for (size_t i = 0; i < count; i++) {
        double part = (values[i] - images.low) / (images.high - images.low);
        uint8_t level = (uint8_t)(UINT8_MAX * fmin(fmax(part, 0), 1));
        pixels[i] = colour_fade((Colour){level, level, level, UINT8_MAX}, opacity);
    }
    draw_image(canvas->list, square,
               (Bitmap){pixels, (int)images.side, (int)images.side, id_new()});
    float side = square.width + px(canvas, 2 * PADDING);
    float radius = fminf(px(canvas, BADGE), side / 6);
    canvas_badge(canvas, (Point){square.x + 0.7F * radius, square.y + 0.7F * radius}, radius,
                 colour, side > px(canvas, 5 * BADGE) ? number : 0);
}

void centre_images_draw(const Canvas *canvas, ImageRows images, const Space *space, Matrix centres,
                        const Colour *palette, Rect room)
{
    if (rect_is_empty(room))
        return;
    float side;
    size_t columns = best_columns(canvas, centres.rows, room, &side);
    canvas_text(canvas, rect_cut_top(&room, px(canvas, HEADER)), canvas_strong(canvas, ALIGN_LEFT),
                space_is_map(space) ? "The row at each centre"
                : space->reduced    ? "Centres, from 3 components"
                                    : "Centres");
    g_autofree double *values = g_new(double, images.side *images.side);
    for (size_t cluster = 0; cluster < centres.rows; cluster++) {
        size_t line = cluster / columns;
        Rect square = rect_inset((Rect){room.x + side * (float)(cluster % columns),
                                        room.y + side * (float)line, side, side},
                                 px(canvas, PADDING));
        space_point_to_file(space, matrix_row(centres, cluster), values);
        centre_image_draw(canvas, images, values, palette[cluster], cluster + 1, square);
    }
}
