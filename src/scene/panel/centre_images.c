#include "scene/panel/legend.h"

#include "util/blocks.h"
#include "util/id.h"

enum { HEADER = 26, GAP = 12, SIZE_LINE = 24, PADDING = 2, BADGE = 8 };
enum { SMALLEST = 24, LARGEST = 170, LARGEST_IN_PANEL = 96 };

static const float most_share = 0.42F; // of the panel

// The number of columns that gives the largest squares, with a `foot` under each.
static size_t best_columns(size_t k, Rect room, float foot, float largest, float *side)
{
    size_t best = 1;
    *side = 0;
    for (size_t columns = 1; columns <= k; columns++) {
        float height = room.height / (float)blocks_needed(k, columns) - foot;
        float own = floorf(fminf(fminf(room.width / (float)columns, height), largest));
        if (own >= *side) {
            *side = own;
            best = columns;
        }
    }
    return best;
}

static void draw_square(const Canvas *canvas, ImageRows images, const double *values, Colour colour,
                        size_t number, Rect cell)
{
    Rect square = rect_inset(cell, fmaxf(px(canvas, PADDING), cell.width / 48));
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
    float radius = fminf(px(canvas, BADGE), cell.width / 6);
    canvas_badge(canvas, (Point){square.x + 0.7F * radius, square.y + 0.7F * radius}, radius,
                 colour, cell.width > px(canvas, 5 * BADGE) ? number : 0);
}

void centre_images_draw(const Canvas *canvas, ImageRows images, Matrix values,
                        const Colour *palette, const size_t *sizes, Rect room)
{
    float foot = sizes ? px(canvas, SIZE_LINE) : 0;
    float side;
    size_t columns = best_columns(values.rows, room, foot, px(canvas, LARGEST), &side);
    Rect line = {0};
    for (size_t cluster = 0; cluster < values.rows && side > px(canvas, 2 * BADGE); cluster++) {
        if (cluster % columns == 0)
            line = rect_cut_top(&room, side + foot);
        Rect cell = rect_cut_left(&line, side);
        if (sizes)
            canvas_text(canvas, rect_cut_bottom(&cell, foot), canvas_note(canvas, ALIGN_CENTRE),
                        text_count(sizes[cluster]).text);
        if (!sizes || sizes[cluster] > 0)
            draw_square(canvas, images, matrix_row(values, cluster), palette[cluster], cluster + 1,
                        cell);
    }
}

bool centre_images_in_panel(const Canvas *canvas, ImageRows images, const Space *space,
                            Matrix centres, const Colour *palette, Rect *panel)
{
    bool wide = panel->width > panel->height;
    Rect room = {.width = panel->width * (wide ? most_share : 1),
                 .height = panel->height * (wide ? 1 : most_share) - px(canvas, HEADER)};
    float side;
    size_t columns = best_columns(centres.rows, room, 0, px(canvas, LARGEST_IN_PANEL), &side);
    if (images.side == 0 || side < px(canvas, SMALLEST))
        return false;
    float height = px(canvas, HEADER) + side * (float)blocks_needed(centres.rows, columns) + 0.5F;
    room = wide ? rect_cut_right(panel, room.width) : rect_cut_bottom(panel, height);
    room.height = height;
    (wide ? rect_cut_right : rect_cut_bottom)(panel, px(canvas, GAP));

    canvas_text(canvas, rect_cut_top(&room, px(canvas, HEADER)), canvas_strong(canvas, ALIGN_LEFT),
                space_is_map(space) ? "The row at each centre"
                : space->reduced    ? "Centres, from 3 components"
                                    : "Centres");
    g_auto(Matrix) values = matrix_new(centres.rows, images.side * images.side);
    for (size_t cluster = 0; cluster < centres.rows; cluster++)
        space_point_to_file(space, matrix_row(centres, cluster), matrix_row(values, cluster));
    centre_images_draw(canvas, images, values, palette, NULL, room);
    return true;
}
