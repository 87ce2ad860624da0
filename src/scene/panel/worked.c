// The table of a worked example, as large as its room allows.
#include "scene/panel/layout.h"

#include <math.h>

enum { HEADER_HEIGHT = 30, TOTAL_HEIGHT = 40, TALLEST_ROW = 42, LARGEST_TEXT = 19 };

// In ems.
static const float row_height = 1.45F; // at the least
static const float padding = 0.9F;     // of a column
static const float widest_mark = 4.6F;

bool worked_is_shown(const Canvas *canvas, const Plot *plot, size_t centres)
{
    return !canvas->view.bare && !plot->is_fixed && worked_suits(plot->space, centres);
}

static TextStyle style_of(const Canvas *canvas, WorkedCellKind kind, float size)
{
    Align align = kind <= CELL_NAME ? ALIGN_LEFT : ALIGN_CENTRE;
    TextStyle style = kind == CELL_NOTE || kind == CELL_NUMBER ? canvas_body(canvas, align)
                                                               : canvas_strong(canvas, align);
    style.size = size;
    return style;
}

// Sets each column's width, in ems, and returns their sum.
static float measure(const Canvas *canvas, const WorkedTable *table, float *widths)
{
    float size = px(canvas, LARGEST_TEXT);
    float sum = 0;
    for (size_t column = 0; column < table->columns; column++) {
        widths[column] = 2 + padding;
        for (size_t i = column; i < table->cells->len; i += table->columns) {
            const WorkedCell *cell = &g_array_index(table->cells, WorkedCell, i);
            float ems = font_width(cell->text, style_of(canvas, cell->kind, size)) / size;
            widths[column] = fmaxf(widths[column], ems + padding);
        }
        sum += widths[column];
    }
    return sum;
}

static void draw_cell(const Canvas *canvas, const WorkedCell *cell, Rect room, float size,
                      const Colour *palette)
{
    TextStyle style = style_of(canvas, cell->kind, size);
    Colour colour = palette ? palette[cell->cluster] : canvas->theme->ink;
    if (cell->kind == CELL_CENTRE) {
        canvas_badge(canvas, rect_middle(room), 0.7F * size, colour, cell->cluster + 1);
        return;
    }
    if (cell->kind >= CELL_LEAST) {
        Rect mark = room;
        float width = fmaxf(widest_mark * size, font_width(cell->text, style) + size / 2);
        rect_cut_sides(&mark, fmaxf(room.width - width, 0) / 2);
        mark.y += 0.12F * room.height;
        mark.height *= 0.76F;
        bool solid = cell->kind == CELL_CHANGED;
        draw_rect(canvas->list, mark, size / 4, solid ? colour : colour_fade(colour, 0.22F));
        style.colour = solid ? canvas->theme->background : style.colour;
    }
    canvas_text(canvas, room, style, cell->text);
}

void worked_draw(const Canvas *canvas, const WorkedTable *table, const Colour *palette, Rect area)
{
    canvas_header(canvas, rect_cut_top(&area, px(canvas, HEADER_HEIGHT)), table->title,
                  canvas_note(canvas, ALIGN_RIGHT), table->note);
    size_t rows = table->cells->len / table->columns;
    float total = table->total ? px(canvas, TOTAL_HEIGHT) : 0;
    float height = fminf(px(canvas, TALLEST_ROW), (area.height - total) / (float)rows);
    float widths[WORKED_ROWS] = {0};
    float ems = measure(canvas, table, widths);
    float size = fminf(px(canvas, LARGEST_TEXT), fminf(height / row_height, area.width / ems));
    size = fmaxf(floorf(size), 1);
    // What is left of the width goes to the columns after the first.
    float spare = (area.width - ems * size) / (float)(table->columns - 1);

    const WorkedCell *cell = (const WorkedCell *)table->cells->data;
    for (size_t row = 0; row < rows; row++) {
        Rect line = rect_cut_top(&area, height);
        if (row >= table->headings && (row - table->headings) % table->group == 0)
            canvas_rule(canvas, (Point){line.x, line.y}, line.width, canvas->theme->grid);
        for (size_t column = 0; column < table->columns; column++) {
            float width = widths[column] * size + (column > 0 ? spare : 0);
            draw_cell(canvas, cell++, rect_cut_left(&line, width), size, palette);
        }
    }
    canvas_rule(canvas, (Point){area.x, area.y}, area.width, canvas->theme->grid);
    if (table->total) {
        TextStyle style = canvas_body(canvas, ALIGN_LEFT);
        style.size *= fminf(1, 0.98F * area.width / font_width(table->total, style));
        canvas_text(canvas, rect_cut_top(&area, total), style, table->total);
    }
}
