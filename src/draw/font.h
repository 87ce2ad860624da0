// The embedded typeface, and system fonts for other scripts. Safe to use from any thread.
#pragma once

#include "draw/shapes.h"
#include "draw/typeface.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

// How much of a text's width lies before the place that it is aligned to.
static inline float align_share(Align align)
{
    return align == ALIGN_LEFT ? 0 : align == ALIGN_CENTRE ? 0.5F : 1;
}

typedef struct {
    float size; // of the em, in pixels
    Colour colour;
    Align align;
    bool bold;
    bool upright;   // turned a quarter, to read from bottom to top
    bool keeps_end; // a cut is made in the middle, since long names often differ only in their ends
    float max_width; // longer text is cut, with an ellipsis; 0 for no limit
} TextStyle;

// The width that draw_text gives `text`. Digits are all equally wide.
float font_width(const char *text, TextStyle style);

// Breaks the text at spaces into at most `most` lines, of which the last may be too long.
GStrv paragraph_lines(const char *text, TextStyle style, float width, int most);

// From a string to the glyphs that show it.

typedef struct {
    const Glyph *glyph;
    float pen; // pixels along the baseline, from the start of the text
} Letter;

// For g_free: `text` made printable, and cut to the style's width.
char *lettering_tidy(const char *text, TextStyle style);

// Fills in the letters of tidy text, at most one for each character, and sets how many. Returns
// the width.
float lettering_place(const char *text, TextStyle style, Letter *letters, size_t *count);
