// The SDL window, and the back end that draws in it.
#pragma once

#include "render/cpu.h"
#include "render/gl.h"
#include "window/window.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    GlRenderer *gl;   // one of
    CpuRenderer *cpu; // these two
    bool paced;       // by our own clock, since nothing else waits for the screen
    bool timing;
    gint64 next_frame;
} Display;

// Fails where nobody could see a window. It is to be closed even then.
bool display_open(Display *display, const WindowOptions *options, int width, int height,
                  GError **error);
void display_close(Display *display);

// In pixels, which on a dense screen are more than the window's own units.
void display_size(const Display *display, int *width, int *height);

// In step with the screen's refresh, unless timing was asked for. If OpenGL fails, the CPU takes
// over, in a new SDL window.
void display_show(Display *display, const DrawList *list);
