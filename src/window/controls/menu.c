#include "window/controls/menu.h"

#include "window/actions.h"
#include "window/controls/widgets.h"

enum { LINE = 28, RULE = 9, HEADING = 24 };
enum { PADDING = 6, TICK = 28, NOTE_GAP = 28, WIDEST_NOTE = 260 };
enum { TILE_COLUMNS = 6, TILE_WIDTH = 108, TILE_HEIGHT = 96, TILE_LABEL = 22 };

void act_menu(App *app, int menu)
{
    bool was_open = app->overlay == OVERLAY_MENU && app->menu.open == (MenuId)menu;
    app->overlay = was_open ? OVERLAY_NONE : OVERLAY_MENU;
    app->menu.open = (MenuId)menu;
    app->menu.cursor = NO_CURSOR;
}

static void move_cursor(App *app, const GArray *items, int direction)
{
    int count = (int)items->len;
    int *cursor = &app->menu.cursor;
    *cursor = *cursor == NO_CURSOR && direction < 0 ? 0 : *cursor;
    for (int tried = 0; tried < count; tried++) {
        *cursor = (*cursor + direction + count) % count;
        if (!g_array_index(items, MenuItem, *cursor).disabled)
            break;
    }
    app->pointer_time = -INFINITY;
}

static void open_neighbour(App *app, int direction)
{
    for (int step = 1; step < MENU_COUNT; step++) {
        int menu = ((int)app->menu.open + MENU_COUNT + step * direction) % MENU_COUNT;
        if (!rect_is_empty(app->menu.buttons[menu])) {
            act_menu(app, menu);
            return;
        }
    }
}

bool menu_key(App *app, SDL_Keycode key)
{
    g_autoptr(GArray) items = menu_items(app);
    if (key == SDLK_UP || key == SDLK_DOWN) {
        move_cursor(app, items, key == SDLK_UP ? -1 : 1);
        return true;
    }
    if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        open_neighbour(app, key == SDLK_LEFT ? -1 : 1);
        return true;
    }
    app->overlay = OVERLAY_NONE;
    bool chooses = key == SDLK_RETURN;
    if (chooses && (guint)app->menu.cursor < items->len) {
        const MenuItem *item = &g_array_index(items, MenuItem, app->menu.cursor);
        if (!item->disabled)
            item->action(app, item->argument);
    }
    return chooses || key == SDLK_F10;
}

static TextStyle note_style(const Canvas *canvas)
{
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    style.keeps_end = true;
    style.max_width = px(canvas, WIDEST_NOTE);
    return style;
}

static guint count_tiles(const GArray *items)
{
    guint tiles = 0;
    while (tiles < items->len && g_array_index(items, MenuItem, tiles).tile)
        tiles++;
    return tiles;
}

// In units, with the line for their notes.
static float tiles_height(guint tiles)
{
    return tiles > 0 ? ceilf((float)tiles / TILE_COLUMNS) * TILE_HEIGHT + LINE : 0;
}

// In units.
static Point measure(const Canvas *canvas, const GArray *items)
{
    guint tiles = count_tiles(items);
    Point size = {tiles > 0 ? TILE_COLUMNS * TILE_WIDTH : 0, tiles_height(tiles)};
    for (guint i = tiles; i < items->len; i++) {
        const MenuItem *item = &g_array_index(items, MenuItem, i);
        float words =
            font_width(item->label, widget_text(canvas, ALIGN_LEFT, false)) +
            font_width(item->note ? item->note : keys_name(item->action, item->argument).text,
                       note_style(canvas));
        size.x = fmaxf(size.x, words / canvas->scale + TICK + NOTE_GAP + 2 * PADDING);
        size.y += (float)(LINE + (!item->heading ? 0 : *item->heading ? RULE + HEADING : RULE));
    }
    return (Point){size.x + 2 * PADDING, size.y + 2 * PADDING};
}

// Returns whether the pointer or the cursor is on it.
static bool lay_item(const Canvas *canvas, App *app, const GArray *items, guint index, Rect rect)
{
    const MenuItem *item = &g_array_index(items, MenuItem, index);
    if (item->disabled)
        return false;
    widget_hotspot(app, rect, item->action, item->argument);
    if (isfinite(app->pointer_time))
        return rect_contains(rect, app->pointer);
    if ((int)index == app->menu.cursor)
        widget_select(canvas, rect);
    return (int)index == app->menu.cursor;
}

