#include "scene/panel/tiles.h"

#include "scene/panel/layout.h"
#include "scene/plot/axes.h"

#include <math.h>

static const float aspect = 1.15F; // a tile at its best is this much wider than high

enum { CORNER = 8, TITLE_HEIGHT = 30, TITLE_OVERLAP = 6, FOOTNOTE_HEIGHT = 18 };
enum { TEXT_MARGIN = 9, PLOT_MARGIN = 7 };
enum { PAGE_MARGIN = 32, SECOND_LINE = 30, REMARK_HEIGHT = 22 };

TileGrid tile_grid_new(Rect area, size_t count)
{
    TileGrid grid = {.area = area, .count = count, .columns = 1, .rows = 1};
    float largest = -INFINITY;
    for (size_t columns = 1; columns <= count; columns++) {
        size_t rows = (count + columns - 1) / columns;
        float size = fminf(area.width / (float)columns / aspect, area.height / (float)rows);
        if (size > largest) {
            largest = size;
            grid.columns = columns;
            grid.rows = rows;
        }
    }
    return grid;
}

Rect tile_grid_rect(const Canvas *canvas, const TileGrid *grid, size_t index)
{
    Rect row = rect_row(grid->area, index / grid->columns, grid->rows, 0);
    Rect cell = rect_column(row, index % grid->columns, grid->columns, 0);
    return rect_inset(cell, px(canvas, TILE_GAP));
}

size_t tile_grid_pick(const Canvas *canvas, const TileGrid *grid, Point point)
{
    size_t index = 0;
    while (index < grid->count && !rect_contains(tile_grid_rect(canvas, grid, index), point))
        index++;
    return index;
}

static void draw_words(const Canvas *canvas, const Tile *tile, Rect line)
{
    TextStyle strong = canvas_strong(canvas, ALIGN_LEFT);
    TextStyle note = canvas_note(canvas, ALIGN_RIGHT);
    canvas_text(canvas, line, strong, tile->title);
    float room = line.width - font_width(tile->title, strong) - px(canvas, TEXT_MARGIN);
    // A figure comes last in its note, and may stand alone.
    const char *text = tile->note;
    const char *last_word = text ? strrchr(text, ' ') : NULL;
    if (last_word && !g_ascii_isalpha(last_word[1]) && font_width(text, note) > room)
        text = last_word + 1;
    if (text && font_width(text, note) <= room)
        draw_text(canvas->list, rect_anchor(line, ALIGN_RIGHT), note, text);
}

Rect tile_draw(const Canvas *canvas, const Tile *tile, Rect rect)
{
    const Theme *theme = canvas->theme;
    Colour edge = tile->hovered    ? theme->ink
                  : tile->favoured ? theme_cluster(theme, 1)
                                   : theme->grid;
    float border = px(canvas, tile->favoured ? 2 : 1);
    draw_rect(canvas->list, rect, px(canvas, CORNER), edge);
    draw_rect(canvas->list, rect_inset(rect, border), px(canvas, CORNER) - border,
              theme->background);
    draw_words(canvas, tile,
               rect_inset(rect_cut_top(&rect, px(canvas, TITLE_HEIGHT)), px(canvas, TEXT_MARGIN)));
    rect.y -= px(canvas, TITLE_OVERLAP);
    rect.height += px(canvas, TITLE_OVERLAP);
    rect = rect_inset(rect, px(canvas, PLOT_MARGIN));
    if (tile->footnote) {
        Rect line = rect_cut_bottom(&rect, px(canvas, FOOTNOTE_HEIGHT));
        line.x += px(canvas, TEXT_MARGIN - PLOT_MARGIN);
        line.y += px(canvas, 2);
        canvas_text(canvas, line, canvas_note(canvas, ALIGN_LEFT), tile->footnote);
    }
    return rect;
}

Viewport tile_viewport(const Canvas *canvas, const Plot *plot, Rect room, Camera camera,
                       bool turning)
{
    camera = (Camera){.azimuth = camera.azimuth, .elevation = camera.elevation, .zoom = 1};
    Viewport viewport = viewport_thumbnail(canvas, plot, room, camera);
    if (viewport.axes < VIEW_AXES || turning)
        return viewport;
    camera.zoom = viewport_closest_zoom(&viewport);
    return viewport_thumbnail(canvas, plot, room, camera);
}

float tile_centre_size(const Canvas *canvas, const Viewport *viewport)
{
    return CLAMP(viewport->area.height / px(canvas, 420), 0.35F, 0.8F);
}

void tile_remarks_draw(const Canvas *canvas, const Plot *plot, Camera camera, const char *first,
                       Rect area)
{
    Viewport viewport = viewport_thumbnail(canvas, plot, area, camera);
    const char *remarks = axes_remarks(canvas, &viewport);
    rect_cut_right(&area, px(canvas, TILE_GAP));
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    style.max_width = area.width;
    draw_textf(canvas->list, rect_anchor(area, ALIGN_RIGHT), style, "%s%s%s", first ? first : "",
               first && *remarks ? " " : "", remarks);
}

TilePage tile_page_lay_out(const Canvas *canvas, Rect area)
{
    FrameLayout frame = layout_frame_shared(canvas, area, 0);
    TilePage page = {.heading = frame.heading, .caption = frame.caption, .body = frame.plot};
    float more =
        rect_cut_bottom(&page.body, canvas->view.bare ? 0 : px(canvas, SECOND_LINE)).height;
    page.caption.y -= more;
    page.caption.height += more;
    rect_cut_top(&page.body, px(canvas, 2 * TILE_GAP));
    rect_cut_sides(&page.body, px(canvas, PAGE_MARGIN));
    page.remarks = rect_cut_bottom(&page.body, px(canvas, REMARK_HEIGHT));
    return page;
}
