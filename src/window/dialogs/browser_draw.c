#include "window/controls/widgets.h"
#include "window/dialogs/browser.h"

#include <math.h>

enum { WIDTH = 700, PLACES_WIDTH = 150, GAP = 14, LINE = 27, ROW = 32, ICON = 30 };
enum { HEIGHT = 3 * ROW + 3 * GAP + BROWSER_LINES * LINE + LINE };

static void draw_name(const Canvas *canvas, Rect line, Colour colour, const char *name)
{
    TextStyle style = widget_text(canvas, ALIGN_LEFT);
    style.colour = colour;
    style.keeps_end = true;
    style.max_width = line.width;
    draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), style, name);
}

static void draw_icon(const Canvas *canvas, Point at, bool is_folder)
{
    float unit = canvas->scale;
    Colour colour = is_folder ? theme_cluster(canvas->theme, 0) : canvas->theme->faint;
    Rect tab = {at.x - 8 * unit, at.y - 7 * unit, 7 * unit, 5 * unit};
    Rect body = {tab.x, at.y - 4.5F * unit, 16 * unit, 11 * unit};
    Rect sheet = {at.x - 5.5F * unit, tab.y, 11 * unit, 14 * unit};
    draw_rect(canvas->list, is_folder ? body : sheet, 2 * unit, colour);
    if (is_folder)
        draw_rect(canvas->list, tab, unit, colour);
    else
        draw_rect(canvas->list, rect_inset(sheet, 1.4F * unit), unit, canvas->theme->background);
}

static void draw_entry(const Canvas *canvas, App *app, int match, Rect line)
{
    const Entry *entry = app->browser->matches->pdata[match];
    if (match == app->browser->cursor)
        widget_select(canvas, line);
    widget_hotspot(canvas, app,
                   (Hotspot){.rect = line, .action = browser_open_match, .argument = match});
    draw_icon(canvas, rect_middle(rect_cut_left(&line, px(canvas, ICON))), entry->is_folder);
    rect_cut_right(&line, px(canvas, GAP));
    Rect size = rect_cut_right(&line, px(canvas, 80));
    if (!entry->is_folder)
        draw_text(canvas->list, rect_anchor(size, ALIGN_RIGHT), canvas_note(canvas, ALIGN_RIGHT),
                  text_bytes((double)entry->size).text);
    draw_name(canvas, line, canvas->theme->ink, entry->name);
}

static void scroll_to(App *app, int line)
{
    app->browser->top = (float)line;
}

// A click on it brings that part of the list into sight.
static void draw_scroll_bar(const Canvas *canvas, App *app, Rect track)
{
    float count = (float)app->browser->matches->len;
    float line = (app->pointer.y - track.y) / track.height * count - BROWSER_LINES / 2.0F;
    Hotspot hotspot = {track, scroll_to, (int)CLAMP(line, 0, count - BROWSER_LINES)};
    widget_hotspot(canvas, app, hotspot);
    float height = fmaxf(track.height * BROWSER_LINES / count, px(canvas, GAP));
    track.y += (track.height - height) * floorf(app->browser->top) / (count - BROWSER_LINES);
    track.height = height;
    draw_rect(canvas->list, rect_inset(track, px(canvas, 4)), px(canvas, 3), canvas->theme->faint);
}

static void draw_entries(const Canvas *canvas, App *app, Rect area)
{
    const Browser *browser = app->browser;
    int count = (int)browser->matches->len;
    if (count == 0)
        draw_text(canvas->list, rect_middle(area), canvas_note(canvas, ALIGN_CENTRE),
                  browser->kind == BROWSE_FILE ? "Nothing here" : "No folders here");
    if (count > BROWSER_LINES)
        draw_scroll_bar(canvas, app, rect_cut_right(&area, px(canvas, GAP)));
    for (int i = (int)browser->top; i < MIN((int)browser->top + BROWSER_LINES, count); i++)
        draw_entry(canvas, app, i, rect_cut_top(&area, px(canvas, LINE)));
}

static void draw_places(const Canvas *canvas, App *app, Rect area)
{
    for (int i = 0; i < MIN((int)app->browser->places->len, BROWSER_LINES); i++) {
        const Entry *place = &g_array_index(app->browser->places, Entry, i);
        Rect line = rect_cut_top(&area, px(canvas, LINE));
        if (g_str_equal(place->path, app->browser->folder))
            widget_select(canvas, line);
        widget_hotspot(canvas, app,
                       (Hotspot){.rect = line, .action = browser_go_to_place, .argument = i});
        draw_name(canvas, rect_inset(line, px(canvas, 8)), canvas->theme->ink, place->name);
    }
}

static void draw_field(const Canvas *canvas, const Browser *browser, Rect field)
{
    widget_plate(canvas, field, true);
    const char *hint = browser->kind == BROWSE_FILE ? "Type a name or a path"
                                                    : "Type a path, or a name for a new folder";
    bool typed = browser->typed->len > 0;
    draw_name(canvas, rect_inset(field, px(canvas, 10)),
              typed ? canvas->theme->ink : canvas->theme->muted,
              typed ? browser->typed->str : hint);
}

static void draw_head(const Canvas *canvas, App *app, Rect *area)
{
    static const Button up = {.key = "↑", .label = "Up", .action = browser_go_up};
    draw_text(canvas->list, rect_anchor(rect_cut_top(area, px(canvas, LINE)), ALIGN_LEFT),
              canvas_strong(canvas, ALIGN_LEFT),
              app->browser->kind == BROWSE_FILE ? "Open a file" : "Choose the folder for exports");
    rect_cut_top(area, px(canvas, GAP) / 2);
    Rect row = rect_cut_top(area, px(canvas, ROW));
    widget_choices(canvas, app, &up, 1, rect_cut_left(&row, widget_button_width(canvas, &up)));
    rect_cut_left(&row, px(canvas, GAP));
    draw_name(canvas, row, canvas->theme->muted, app->browser->folder);
    rect_cut_top(area, px(canvas, GAP) / 2);
}

static void draw_foot(const Canvas *canvas, App *app, Rect *area)
{
    static const Button choices[] = {
        {.key = "Esc", .label = "cancel", .action = act_escape},
        {.key = "", .label = "Export here", .action = browser_choose_folder}};
    const Browser *browser = app->browser;
    Rect row = rect_cut_bottom(area, px(canvas, ROW));
    Rect rest = widget_choices(canvas, app, choices, browser->kind == BROWSE_FOLDER ? 2 : 1, row);
    if (browser->error)
        draw_name(canvas, rest, canvas->theme->alarm, browser->error->message);
    rect_cut_bottom(area, px(canvas, GAP));
    draw_field(canvas, browser, rect_cut_bottom(area, px(canvas, ROW)));
    rect_cut_bottom(area, px(canvas, GAP));
}

void browser_draw(const Canvas *window_canvas, App *app)
{
    Canvas canvas = widget_dialog_canvas(window_canvas, WIDTH, HEIGHT);
    Rect inside = widget_dialog(&canvas, app, WIDTH, HEIGHT);
    draw_head(&canvas, app, &inside);
    draw_foot(&canvas, app, &inside);
    draw_places(&canvas, app, rect_cut_left(&inside, px(&canvas, PLACES_WIDTH)));
    rect_cut_left(&inside, px(&canvas, GAP));
    widget_plate(&canvas, rect_inset(inside, -px(&canvas, 3)), false);
    draw_entries(&canvas, app, inside);
}
