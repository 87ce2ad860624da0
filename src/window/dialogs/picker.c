#include "window/dialogs/dialogs.h"

#include "window/actions.h"
#include "window/controls/widgets.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

enum { WIDTH = 440, LINE = 27, MOST_LINES = 11, HEAD = 62, FOOT = 46, BOX = 15 };

static const Table *table_of(const App *app)
{
    return app_scene(app)->analysis->table;
}

void picker_clear(Picker *picker)
{
    g_free(picker->chosen);
    if (picker->filter)
        g_string_free(picker->filter, TRUE);
    *picker = (Picker){0};
}

void act_pick_features(App *app, G_GNUC_UNUSED int unused)
{
    if (painting_is_blank(app))
        return;
    const Dataset *dataset = app_scene(app)->plot->space->dataset;
    picker_clear(&app->picker);
    app->picker = (Picker){.chosen = g_new0(bool, table_of(app)->values.columns),
                           .filter = g_string_new(NULL)};
    for (size_t i = 0; i < dataset->values.columns; i++)
        if (dataset->features[i] < table_of(app)->values.columns)
            app->picker.chosen[dataset->features[i]] = true;
    app->overlay = OVERLAY_PICKER;
}

// The features whose names hold the filter, as ints.
static GArray *find_matches(const App *app)
{
    const Table *table = table_of(app);
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree char *filter = g_utf8_casefold(app->picker.filter->str, -1);
    for (int feature = 0; feature < (int)table->values.columns; feature++) {
        g_autofree char *name = *filter ? g_utf8_casefold(table->feature_names[feature], -1) : NULL;
        if (!name || strstr(name, filter))
            g_array_append_val(matches, feature);
    }
    return matches;
}

static size_t chosen_count(const App *app)
{
    size_t count = 0;
    for (size_t feature = 0; feature < table_of(app)->values.columns; feature++)
        count += app->picker.chosen[feature];
    return count;
}

static void tick(App *app, int feature)
{
    app->picker.chosen[feature] = !app->picker.chosen[feature];
}

static void tick_all(App *app, G_GNUC_UNUSED int unused)
{
    size_t features = table_of(app)->values.columns;
    memset(app->picker.chosen, chosen_count(app) < features, features * sizeof(bool));
}

static void apply(App *app, G_GNUC_UNUSED int unused)
{
    size_t count = chosen_count(app);
    if (count == 0)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t feature = 0; feature < table_of(app)->values.columns; feature++)
        if (app->picker.chosen[feature])
            g_string_append_printf(list, "%s%zu", list->len > 0 ? "," : "", feature + 1);

    g_auto(Recipe) recipe = analysis_recipe(app_scene(app)->analysis);
    bool all = count == table_of(app)->values.columns && !table_of(app)->first_in_doubt;
    recipe.dataset.features = all ? NULL : g_intern_string(list->str);
    app->overlay = OVERLAY_NONE;
    navigation_cancel_request(app); // which may be for another page or file
    navigation_prepare_anew(app, &recipe);
}

void picker_key(App *app, SDL_Keycode key)
{
    Picker *picker = &app->picker;
    g_autoptr(GArray) matches = find_matches(app);
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        apply(app, 0);
    } else if (key == SDLK_TAB) {
        tick_all(app, 0);
    } else if (key == SDLK_UP) {
        picker->cursor -= picker->cursor > 0;
    } else if (key == SDLK_DOWN) {
        picker->cursor += picker->cursor + 1 < matches->len;
    } else if (key == ' ' && matches->len > 0) {
        // The filter has found its feature, and makes way for the next name.
        int feature = g_array_index(matches, int, picker->cursor);
        tick(app, feature);
        g_string_truncate(picker->filter, 0);
        picker->cursor = (size_t)feature;
    } else if (key != ' ' && keys_edit(picker->filter, key)) {
        picker->cursor = 0;
    }
}

static void draw_box(const Canvas *canvas, Point at, bool ticked)
{
    float half = px(canvas, BOX / 2.0F);
    Rect box = {at.x - half, at.y - half, 2 * half, 2 * half};
    Colour paper = canvas->theme->background;
    draw_rect(canvas->list, box, half / 2,
              ticked ? theme_cluster(canvas->theme, 0) : canvas->theme->faint);
    if (ticked)
        widget_tick(canvas, at, half, paper);
    else
        draw_rect(canvas->list, rect_inset(box, half / 5), half / 3, paper);
}

static void draw_feature(const Canvas *canvas, App *app, int feature, bool current, Rect line)
{
    if (current)
        widget_select(canvas, line);
    widget_hotspot(canvas, app, (Hotspot){.rect = line, .action = tick, .argument = feature});
    draw_box(canvas, rect_middle(rect_cut_left(&line, px(canvas, 34))),
             app->picker.chosen[feature]);
    rect_cut_right(&line, px(canvas, 10));
    draw_textf(canvas->list, rect_anchor(rect_cut_right(&line, px(canvas, 48)), ALIGN_RIGHT),
               canvas_note(canvas, ALIGN_RIGHT), "%d", feature + 1);
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.keeps_end = true;
    style.max_width = line.width;
    draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), style,
              table_of(app)->feature_names[feature]);
}

static void draw_head(const Canvas *canvas, const App *app, Rect head)
{
    Rect title = rect_cut_top(&head, px(canvas, 22));
    draw_text(canvas->list, rect_anchor(title, ALIGN_LEFT), canvas_strong(canvas, ALIGN_LEFT),
              "Features");
    draw_textf(canvas->list, rect_anchor(title, ALIGN_RIGHT), canvas_note(canvas, ALIGN_RIGHT),
               "%s of %s chosen", text_count(chosen_count(app)).text,
               text_count(table_of(app)->values.columns).text);

    const char *filter = app->picker.filter->str;
    TextStyle style = *filter ? canvas_body(canvas, ALIGN_LEFT) : canvas_note(canvas, ALIGN_LEFT);
    style.max_width = head.width;
    draw_text(canvas->list, rect_anchor(rect_cut_top(&head, px(canvas, 30)), ALIGN_LEFT), style,
              *filter ? filter : "Type a name to find it, and Space to tick it");
}

void picker_draw(const Canvas *window_canvas, App *app)
{
    static const Button choices[] = {
        {.key = "Tab", .label = "all or none", .action = tick_all},
        {.key = "Esc", .label = "cancel", .action = act_escape},
        {.key = "Enter", .label = "cluster", .action = apply},
    };
    size_t lines = MIN(table_of(app)->values.columns, MOST_LINES);
    float height = (float)(HEAD + LINE * lines + FOOT);
    Canvas fitted = widget_dialog_canvas(window_canvas, WIDTH, height);
    const Canvas *canvas = &fitted;
    Rect inside = widget_dialog(canvas, app, WIDTH, height);
    draw_head(canvas, app, rect_cut_top(&inside, px(canvas, HEAD)));
    widget_choices(canvas, app, choices, G_N_ELEMENTS(choices),
                   rect_cut_bottom(&inside, px(canvas, 30)));

    // The list scrolls to keep the cursor in its middle.
    g_autoptr(GArray) matches = find_matches(app);
    size_t cursor = app->picker.cursor;
    size_t first = MIN(cursor - MIN(cursor, lines / 2), matches->len - MIN(matches->len, lines));
    for (size_t i = first; i < MIN(first + lines, matches->len); i++)
        draw_feature(canvas, app, g_array_index(matches, int, i), i == cursor,
                     rect_cut_top(&inside, px(canvas, LINE)));
}
