// The SDL window, and the back end that draws in it.
#pragma once

#include "window/window.h"

#include <SDL.h>

typedef struct Display Display;

// Fails where nobody could see a window.
Display *display_open(const WindowOptions *options, int width, int height, GError **error);
void display_close(Display *display);

SDL_Window *display_window(const Display *display);

// In pixels, which on a dense screen are more than the window's own units.
void display_size(const Display *display, int *width, int *height);

// In step with the screen's refresh, unless timing was asked for. If OpenGL fails, the CPU takes
// over, in a new SDL window.
void display_show(Display *display, const DrawList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Display, display_close)