static void draw_tiles(const Canvas *canvas, App *app, const GArray *items, Rect area)
{
    Rect foot = rect_cut_bottom(&area, px(canvas, LINE));
    const char *note = "";
    Rect row = {0};
    for (guint i = 0; i < count_tiles(items); i++) {
        const MenuItem *item = &g_array_index(items, MenuItem, i);
        if (i % TILE_COLUMNS == 0)
            row = rect_cut_top(&area, px(canvas, TILE_HEIGHT));
        Rect tile = rect_cut_left(&row, px(canvas, TILE_WIDTH));
        if (lay_item(canvas, app, items, i, tile) || (item->ticked && !*note))
            note = item->note;
        Rect label = rect_cut_bottom(&tile, px(canvas, TILE_LABEL));
        label.y -= px(canvas, 3);
        canvas_text(canvas, label, widget_text(canvas, ALIGN_CENTRE, item->ticked), item->label);
        tile = rect_inset(tile, px(canvas, PADDING));
        widget_plate(canvas, tile, item->ticked);
        thumbnail_draw(canvas, app, i, rect_inset(tile, px(canvas, PADDING)));
    }
    canvas_text(canvas, foot, canvas_note(canvas, ALIGN_CENTRE), note);
}

static void draw_heading(const Canvas *canvas, const char *heading, Rect *area)
{
    Rect rule = rect_cut_top(area, px(canvas, RULE));
    canvas_rule(canvas, rect_anchor(rule, ALIGN_LEFT), rule.width, canvas->theme->grid);
    Rect line = rect_cut_top(area, *heading ? px(canvas, HEADING) : 0);
    rect_cut_left(&line, px(canvas, TICK));
    canvas_text(canvas, line, canvas_note(canvas, ALIGN_LEFT), heading);
}

static void draw_item(const Canvas *canvas, const MenuItem *item, Rect line)
{
    Point tick = rect_middle(rect_cut_left(&line, px(canvas, TICK)));
    if (item->ticked)
        widget_tick(canvas, tick);
    rect_cut_right(&line, px(canvas, 2 * PADDING));
    TextStyle label = widget_text(canvas, ALIGN_LEFT, false);
    TextStyle note = note_style(canvas);
    if (item->disabled)
        label.colour = note.colour = canvas->theme->faint;
    canvas_text(canvas, line, label, item->label);
    draw_text(canvas->list, rect_anchor(line, ALIGN_RIGHT), note,
              item->note ? item->note : keys_name(item->action, item->argument).text);
}

// Below its button or above it, whichever has the room. In a small window the canvas shrinks.
static Rect place(Canvas *canvas, Rect button, Point size)
{
    Rect bounds = rect_inset(canvas_bounds(canvas), px(canvas, 4));
    float above = button.y - px(canvas, 4);
    float below = button.y + button.height + px(canvas, 4);
    bool drops = button.y < bounds.height / 2;
    float room = drops ? bounds.y + bounds.height - below : above - bounds.y;
    canvas->scale = fminf(canvas->scale, fminf(bounds.width / size.x, room / size.y));
    Rect card = {.width = px(canvas, size.x), .height = px(canvas, size.y)};
    card.x = roundf(fminf(button.x, bounds.x + bounds.width - card.width));
    card.y = roundf(drops ? below : above - card.height);
    return card;
}

void menu_draw(Canvas *canvas, App *app)
{
    g_autoptr(GArray) items = menu_items(app);
    Rect card = place(canvas, app->menu.buttons[app->menu.open], measure(canvas, items));
    canvas_card(canvas, card);
    // A click elsewhere closes the menu, or opens another.
    widget_hotspot(app, canvas_bounds(canvas), act_escape, 0);
    for (int menu = 0; menu < MENU_COUNT; menu++)
        widget_hotspot(app, app->menu.buttons[menu], act_menu, menu);
    widget_hotspot(app, card, NULL, 0);

    Rect inside = rect_inset(card, px(canvas, PADDING));
    guint tiles = count_tiles(items);
    if (tiles > 0)
        draw_tiles(canvas, app, items, rect_cut_top(&inside, px(canvas, tiles_height(tiles))));
    for (guint i = tiles; i < items->len; i++) {
        const MenuItem *item = &g_array_index(items, MenuItem, i);
        if (item->heading)
            draw_heading(canvas, item->heading, &inside);
        Rect line = rect_cut_top(&inside, px(canvas, LINE));
        lay_item(canvas, app, items, i, line);
        draw_item(canvas, item, line);
    }
}
