// Glyphs from the system's fonts, for scripts that the embedded typeface lacks. Only typeface.c
// calls this, and under its lock.
#pragma once

#include "draw/typeface.h"

#include <SDL_surface.h>
#include <string.h>

enum { FIRST_FALLBACK_ID = 1 << 12 }; // above those of the embedded glyphs

// Where the glyph that starts at `text` ends: after a character with its marks, or a word.
const char *fallback_end(const char *text);

// NULL if no installed font has the first character. Measuring needs no ink, and draws none.
const Glyph *fallback_glyph(const char *text, const char *end, bool with_ink);

// From what SDL_ttf renders to a glyph's coverage.

// Shaded in these, a surface's palette indices are the coverage.
#define GLYPH_INK ((SDL_Color){255, 255, 255, 255})
#define GLYPH_PAPER ((SDL_Color){0, 0, 0, 255})

// Copies what `line` has of `ink`, whose corner is at (left, top) from the pen, and frees `line`.
static inline void glyph_take_ink(Glyph *glyph, SDL_Surface *line, SDL_Rect ink, int left, int top)
{
    if (SDL_IntersectRect(&ink, &line->clip_rect, &ink)) {
        uint8_t *coverage = g_malloc_n(ink.h, ink.w);
        const uint8_t *source = (uint8_t *)line->pixels + ink.x;
        for (ptrdiff_t row = 0; row < ink.h; row++)
            memcpy(coverage + row * ink.w, source + (ink.y + row) * line->pitch, ink.w);
        glyph->left = left;
        glyph->top = top;
        glyph->width = ink.w;
        glyph->height = ink.h;
        glyph->coverage = coverage;
    }
    SDL_FreeSurface(line);
}
