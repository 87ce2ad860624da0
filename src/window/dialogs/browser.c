#include "window/dialogs/browser.h"

#include "window/navigation.h"

#include <errno.h>
#include <math.h>

enum { LINES_A_NOTCH = 3, LONGEST_TYPED = 4096 };

void browser_free(Browser *browser)
{
    g_free(browser->folder);
    g_array_unref(browser->places);
    g_clear_pointer(&browser->entries, g_array_unref);
    g_ptr_array_unref(browser->matches);
    g_string_free(browser->typed, TRUE);
    g_clear_error(&browser->error);
    g_free(browser);
}

static void find_matches(Browser *browser)
{
    g_autofree char *wanted = g_utf8_casefold(browser->typed->str, -1);
    g_ptr_array_set_size(browser->matches, 0);
    for (guint i = 0; browser->entries && i < browser->entries->len; i++) {
        Entry *entry = &g_array_index(browser->entries, Entry, i);
        g_autofree char *name = g_utf8_casefold(entry->name, -1);
        if (strstr(name, wanted))
            g_ptr_array_add(browser->matches, entry);
    }
    browser->cursor = *wanted && browser->matches->len > 0 ? 0 : NO_CURSOR;
    browser->top = 0;
    g_clear_error(&browser->error);
}

// A folder that cannot be read leaves the dialog where it was.
static void enter(Browser *browser, const char *path)
{
    g_clear_error(&browser->error);
    GArray *entries = folder_list(path, browser->kind == BROWSE_FILE, &browser->error);
    if (!entries)
        return;
    char *folder = g_strdup(path);
    g_free(browser->folder);
    browser->folder = folder;
    g_clear_pointer(&browser->entries, g_array_unref);
    browser->entries = entries;
    g_string_truncate(browser->typed, 0);
    find_matches(browser);
}

void act_browse(App *app, int kind)
{
    Browser *earlier = app->browser;
    bool resumes = kind == BROWSE_FILE && earlier && earlier->kind == BROWSE_FILE;
    Browser *browser = app->browser = g_new(Browser, 1);
    *browser = (Browser){.kind = (BrowseKind)kind,
                         .folder = g_strdup(resumes ? earlier->folder : app->folder),
                         .places = folder_places(),
                         .matches = g_ptr_array_new(),
                         .typed = g_string_new(NULL),
                         .cursor = NO_CURSOR};
    g_clear_pointer(&earlier, browser_free);
    enter(browser, browser->folder);
    app->overlay = OVERLAY_BROWSER;
}

void browser_go_up(App *app, G_GNUC_UNUSED int unused)
{
    g_autofree char *parent = g_canonicalize_filename("..", app->browser->folder);
    enter(app->browser, parent);
}

void browser_go_to_place(App *app, int place)
{
    enter(app->browser, g_array_index(app->browser->places, Entry, place).path);
}

static void open_path(App *app, const char *path)
{
    if (app->browser->kind == BROWSE_FOLDER || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        enter(app->browser, path);
        return;
    }
    app->overlay = OVERLAY_NONE;
    navigation_open_file(app, path);
}

void browser_open_match(App *app, int match)
{
    if ((guint)match < app->browser->matches->len)
        open_path(app, ((const Entry *)app->browser->matches->pdata[match])->path);
}

static char *typed_path(const Browser *browser)
{
    const char *typed = browser->typed->str;
    bool from_home = typed[0] == '~' && (!typed[1] || G_IS_DIR_SEPARATOR(typed[1]));
    g_autofree char *path = g_strconcat(from_home ? g_get_home_dir() : "", typed + from_home, NULL);
    return g_canonicalize_filename(path, browser->folder);
}

void browser_choose_folder(App *app, G_GNUC_UNUSED int unused)
{
    Browser *browser = app->browser;
    char *path = browser->cursor == NO_CURSOR
                     ? typed_path(browser)
                     : g_strdup(((Entry *)browser->matches->pdata[browser->cursor])->path);
    g_clear_error(&browser->error);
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
    g_autofree char *path = typed_path(browser);
    if (browser->cursor != NO_CURSOR)
        browser_open_match(app, browser->cursor);
    else if (browser->kind == BROWSE_FOLDER)
        browser_choose_folder(app, 0);
    else if (g_file_test(path, G_FILE_TEST_EXISTS))
        open_path(app, path);
    else if (!browser->error)
        g_set_error(&browser->error, KREEL_ERROR, ERROR_FAILED, "There is no such file or folder");
}

void browser_type(App *app, const char *text)
{
    Browser *browser = app->browser;
    g_autofree char *line = g_utf8_make_valid(text, (gssize)strcspn(text, "\r\n"));
    // Windows copies a path with quotes around it.
    if (strlen(line) > 1)
        g_strstrip(g_strdelimit(line, "\"", ' '));
    if (browser->typed->len + strlen(line) <= LONGEST_TYPED)
        g_string_append(browser->typed, line);
    find_matches(browser);
}

static void move_cursor(Browser *browser, int lines)
{
    if (browser->matches->len == 0)
        return;
    browser->cursor = CLAMP(browser->cursor + lines, 0, (int)browser->matches->len - 1);
    browser->top =
        CLAMP(browser->top, (float)(browser->cursor - BROWSER_LINES + 1), (float)browser->cursor);
}

void browser_key(App *app, SDL_Keycode key)
{
    Browser *browser = app->browser;
    GString *typed = browser->typed;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER) {
        confirm(app);
    } else if (key == SDLK_UP || key == SDLK_DOWN) {
        move_cursor(browser, key == SDLK_UP ? -1 : 1);
    } else if (key == SDLK_PAGEUP || key == SDLK_PAGEDOWN) {
        move_cursor(browser, key == SDLK_PAGEUP ? -BROWSER_LINES : BROWSER_LINES);
    } else if (key == (KEY_CONTROL | 'v')) {
        act_paste(app, 0);
    } else if (key == SDLK_BACKSPACE && typed->len == 0) {
        browser_go_up(app, 0);
    } else if (key == SDLK_BACKSPACE) {
        keys_edit(typed, key);
        find_matches(browser);
    }
}

void browser_scroll(App *app, float notches)
{
    Browser *browser = app->browser;
    float last = (float)browser->matches->len - BROWSER_LINES;
    browser->top = fmaxf(fminf(browser->top - notches * LINES_A_NOTCH, last), 0);
}
