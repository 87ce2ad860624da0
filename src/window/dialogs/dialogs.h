// What lies over the page until it is closed: the keys, a question, or a list to choose from.
#pragma once

#include "window/actions.h"
#include "window/controls/widgets.h"
#include "window/input/input.h"

#include <gio/gio.h>

// Lists every binding. A click on one does it.
void help_draw(Canvas *canvas, App *app);

// That of OVERLAY_REMEDY, OVERLAY_REPLACE or OVERLAY_QUIT.
void question_draw(Canvas *canvas, App *app);

// A list of names that typing narrows. One is open at a time, under OVERLAY_LIST.

enum { LIST_LINE = 27 }; // in units

struct ListType {
    int lines; // in sight
    const char *(*name)(const App *app, int item, GString *room);
    // Draws what stands beside an item's name, and takes its room off the line. May be NULL.
    void (*decorate)(const Canvas *canvas, const App *app, int item, Rect *line);
    Action click;                           // on an item
    bool (*key)(App *app, SDL_Keycode key); // whether it takes the key, before the list does
    void (*changed)(App *app);              // the query or the cursor has; may be NULL
    void (*draw)(Canvas *canvas, App *app); // the whole dialog
};

// With nothing typed, and no cursor.
void list_open(App *app, const ListType *type, size_t count);
void list_clear(FilteredList *list);
void list_key(App *app, SDL_Keycode key);
void list_paste(App *app, const char *text);
void list_scroll(App *app, float notches);

// Brings that one of the matches into sight.
void list_move_cursor(App *app, int match);

// The one at the cursor, or NO_CURSOR.
int list_item(const App *app);

// What has been typed, or else the prompt.
void list_draw_query(const Canvas *canvas, const App *app, Rect line, const char *prompt);
void list_draw(const Canvas *canvas, App *app, Rect area);

typedef struct {
    const char *title, *note, *prompt;
    Button buttons[4]; // up to an entry of zeros
} ListDialog;

// Draws all but the list, and returns the room for that.
Rect list_draw_dialog(Canvas *canvas, App *app, const ListDialog *dialog, float width, int lines);

// Chooses features, finds a row, and opens a file or chooses a folder.
extern const ListType picker_list, finder_list, browser_list;

static inline bool list_is_open(const App *app, const ListType *type)
{
    return app->overlay == OVERLAY_LIST && app->list.type == type;
}

// What the file dialog needs to know of the file system. The arrays are of GFileInfo.

// Folders and then files, each in a file manager's order. Hidden ones are left out.
GPtrArray *folder_list(const char *path, bool with_files, GError **error);

// Home, Desktop, Documents, Downloads, the root and each drive, as far as they exist, named by
// path.
GPtrArray *folder_places(void);

// The interned path of the folder for exports, and for the dialog to start in. It is `given`, or
// else the current folder, unless the user did not choose that: then it is their documents.
const char *folder_at_start(const char *given);
