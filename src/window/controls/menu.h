// A list of choices that drops from a button. Its items are made afresh from the app whenever they
// are wanted, so they cannot go stale.
#pragma once

#include "window/input/input.h"

typedef struct {
    const char *heading; // starts a group; empty for only a rule
    const char *label;
    const char *note; // at the right; without one, the key that does the same stands there
    Action action;
    int argument;
    bool ticked;
    bool disabled;
    bool tile; // a sample's thumbnail. Tiles come first, and their notes are shown under them all
} MenuItem;

// An item's strings last as long as the app stays as it is.
typedef struct {
    const char *label;
    // Names the present choice. It is NULL for a button that has only its label.
    const char *(*value)(const App *app, const Recipe *recipe, ShortText *room);
    void (*fill)(const App *app, const Recipe *recipe, GArray *items);
    unsigned needs; // it is shown if the page's method uses this
} Menu;

extern const Menu menus[MENU_COUNT];

#define menu_add(items, ...) g_array_append_vals(items, &(MenuItem){__VA_ARGS__}, 1)

// Without `labelled`, a button that has a value shows only that.
float menu_button_width(const Canvas *canvas, const App *app, MenuId menu, bool labelled);
void menu_button(const Canvas *canvas, App *app, MenuId menu, bool labelled, Rect rect);

// The one that is open.
void menu_draw(const Canvas *canvas, App *app);

// Up and Down go through the items, Left and Right through the menus, and Enter chooses. Any other
// key closes the menu, and is not taken.
bool menu_key(App *app, SDL_Keycode key);

// Small pictures of the samples.

// Past the last sample, it draws a plus. The app keeps what the first call works out.
void thumbnail_draw(const Canvas *canvas, App *app, size_t sample, Rect area);
