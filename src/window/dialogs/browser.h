// The dialog that opens a file, or chooses the folder for exports. SDL2 has none.
#pragma once

#include "window/actions.h"
#include "window/input/input.h"

enum { BROWSER_LINES = 11 };

// It stays after it is closed, to open again in the same folder.
struct Browser {
    BrowseKind kind;
    char *folder;
    GArray *places, *entries; // of Entry
    GPtrArray *matches;       // the entries whose names hold what is typed
    GString *typed;
    int cursor; // among the matches
    float top;  // the first line in sight
    GError *error;
};

// What is typed narrows the list, or is a path or the name of a new folder.
void browser_type(App *app, const char *text);

// Up and Down select, Enter opens, and Backspace with nothing typed goes up a folder.
void browser_key(App *app, SDL_Keycode key);
void browser_scroll(App *app, float notches);

// What its buttons and lines do.
void browser_go_up(App *app, int unused);
void browser_go_to_place(App *app, int place);
void browser_open_match(App *app, int match);

// The selected folder, or the typed one, which is made if need be, or else the one in sight.
void browser_choose_folder(App *app, int unused);

void browser_draw(const Canvas *canvas, App *app);
void browser_free(Browser *browser);

// What the file dialog needs to know of the file system.

typedef struct {
    char *name; // for display
    char *path;
    bool is_folder;
    goffset size;
} Entry;

// These two give arrays of Entry, which own the strings.

// Folders and then files, each in a file manager's order. Hidden ones are left out.
GArray *folder_list(const char *path, bool with_files, GError **error);

// Home, Desktop, Documents, Downloads, the root and each drive, as far as they exist.
GArray *folder_places(void);

// The absolute path of the folder for exports, and for the dialog to start in. It is `given`, or
// else the current folder, unless the user did not choose that: then it is their documents.
char *folder_at_start(const char *given);
