// Glyphs from the system's fonts, for scripts that the embedded typeface lacks. Only typeface.c
// calls this, and under its lock.
#pragma once

#include "draw/typeface.h"

#include <SDL_ttf.h>

enum { FIRST_FALLBACK_ID = 1 << 12 }; // above those of the embedded glyphs

// Where the glyph that starts at `text` ends: after a character with its marks, or a word.
const char *fallback_end(const char *text);

// NULL if no installed font has the first character. Measuring needs no ink, and draws none.
const Glyph *fallback_glyph(const char *text, const char *end, bool with_ink);

// For any font: gives the glyph what the text's line has of `ink`, whose corner is at (left, top)
// from the pen.
void glyph_draw(Glyph *glyph, TTF_Font *font, const char *text, SDL_Rect ink, int left, int top);
