// The OpenGL 3.3 back end. Every call needs the caller's core-profile context to be current.
#pragma once

#include "draw/list.h"
#include "util/error.h"

typedef struct GlRenderer GlRenderer;

// Whether the context draws on the CPU, where our own rasteriser is faster.
bool gl_is_software(void);

GlRenderer *gl_renderer_new(GError **error);

// Delete the context too, which holds its objects.
void gl_renderer_free(GlRenderer *renderer);

// Draws into the bound framebuffer, which has the list's size and needs no depth buffer.
void gl_render(GlRenderer *renderer, const DrawList *list);

// Call it after each frame. False if anything has failed since the last call: an OpenGL error, an
// incomplete framebuffer or a lost context. Then free the renderer, and draw on the CPU instead.
// Drivers tell of a reset only to a context made with SDL_GL_CONTEXT_RESET_LOSE_CONTEXT.
bool gl_check(GError **error);
