// From a string to the glyphs that show it.
#pragma once

#include "draw/font.h"
#include "draw/typeface.h"

typedef struct {
    const Glyph *glyph;
    float pen; // pixels along the baseline, from the start of the text
} Letter;

// `text` made printable and cut to the style's width, or NULL for plain ASCII that fits. Free it
// with g_free.
char *lettering_tidy(const char *text, TextStyle style);

// Fills in the letters of tidy text, at most one for each character, and sets how many. Returns
// the width.
float lettering_place(const char *text, TextStyle style, Letter *letters, size_t *count);
