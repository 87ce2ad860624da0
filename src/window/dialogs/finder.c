#include "window/dialogs/dialogs.h"

#include "window/actions.h"
#include "window/controls/widgets.h"

enum { WIDTH = 330, PADDING = 14, MARGIN = 24, TOP = 90, LINE = 27 };

// The better come first.
typedef enum { MATCH_WHOLE, MATCH_START, MATCH_PART, MATCH_NONE } Match;

void finder_clear(Finder *finder)
{
    if (finder->query)
        g_string_free(finder->query, TRUE);
    *finder = (Finder){0};
}

void act_find_row(App *app, G_GNUC_UNUSED int unused)
{
    if (!app_scene(app)->type->finds_rows) {
        app_notify(app, "A row can be found on the result's page, and on the tree's");
        return;
    }
    finder_clear(&app->finder);
    app->finder.query = g_string_new(NULL);
    app->shown.frame.found_row = 0;
    app->overlay = OVERLAY_FINDER;
}

static const char *row_name(const App *app, size_t row, GString *name)
{
    const Dataset *dataset = app_scene(app)->analysis->dataset;
    table_append_row_name(dataset->table, dataset_table_row(dataset, row),
                          g_string_truncate(name, 0));
    return name->str;
}

// Without case, and with accents in one form however they were typed.
static void fold(GString *text)
{
    if (g_str_is_ascii(text->str)) {
        g_string_ascii_down(text);
        return;
    }
    g_autofree char *lower = g_utf8_casefold(text->str, -1);
    g_autofree char *composed = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL_COMPOSE);
    g_string_assign(text, composed);
}

static Match match(const char *name, const char *query)
{
    const char *found = strstr(name, query);
    if (found != name)
        return found ? MATCH_PART : MATCH_NONE;
    return g_str_equal(name, query) ? MATCH_WHOLE : MATCH_START;
}

static void search(App *app)
{
    Finder *finder = &app->finder;
    g_autoptr(GString) query = g_string_new(finder->query->str);
    g_autoptr(GString) name = g_string_new(NULL);
    size_t rows[MATCH_NONE][MOST_FOUND_ROWS];
    size_t counts[MATCH_NONE] = {0};
    fold(query);
    for (size_t row = 0; query->len > 0 && row < app_scene(app)->plot->rows; row++) {
        row_name(app, row, name);
        fold(name);
        Match kind = match(name->str, query->str);
        if (kind != MATCH_NONE && counts[kind]++ < MOST_FOUND_ROWS)
            rows[kind][counts[kind] - 1] = row;
    }
    finder->matches = 0;
    for (Match kind = 0; kind < MATCH_NONE; kind++) {
        for (size_t i = 0; i < counts[kind] && finder->matches + i < MOST_FOUND_ROWS; i++)
            finder->rows[finder->matches + i] = rows[kind][i];
        finder->matches += counts[kind];
    }
}

static size_t listed(const Finder *finder)
{
    return MIN(finder->matches, MOST_FOUND_ROWS);
}

// The whole plot and all the leaves come back, so that the row is in sight.
static void choose(App *app, int place)
{
    Finder *finder = &app->finder;
    Frame *frame = &app->shown.frame;
    finder->cursor = (size_t)place;
    frame->found_row = finder->cursor < listed(finder) ? finder->rows[place] + 1 : 0;
    frame->view.camera.zoom = 1;
    frame->view.camera.pan_x = frame->view.camera.pan_y = 0;
    frame->leaves = (LeafRange){0, (double)frame->scene->plot->rows};
}

static void choose_and_close(App *app, int place)
{
    choose(app, place);
    app->overlay = OVERLAY_NONE;
}

void finder_key(App *app, SDL_Keycode key)
{
    Finder *finder = &app->finder;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        app->overlay = OVERLAY_NONE;
    } else if (key == SDLK_UP && finder->cursor > 0) {
        choose(app, (int)finder->cursor - 1);
    } else if (key == SDLK_DOWN && finder->cursor + 1 < listed(finder)) {
        choose(app, (int)finder->cursor + 1);
    } else if (keys_edit(finder->query, key)) {
        search(app);
        choose(app, 0);
    }
}

void finder_type(App *app, const char *text)
{
    g_autofree char *printable = g_strstrip(text_printable(text));
    for (const char *at = printable; *at; at = g_utf8_next_char(at))
        keys_edit(app->finder.query, (SDL_Keycode)g_utf8_get_char(at));
    search(app);
    choose(app, 0);
}

static void draw_query(const Canvas *canvas, const App *app, Rect line)
{
    const Finder *finder = &app->finder;
    bool typed = finder->query->len > 0;
    if (typed)
        draw_textf(canvas->list, rect_anchor(rect_cut_right(&line, px(canvas, 110)), ALIGN_RIGHT),
                   canvas_note(canvas, ALIGN_RIGHT), "%s row%s",
                   finder->matches > 0 ? text_count(finder->matches).text : "no",
                   text_plural(MAX(finder->matches, 1)));
    TextStyle style = (typed ? canvas_strong : canvas_note)(canvas, ALIGN_LEFT);
    style.keeps_end = true;
    style.max_width = line.width;
    const char *prompt =
        app_scene(app)->analysis->table->row_names ? "Type a row's name" : "Type a row's number";
    draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), style,
              typed ? finder->query->str : prompt);
}

static void draw_match(const Canvas *canvas, App *app, size_t place, Rect line)
{
    if (place == app->finder.cursor)
        widget_select(canvas, line);
    widget_hotspot(canvas, app,
                   (Hotspot){.rect = line, .action = choose_and_close, .argument = (int)place});
    line = rect_inset(line, px(canvas, PADDING / 2.0F));
    g_autoptr(GString) name = g_string_new(NULL);
    TextStyle style = canvas_body(canvas, ALIGN_LEFT);
    style.keeps_end = true;
    style.max_width = line.width;
    draw_text(canvas->list, rect_anchor(line, ALIGN_LEFT), style,
              row_name(app, app->finder.rows[place], name));
}

// In a corner, and with nothing dimmed, since the answer shows in the picture.
void finder_draw(const Canvas *canvas, App *app)
{
    Rect page = app_page_area(app);
    size_t lines = listed(&app->finder);
    Rect card = {page.x + page.width - px(canvas, WIDTH + MARGIN), page.y + px(canvas, TOP),
                 px(canvas, WIDTH), px(canvas, (float)(PADDING + LINE * (lines + 1)))};
    canvas_card(canvas, card);
    Hotspot layers[] = {{.rect = canvas_bounds(canvas), .action = act_escape}, {.rect = card}};
    g_array_append_vals(app->hotspots, layers, G_N_ELEMENTS(layers));

    Rect inside = rect_inset(card, px(canvas, PADDING / 2.0F));
    draw_query(canvas, app,
               rect_inset(rect_cut_top(&inside, px(canvas, LINE)), px(canvas, PADDING / 2.0F)));
    for (size_t place = 0; place < lines; place++)
        draw_match(canvas, app, place, rect_cut_top(&inside, px(canvas, LINE)));
}
