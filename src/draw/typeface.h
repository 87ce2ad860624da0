// Glyphs and their spacing, at no particular size. Each is fetched from SDL_ttf on first use and
// lasts as long as the program. Any thread may call, and a repeated call for the embedded
// typeface takes no lock.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Glyphs are drawn once, at this many pixels to the em, and scaled from there. It puts the tops of
// both capitals and small letters on whole pixels.
enum { GLYPH_EM = 264 };
enum { WIDEST_GLYPH = 24 * GLYPH_EM, TALLEST_GLYPH = 15 * GLYPH_EM / 8 };

#define CAPITAL_HEIGHT (192.0F / GLYPH_EM)

typedef struct {
    uint32_t id;   // differs between glyphs, also of different weights; never 0
    float advance; // in ems
    bool is_right_to_left;

    // The ink, in pixels right of and below the pen. A space has none.
    int left, top, width, height;
    const uint8_t *coverage;
} Glyph;

// From the embedded typeface. A character that it lacks gets a hollow square.
const Glyph *typeface_glyph(gunichar character, bool bold);

// The glyph at the start of `*text`, which moves past it. What the embedded typeface lacks comes
// from a system font, in one weight, and may be a whole word. Such a glyph is only measured, and
// its ink must not be read, unless `with_ink`.
const Glyph *typeface_take(const char **text, bool bold, bool with_ink);

// How far the pen moves between two neighbours of one weight, in ems: the advance, kerned.
float typeface_step(const Glyph *first, const Glyph *second);
