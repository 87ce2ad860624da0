// The dialog that chooses features by name.
#include "window/dialogs/dialogs.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

enum { WIDTH = 440, MOST_LINES = 11, TICK = 18 };

static const Table *table_of(const App *app)
{
    return app_scene(app)->analysis->table;
}

void act_pick_features(App *app, G_GNUC_UNUSED int unused)
{
    if (painting_is_blank(app))
        return;
    const Dataset *dataset = app_scene(app)->plot->space->dataset;
    g_free(app->picked);
    app->picked = g_new0(bool, table_of(app)->values.columns);
    for (size_t i = 0; i < dataset->values.columns; i++)
        if (dataset->features[i] < table_of(app)->values.columns)
            app->picked[dataset->features[i]] = true;
    list_open(app, &picker_list, table_of(app)->values.columns);
    list_move_cursor(app, 0);
}

static const char *feature_name(const App *app, int feature, G_GNUC_UNUSED GString *room)
{
    return table_of(app)->feature_names[feature];
}

static size_t chosen_count(const App *app)
{
    size_t count = 0;
    for (size_t feature = 0; feature < table_of(app)->values.columns; feature++)
        count += app->picked[feature];
    return count;
}

static void tick(App *app, int feature)
{
    app->picked[feature] = !app->picked[feature];
}

static void tick_all(App *app, G_GNUC_UNUSED int unused)
{
    size_t features = table_of(app)->values.columns;
    memset(app->picked, chosen_count(app) < features, features * sizeof(bool));
}

static void apply(App *app, G_GNUC_UNUSED int unused)
{
    size_t count = chosen_count(app);
    if (count == 0)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t feature = 0; feature < table_of(app)->values.columns; feature++)
        if (app->picked[feature])
            g_string_append_printf(list, "%s%zu", list->len > 0 ? "," : "", feature + 1);

    g_auto(Recipe) recipe = page_state_recipe(&app->shown);
    bool all = count == table_of(app)->values.columns && !table_of(app)->first_in_doubt;
    recipe.dataset.features = all ? NULL : g_intern_string(list->str);
    app->overlay = OVERLAY_NONE;
    navigation_cancel_request(app); // which may be for another page or file
    navigation_prepare_anew(app, &recipe);
}

static bool take_key(App *app, SDL_Keycode key)
{
    int feature = list_item(app);
    if (key == SDLK_RETURN) {
        apply(app, 0);
    } else if (key == SDLK_TAB) {
        tick_all(app, 0);
    } else if (key == ' ' && feature != NO_CURSOR) {
        // The query has found its feature, and makes way for the next name.
        tick(app, feature);
        list_open(app, &picker_list, table_of(app)->values.columns);
        list_move_cursor(app, feature);
    }
    return key == SDLK_RETURN || key == SDLK_TAB || key == ' ';
}

static void decorate(const Canvas *canvas, const App *app, int feature, Rect *line)
{
    Point tick = rect_middle(rect_cut_left(line, px(canvas, TICK)));
    if (app->picked[feature])
        widget_tick(canvas, tick);
    rect_cut_left(line, px(canvas, WIDGET_GAP));
    canvas_text(canvas, rect_cut_right(line, px(canvas, 56)), canvas_note(canvas, ALIGN_RIGHT),
                text_fixed(feature + 1, 0).text);
}

static void draw(Canvas *canvas, App *app)
{
    ShortText chosen = text_short("%s of %s chosen", text_count(chosen_count(app)).text,
                                  text_count(app->list.count).text);
    ListDialog dialog = {
        .title = "Features",
        .note = chosen.text,
        .prompt = "Type a name to find it, and Space to tick it",
        .buttons = {{.key = "Tab", .label = "all or none", .action = tick_all},
                    {.key = "Esc", .label = "cancel", .action = act_escape},
                    {.key = "Enter", .label = "cluster", .action = apply}},
    };
    Rect inside = list_draw_dialog(canvas, app, &dialog, WIDTH, MIN(app->list.count, MOST_LINES));
    list_draw(canvas, app, inside);
}

const ListType picker_list = {.lines = MOST_LINES,
                              .name = feature_name,
                              .decorate = decorate,
                              .click = tick,
                              .key = take_key,
                              .draw = draw};
