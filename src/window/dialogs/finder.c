// The card that finds a row by its name or, without names, by its number.
#include "window/dialogs/dialogs.h"

enum { WIDTH = 330, PADDING = 7, MARGIN = 24, TOP = 90, FIELD = 32, MOST_LINES = 8 };

void act_find_row(App *app, G_GNUC_UNUSED int unused)
{
    if (app_scene(app)->type->finds_rows)
        list_open(app, &finder_list, app_scene(app)->plot->rows);
    else
        app_notify(app, "A row can be found on the result's page, and in a tree");
}

static const char *row_name(const App *app, int row, GString *room)
{
    const Dataset *dataset = app_scene(app)->analysis->dataset;
    table_append_row_name(dataset->table, dataset_table_row(dataset, (size_t)row),
                          g_string_truncate(room, 0));
    return room->str;
}

// The whole plot and all the leaves come back, so that the row is in sight.
static void mark(App *app, int row)
{
    Frame *frame = &app->shown.frame;
    frame->found_row = row == NO_CURSOR ? 0 : (size_t)row + 1;
    frame->view.camera.zoom = 1;
    frame->view.camera.pan_x = frame->view.camera.pan_y = 0;
    frame->leaves = (LeafRange){0, (double)frame->scene->plot->rows};
}

static void follow_cursor(App *app)
{
    mark(app, list_item(app));
}

static void mark_and_close(App *app, int row)
{
    mark(app, row);
    app->overlay = OVERLAY_NONE;
}

static bool take_key(App *app, SDL_Keycode key)
{
    if (key == SDLK_RETURN)
        app->overlay = OVERLAY_NONE;
    return key == SDLK_RETURN;
}

// In a corner, and with nothing dimmed, since the answer shows in the picture.
static void draw(Canvas *canvas, App *app)
{
    Rect page = app_page_area(app);
    guint lines = CLAMP(app->list.matches->len, 1, MOST_LINES);
    Rect card = {page.x + page.width - px(canvas, WIDTH + MARGIN), page.y + px(canvas, TOP),
                 px(canvas, WIDTH), px(canvas, (float)(3 * PADDING + FIELD + LIST_LINE * lines))};
    widget_card(canvas, app, card);
    Rect inside = rect_inset(card, px(canvas, PADDING));
    list_draw_query(canvas, app, rect_cut_top(&inside, px(canvas, FIELD)),
                    app_scene(app)->analysis->table->row_names ? "Type a row's name"
                                                               : "Type a row's number");
    rect_cut_top(&inside, px(canvas, PADDING));
    list_draw(canvas, app, inside);
}

const ListType finder_list = {.lines = MOST_LINES,
                              .name = row_name,
                              .click = mark_and_close,
                              .key = take_key,
                              .changed = follow_cursor,
                              .draw = draw};
