// Glyphs from the system's fonts, for scripts that the embedded typeface lacks. Only typeface.c
// calls this, and under its lock.
#pragma once

#include "draw/typeface.h"

enum { FIRST_FALLBACK_ID = 1 << 12 }; // above those of the embedded glyphs

// Of a script whose letters change shape or order with their neighbours, such as Arabic or
// Devanagari. A word of these is one glyph.
bool fallback_joins(gunichar character);

// Where the glyph that starts at `text` ends: after a character with its marks, or a word.
const char *fallback_end(const char *text);

// NULL if no installed font has the first character. Measuring needs no ink, and draws none.
const Glyph *fallback_glyph(const char *text, const char *end, bool with_ink);
