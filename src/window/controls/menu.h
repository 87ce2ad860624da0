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

// Of the menu that is open. Their strings last as long as the app stays as it is.
GArray *menu_items(const App *app);

// As widget_add. Without `labelled`, a button that names the present choice shows only that.
void menu_add_button(const Canvas *canvas, App *app, MenuId menu, bool labelled, Rect *row);

// The one that is open.
void menu_draw(Canvas *canvas, App *app);

// Up and Down go through the items, Left and Right through the menus, and Enter chooses. Any other
// key closes the menu, and is not taken.
bool menu_key(App *app, SDL_Keycode key);

// A small picture of a sample, or past the last a plus. The app keeps what the first call makes.
void thumbnail_draw(const Canvas *canvas, App *app, size_t sample, Rect area);
