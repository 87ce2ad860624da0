// Keys and the mouse, as changes to the app. Positions are in pixels of the picture.
#pragma once

#include "window/keys.h"

void input_key(App *app, SDL_Keycode key, bool repeated);

// What the clipboard holds, or text that is dropped on the window.
void input_paste(App *app, const char *text);

// `panning`: with Shift, or with another button than the left.
void input_press(App *app, Point at, bool panning);
void input_move(App *app, Point to);
void input_release(App *app);
void input_leave(App *app);

// Notches away from the user are positive.
void input_wheel(App *app, float notches);
