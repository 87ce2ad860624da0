// What lies over the page until it is closed.
#pragma once

#include "window/input/input.h"

// Lists every binding. A click on one does it.
void help_draw(const Canvas *canvas, App *app);

// The dialog that chooses features by name.

// Letters filter the list; Up, Down and Space tick; Tab ticks all or none; Enter applies.
void picker_key(App *app, SDL_Keycode key);
void picker_draw(const Canvas *canvas, App *app);
void picker_clear(Picker *picker);

// The card that finds a row by its name or, without names, by its number.

// Characters search; Up and Down choose among the matches; Enter keeps the row marked.
void finder_key(App *app, SDL_Keycode key);
void finder_type(App *app, const char *text);
void finder_draw(const Canvas *canvas, App *app);
void finder_clear(Finder *finder);
