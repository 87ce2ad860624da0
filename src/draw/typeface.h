// Glyphs and their spacing, at no particular size. Each is fetched from SDL_ttf on first use and
// lasts as long as the program. Any thread may call, and a repeated call takes no lock.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Glyphs are drawn once, at this many pixels to the em, and scaled from there. It puts the tops of
// both capitals and small letters on whole pixels.
enum { GLYPH_EM = 264 };
enum { WIDEST_GLYPH = 4 * GLYPH_EM };

#define CAPITAL_HEIGHT (192.0F / GLYPH_EM)

typedef struct {
    uint32_t id;   // differs between glyphs, also of different weights; never 0
    float advance; // in ems

    // The ink, in pixels right of and below the pen. A space has none.
    int left, top, width, height;
    const uint8_t *coverage;
} Glyph;

// A character that the typeface lacks gets a hollow square.
const Glyph *typeface_glyph(gunichar character, bool bold);

// How far the pen moves between two neighbours of one weight, in ems: the advance, kerned.
float typeface_step(const Glyph *first, const Glyph *second);
