// The dialog that opens a file, or chooses the folder for exports. SDL2 has none. What is typed
// narrows the list, or is a path or the name of a new folder.
#include "window/dialogs/dialogs.h"

#include <errno.h>

enum { WIDTH = 700, PLACES_WIDTH = 150, GAP = 14, LINES = 11 };

static const char *entry_name(const App *app, int item, G_GNUC_UNUSED GString *room)
{
    return g_file_info_get_display_name(app->browser.entries->pdata[item]);
}

// A folder that cannot be read leaves the dialog where it was. The name may be a whole path.
static void open_name(App *app, const char *name)
{
    Browser *browser = &app->browser;
    g_autofree char *path = g_canonicalize_filename(name, browser->folder);
    if (browser->kind == BROWSE_FILE && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        app->overlay = OVERLAY_NONE;
        open_file(app, path);
        return;
    }
    g_autoptr(GError) error = NULL;
    GPtrArray *entries = folder_list(path, browser->kind == BROWSE_FILE, &error);
    if (!entries) {
        app_alarm(app, error);
        return;
    }
    browser->folder = g_intern_string(path);
    g_clear_pointer(&browser->entries, g_ptr_array_unref);
    browser->entries = entries;
    list_open(app, &browser_list, entries->len);
}

// Files are looked for where the last was.
void act_browse(App *app, int kind)
{
    Browser *browser = &app->browser;
    if (!browser->folder || kind == BROWSE_FOLDER || browser->kind == BROWSE_FOLDER)
        browser->folder = app->folder;
    browser->kind = (BrowseKind)kind;
    g_clear_pointer(&browser->places, g_ptr_array_unref);
    browser->places = folder_places();
    list_open(app, &browser_list, 0);
    open_name(app, ".");
}

static void go_up(App *app, G_GNUC_UNUSED int unused)
{
    open_name(app, "..");
}

static void go_to_place(App *app, int place)
{
    open_name(app, g_file_info_get_name(app->browser.places->pdata[place]));
}

static void open_entry(App *app, int item)
{
    open_name(app, g_file_info_get_name(app->browser.entries->pdata[item]));
}

// The selected entry, or the typed path, or else the folder in sight.
static char *chosen_path(const App *app)
{
    if (list_item(app) != NO_CURSOR)
        return g_canonicalize_filename(
            g_file_info_get_name(app->browser.entries->pdata[list_item(app)]), app->browser.folder);
    const char *typed = app->list.query->str;
    bool from_home = typed[0] == '~' && (!typed[1] || G_IS_DIR_SEPARATOR(typed[1]));
    g_autofree char *path = g_strconcat(from_home ? g_get_home_dir() : "", typed + from_home, NULL);
    return g_canonicalize_filename(path, app->browser.folder);
}

static void choose_folder(App *app, G_GNUC_UNUSED int unused)
{
    g_autofree char *path = chosen_path(app);
    if (g_mkdir_with_parents(path, 0777) != 0) {
        app_notify(app, "Cannot make the folder: %s", g_strerror(errno));
        return;
    }
    app->folder = g_intern_string(path);
    app->overlay = OVERLAY_NONE;
    app_notify(app, "Exports go to %s", path);
}

static bool take_key(App *app, SDL_Keycode key)
{
    g_autofree char *path = chosen_path(app);
    if (key == SDLK_BACKSPACE && app->list.query->len == 0)
        go_up(app, 0);
    else if (key != SDLK_RETURN)
        return false;
    else if (app->browser.kind == BROWSE_FOLDER && list_item(app) == NO_CURSOR)
        choose_folder(app, 0);
    else if (g_file_test(path, G_FILE_TEST_EXISTS))
        open_name(app, path);
    else
        app_notify(app, "There is no such file or folder");
    return true;
}

static void decorate(const Canvas *canvas, const App *app, int item, Rect *line)
{
    GFileInfo *entry = app->browser.entries->pdata[item];
    canvas_text(canvas, rect_cut_right(line, px(canvas, 80)), canvas_note(canvas, ALIGN_RIGHT),
                g_file_info_get_file_type(entry) == G_FILE_TYPE_DIRECTORY
                    ? "folder"
                    : text_bytes((double)g_file_info_get_size(entry)).text);
}

static void draw_places(const Canvas *canvas, App *app, Rect area)
{
    for (int i = 0; i < MIN((int)app->browser.places->len, LINES); i++) {
        GFileInfo *place = app->browser.places->pdata[i];
        Rect line = rect_cut_top(&area, px(canvas, LIST_LINE));
        if (g_str_equal(g_file_info_get_name(place), app->browser.folder))
            widget_select(canvas, line);
        widget_hotspot(app, line, go_to_place, i);
        canvas_text(canvas, rect_inset(line, px(canvas, 8)), widget_text(canvas, ALIGN_LEFT, false),
                    g_file_info_get_display_name(place));
    }
}

static void draw(Canvas *canvas, App *app)
{
    bool files = app->browser.kind == BROWSE_FILE;
    ListDialog dialog = {
        .title = files ? "Open a file" : "Choose the folder for exports",
        .note = app->browser.folder,
        .prompt = files ? "Type a name or a path" : "Type a path, or a name for a new folder",
        .buttons = {{.key = "Backspace", .label = "up", .action = go_up},
                    {.key = "Esc", .label = "cancel", .action = act_escape},
                    {.label = files ? NULL : "Export here", .action = choose_folder}},
    };
    Rect inside = list_draw_dialog(canvas, app, &dialog, WIDTH, LINES);
    draw_places(canvas, app, rect_cut_left(&inside, px(canvas, PLACES_WIDTH)));
    rect_cut_left(&inside, px(canvas, GAP));
    widget_plate(canvas, rect_inset(inside, -px(canvas, 3)), false);
    list_draw(canvas, app, inside);
}

const ListType browser_list = {.lines = LINES,
                               .name = entry_name,
                               .decorate = decorate,
                               .click = open_entry,
                               .key = take_key,
                               .draw = draw};
