#include "window/dialogs/dialogs.h"

enum { LINES_A_NOTCH = 3, LONGEST_QUERY = 4096, SCROLL_BAR = 14, INDENT = 7 };
enum { TITLE = 22, FIELD = 32, GAP = 10 };

// The better come first.
typedef enum { MATCH_WHOLE, MATCH_START, MATCH_PART, MATCH_NONE } Match;

// Without case, and with accents in one form however they were typed.
static char *folded(const char *text)
{
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_ALL_COMPOSE);
}

static Match match(const char *name, const char *query)
{
    g_autofree char *plain = folded(name);
    const char *found = strstr(plain, query);
    if (found != plain)
        return found ? MATCH_PART : MATCH_NONE;
    return g_str_equal(plain, query) ? MATCH_WHOLE : MATCH_START;
}

static void search(App *app)
{
    FilteredList *list = &app->list;
    g_autofree char *query = folded(list->query->str);
    g_autoptr(GString) room = g_string_new(NULL);
    g_autofree uint8_t *kinds = g_new0(uint8_t, list->count);
    for (int item = 0; *query && item < list->count; item++)
        kinds[item] = match(list->type->name(app, item, room), query);
    g_array_set_size(list->matches, 0);
    for (Match kind = 0; kind < MATCH_NONE; kind++)
        for (int item = 0; item < list->count; item++)
            if (kinds[item] == kind)
                g_array_append_val(list->matches, item);
    list->cursor = *query && list->matches->len > 0 ? 0 : NO_CURSOR;
    list->top = 0;
    if (list->type->changed)
        list->type->changed(app);
}

void list_open(App *app, const ListType *type, size_t count)
{
    list_clear(&app->list);
    app->list = (FilteredList){.type = type,
                               .count = (int)count,
                               .query = g_string_new(NULL),
                               .matches = g_array_new(FALSE, FALSE, sizeof(int))};
    app->overlay = OVERLAY_LIST;
    search(app);
}

void list_clear(FilteredList *list)
{
    if (!list->type)
        return;
    g_string_free(list->query, TRUE);
    g_array_unref(list->matches);
    list->type = NULL;
}

int list_item(const App *app)
{
    const FilteredList *list = &app->list;
    return list->cursor == NO_CURSOR ? NO_CURSOR : g_array_index(list->matches, int, list->cursor);
}

void list_move_cursor(App *app, int match)
{
    FilteredList *list = &app->list;
    if (list->matches->len == 0)
        return;
    list->cursor = CLAMP(match, 0, (int)list->matches->len - 1);
    list->top =
        CLAMP(list->top, (float)(list->cursor - list->type->lines + 1), (float)list->cursor);
    if (list->type->changed)
        list->type->changed(app);
}

void list_key(App *app, SDL_Keycode key)
{
    FilteredList *list = &app->list;
    GString *query = list->query;
    if (list->type->key(app, key))
        return;
    if (key == SDLK_UP || key == SDLK_DOWN) {
        list_move_cursor(app, list->cursor + (key == SDLK_UP ? -1 : 1));
    } else if (key == SDLK_PAGEUP || key == SDLK_PAGEDOWN) {
        list_move_cursor(app, list->cursor + (key == SDLK_PAGEUP ? -1 : 1) * list->type->lines);
    } else if (key == (KEY_CONTROL | 'v')) {
        act_paste(app, 0);
    } else if (key == SDLK_BACKSPACE && query->len > 0) {
        g_string_truncate(query, g_utf8_prev_char(query->str + query->len) - query->str);
        search(app);
    } else if (key_is_printable(key) && query->len < LONGEST_QUERY) {
        g_string_append_unichar(query, key);
        search(app);
    }
}

void list_paste(App *app, const char *text)
{
    g_autofree char *line = g_utf8_make_valid(text, (gssize)strcspn(text, "\r\n"));
    g_strstrip(g_strdelimit(line, "\"", ' ')); // Windows copies a path with quotes around it
    if (app->list.query->len + strlen(line) <= LONGEST_QUERY)
        g_string_append(app->list.query, line);
    search(app);
}

void list_scroll(App *app, float notches)
{
    FilteredList *list = &app->list;
    float last = (float)((int)list->matches->len - list->type->lines);
    list->top = fmaxf(fminf(list->top - notches * LINES_A_NOTCH, last), 0);
}

void list_draw_query(const Canvas *canvas, const App *app, Rect line, const char *prompt)
{
    const char *query = app->list.query->str;
    widget_plate(canvas, line, true);
    rect_cut_sides(&line, px(canvas, INDENT + 3));
    canvas_text(canvas, line,
                *query ? widget_text(canvas, ALIGN_LEFT, false) : canvas_note(canvas, ALIGN_LEFT),
                *query ? query : prompt);
}

Rect list_draw_dialog(Canvas *canvas, App *app, const ListDialog *dialog, float width, int lines)
{
    Rect inside =
        widget_dialog(canvas, app, width, (float)(TITLE + 2 * FIELD + 3 * GAP + LIST_LINE * lines));
    TextStyle note = canvas_note(canvas, ALIGN_RIGHT);
    note.keeps_end = true;
    canvas_header(canvas, rect_cut_top(&inside, px(canvas, TITLE)), dialog->title, note,
                  dialog->note);
    rect_cut_top(&inside, px(canvas, GAP));
    list_draw_query(canvas, app, rect_cut_top(&inside, px(canvas, FIELD)), dialog->prompt);
    rect_cut_top(&inside, px(canvas, GAP));
    Rect foot = rect_cut_bottom(&inside, px(canvas, FIELD));
    widget_choices(canvas, app, dialog->buttons, &foot);
    rect_cut_bottom(&inside, px(canvas, GAP));
    return inside;
}

static void scroll_to(App *app, int line)
{
    app->list.top = (float)line;
}

// A click on it brings that part of the list into sight.
static void draw_scroll_bar(const Canvas *canvas, App *app, Rect track)
{
    float count = (float)app->list.matches->len;
    float lines = (float)app->list.type->lines;
    float line = (app->pointer.y - track.y) / track.height * count - lines / 2;
    widget_hotspot(app, track, scroll_to, (int)CLAMP(line, 0, count - lines));
    float height = fmaxf(track.height * lines / count, px(canvas, SCROLL_BAR));
    track.y += (track.height - height) * floorf(app->list.top) / (count - lines);
    track.height = height;
    draw_rect(canvas->list, rect_inset(track, px(canvas, 4)), px(canvas, 3), canvas->theme->faint);
}

void list_draw(const Canvas *canvas, App *app, Rect area)
{
    const FilteredList *list = &app->list;
    const ListType *type = list->type;
    int count = (int)list->matches->len;
    if (count == 0)
        canvas_text(canvas, area, canvas_note(canvas, ALIGN_CENTRE), "Nothing found");
    if (count > type->lines)
        draw_scroll_bar(canvas, app, rect_cut_right(&area, px(canvas, SCROLL_BAR)));
    g_autoptr(GString) room = g_string_new(NULL);
    for (int i = (int)list->top; i < MIN((int)list->top + type->lines, count); i++) {
        int item = g_array_index(list->matches, int, i);
        Rect line = rect_cut_top(&area, px(canvas, LIST_LINE));
        if (i == list->cursor)
            widget_select(canvas, line);
        widget_hotspot(app, line, type->click, item);
        rect_cut_sides(&line, px(canvas, INDENT));
        if (type->decorate)
            type->decorate(canvas, app, item, &line);
        canvas_text(canvas, line, widget_text(canvas, ALIGN_LEFT, false),
                    type->name(app, item, room));
    }
}
