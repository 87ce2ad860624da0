#include "scene/panel/tiles.h"

#include "scene/panel/heading.h"
#include "scene/panel/layout.h"
#include "scene/plot/axes.h"

static const float aspect = 1.15F; // a tile at its best is this much wider than high

enum { CORNER = 8, TITLE_HEIGHT = 30, TITLE_OVERLAP = 6, FOOTNOTE_HEIGHT = 18 };
enum { TEXT_MARGIN = 9, PLOT_MARGIN = 7, TILE_GAP = 5 };
enum { PAGE_MARGIN = 32, SECOND_LINE = 30, REMARK_HEIGHT = 22 };

static Rect tile_rect(const Canvas *canvas, const TileGrid *grid, size_t index)
{
    Rect row = rect_row(grid->area, index / grid->columns, grid->rows, 0);
    Rect cell = rect_column(row, index % grid->columns, grid->columns, 0);
    return rect_inset(cell, px(canvas, TILE_GAP));
}

TileGrid tile_grid_new(const Canvas *canvas, const Frame *frame, Rect area, size_t count)
{
    TileGrid grid = {.area = area, .count = count, .columns = 1, .rows = 1, .hovered = count};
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
    for (size_t i = 0; i < count && frame->hovering; i++)
        if (rect_contains(tile_rect(canvas, &grid, i), frame->pointer))
            grid.hovered = i;
    return grid;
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

Rect tile_draw(const Canvas *canvas, const TileGrid *grid, size_t index, const Tile *tile)
{
    Rect rect = tile_rect(canvas, grid, index);
    if (tile->opens)
        canvas_offer(canvas, rect, index);
    const Theme *theme = canvas->theme;
    Colour edge = tile->opens && index == grid->hovered ? theme->ink
                  : tile->favoured                      ? theme_cluster(theme, 1)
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

Viewport tile_viewport(const Canvas *canvas, const Plot *plot, Rect room, bool turning)
{
    Camera camera = {canvas->view.camera.azimuth, canvas->view.camera.elevation, .zoom = 1};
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

Rect tile_page_draw(const Canvas *canvas, const Plot *plot, const TilePage *page, Rect area)
{
    FrameLayout layout = layout_frame_shared(canvas, area, 0);
    Rect body = layout.plot;
    float more = rect_cut_bottom(&body, canvas->view.bare ? 0 : px(canvas, SECOND_LINE)).height;
    rect_cut_top(&layout.caption, -more);
    heading_draw(canvas, layout.heading, page->title,
                 heading_describe(canvas, plot->space, page->method, true));
    caption_draw(canvas, layout.caption, page->lead, page->sentence);

    rect_cut_top(&body, px(canvas, 2 * TILE_GAP));
    rect_cut_sides(&body, px(canvas, PAGE_MARGIN));
    Rect line = rect_cut_bottom(&body, px(canvas, REMARK_HEIGHT));
    Viewport viewport = viewport_thumbnail(canvas, plot, line, canvas->view.camera);
    const char *remarks = axes_remarks(canvas, &viewport);
    rect_cut_right(&line, px(canvas, TILE_GAP));
    if (page->remark)
        remarks = canvas_printf(canvas, "%s%s%s", page->remark, *remarks ? " " : "", remarks);
    canvas_text(canvas, line, canvas_note(canvas, ALIGN_RIGHT), remarks);
    return body;
}
