// The dialog that opens a file, or chooses the folder for exports. SDL2 has none. What is typed
// narrows the list, or is a path or the name of a new folder.
#include "window/controls/widgets.h"
#include "window/dialogs/dialogs.h"

#include <errno.h>

enum { WIDTH = 700, PLACES_WIDTH = 150, GAP = 14, ROW = 32, LINES = 11 };
enum { HEIGHT = 3 * ROW + 3 * GAP + (LINES + 1) * LIST_LINE };

// It stays after it is closed, to open again in the same folder.
struct Browser {
    BrowseKind kind;
    char *folder;
    GArray *places, *entries; // of FolderEntry
    GError *error;
};

void browser_free(Browser *browser)
{
    g_free(browser->folder);
    g_array_unref(browser->places);
    g_clear_pointer(&browser->entries, g_array_unref);
    g_clear_error(&browser->error);
    g_free(browser);
}

static const FolderEntry *entry_at(const App *app, int item)
{
    return &g_array_index(app->browser->entries, FolderEntry, item);
}

static const char *entry_name(const App *app, int item, G_GNUC_UNUSED GString *room)
{
    return entry_at(app, item)->name;
}

static void clear_error(App *app)
{
    g_clear_error(&app->browser->error);
}

// A folder that cannot be read leaves the dialog where it was.
static void enter(App *app, const char *path)
{
    Browser *browser = app->browser;
    clear_error(app);
    GArray *entries = folder_list(path, browser->kind == BROWSE_FILE, &browser->error);
    if (!entries)
        return;
    char *folder = g_strdup(path);
    g_free(browser->folder);
    browser->folder = folder;
    g_clear_pointer(&browser->entries, g_array_unref);
    browser->entries = entries;
    list_open(app, &browser_list, entries->len);
}

void act_browse(App *app, int kind)
{
    Browser *earlier = app->browser;
    bool resumes = kind == BROWSE_FILE && earlier && earlier->kind == BROWSE_FILE;
    app->browser = g_new(Browser, 1);
    *app->browser = (Browser){.kind = (BrowseKind)kind,
                              .folder = g_strdup(resumes ? earlier->folder : app->folder),
                              .places = folder_places()};
    g_clear_pointer(&earlier, browser_free);
    list_open(app, &browser_list, 0);
    enter(app, app->browser->folder);
}

static void go_up(App *app, G_GNUC_UNUSED int unused)
{
    g_autofree char *parent = g_canonicalize_filename("..", app->browser->folder);
    enter(app, parent);
}

static void go_to_place(App *app, int place)
{
    enter(app, g_array_index(app->browser->places, FolderEntry, place).path);
}

static void open_path(App *app, const char *path)
{
    if (app->browser->kind == BROWSE_FOLDER || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        enter(app, path);
        return;
    }
    app->overlay = OVERLAY_NONE;
    open_file(app, path);
}

static void open_entry(App *app, int item)
{
    open_path(app, entry_at(app, item)->path);
}

// The selected entry, or the typed path, or else the folder in sight.
static char *chosen_path(const App *app)
{
    if (list_item(app) != NO_CURSOR)
        return g_strdup(entry_at(app, list_item(app))->path);
    const char *typed = app->list.query->str;
    bool from_home = typed[0] == '~' && (!typed[1] || G_IS_DIR_SEPARATOR(typed[1]));
    g_autofree char *path = g_strconcat(from_home ? g_get_home_dir() : "", typed + from_home, NULL);
    return g_canonicalize_filename(path, app->browser->folder);
}

static void choose_folder(App *app, G_GNUC_UNUSED int unused)
{
    Browser *browser = app->browser;
    char *path = chosen_path(app);
    clear_error(app);
    if (g_mkdir_with_parents(path, 0777) != 0) {
        g_set_error(&browser->error, KREEL_ERROR, ERROR_FAILED, "Cannot make the folder: %s",
                    g_strerror(errno));
        g_free(path);
        return;
    }
    g_free(app->folder);
    app->folder = path;
    app->overlay = OVERLAY_NONE;
    app_notify(app, "Exports go to %s", path);
}

