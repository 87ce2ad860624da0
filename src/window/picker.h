// The dialog that chooses features by name.
#pragma once

#include "window/keys.h"

// Letters filter the list; Up, Down and Space tick; Tab ticks all or none; Enter applies.
void picker_key(App *app, SDL_Keycode key);
void picker_draw(const Canvas *canvas, App *app);
void picker_clear(Picker *picker);
