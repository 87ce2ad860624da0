// The card that finds a row by its name or, without names, by its number.
#pragma once

#include "window/keys.h"

// Characters search; Up and Down choose among the matches; Enter keeps the row marked.
void finder_key(App *app, SDL_Keycode key);
void finder_type(App *app, const char *text);
void finder_draw(const Canvas *canvas, App *app);
void finder_clear(Finder *finder);