static void confirm(App *app)
{
    Browser *browser = app->browser;
    g_autofree char *path = chosen_path(app);
    if (browser->kind == BROWSE_FOLDER && list_item(app) == NO_CURSOR)
        choose_folder(app, 0);
    else if (g_file_test(path, G_FILE_TEST_EXISTS))
        open_path(app, path);
    else if (!browser->error)
        g_set_error(&browser->error, KREEL_ERROR, ERROR_FAILED, "There is no such file or folder");
}

static bool take_key(App *app, SDL_Keycode key)
{
    bool goes_up = key == SDLK_BACKSPACE && app->list.query->len == 0;
    if (goes_up)
        go_up(app, 0);
    else if (key == SDLK_RETURN)
        confirm(app);
    return goes_up || key == SDLK_RETURN;
}

static Rect decorate(const Canvas *canvas, const App *app, int item, Rect line)
{
    const FolderEntry *entry = entry_at(app, item);
    canvas_text(canvas, rect_cut_right(&line, px(canvas, 80)), canvas_note(canvas, ALIGN_RIGHT),
                entry->is_folder ? "folder" : text_bytes((double)entry->size).text);
    return line;
}

static void draw_places(const Canvas *canvas, App *app, Rect area)
{
    for (int i = 0; i < MIN((int)app->browser->places->len, LINES); i++) {
        const FolderEntry *place = &g_array_index(app->browser->places, FolderEntry, i);
        Rect line = rect_cut_top(&area, px(canvas, LIST_LINE));
        if (g_str_equal(place->path, app->browser->folder))
            widget_select(canvas, line);
        widget_hotspot(canvas, app, (Hotspot){.rect = line, .action = go_to_place, .argument = i});
        widget_name(canvas, rect_inset(line, px(canvas, 8)), canvas->theme->ink, place->name);
    }
}

static void draw_head(const Canvas *canvas, App *app, Rect *area)
{
    static const Button up = {.key = "↑", .label = "Up", .action = go_up};
    draw_text(canvas->list, rect_anchor(rect_cut_top(area, px(canvas, LIST_LINE)), ALIGN_LEFT),
              canvas_strong(canvas, ALIGN_LEFT),
              app->browser->kind == BROWSE_FILE ? "Open a file" : "Choose the folder for exports");
    rect_cut_top(area, px(canvas, GAP) / 2);
    Rect row = rect_cut_top(area, px(canvas, ROW));
    widget_choices(canvas, app, &up, 1, rect_cut_left(&row, widget_button_width(canvas, &up)));
    rect_cut_left(&row, px(canvas, GAP));
    widget_name(canvas, row, canvas->theme->muted, app->browser->folder);
    rect_cut_top(area, px(canvas, GAP) / 2);
}

static void draw_foot(const Canvas *canvas, App *app, Rect *area)
{
    static const Button choices[] = {{.key = "Esc", .label = "cancel", .action = act_escape},
                                     {.key = "", .label = "Export here", .action = choose_folder}};
    const Browser *browser = app->browser;
    Rect row = rect_cut_bottom(area, px(canvas, ROW));
    Rect rest = widget_choices(canvas, app, choices, browser->kind == BROWSE_FOLDER ? 2 : 1, row);
    if (browser->error)
        widget_name(canvas, rest, canvas->theme->alarm, browser->error->message);
    rect_cut_bottom(area, px(canvas, GAP));
    list_draw_query(canvas, app, rect_cut_bottom(area, px(canvas, ROW)),
                    browser->kind == BROWSE_FILE ? "Type a name or a path"
                                                 : "Type a path, or a name for a new folder");
    rect_cut_bottom(area, px(canvas, GAP));
}

static void draw(const Canvas *window_canvas, App *app)
{
    Canvas canvas = widget_dialog_canvas(window_canvas, WIDTH, HEIGHT);
    Rect inside = widget_dialog(&canvas, app, WIDTH, HEIGHT);
    draw_head(&canvas, app, &inside);
    draw_foot(&canvas, app, &inside);
    draw_places(&canvas, app, rect_cut_left(&inside, px(&canvas, PLACES_WIDTH)));
    rect_cut_left(&inside, px(&canvas, GAP));
    widget_plate(&canvas, rect_inset(inside, -px(&canvas, 3)), false);
    list_draw(&canvas, app, inside);
}

const ListType browser_list = {.lines = LINES,
                               .name = entry_name,
                               .decorate = decorate,
                               .click = open_entry,
                               .key = take_key,
                               .changed = clear_error,
                               .draw = draw};
