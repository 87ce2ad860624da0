// Glyphs at the sizes and quarter-pixel positions lately in use, packed into one sheet of coverage.
// Each renderer has its own, so it needs no lock, and its memory is fixed.
#pragma once

#include "render/figure.h"

// Not a power of two, which would put all of a glyph's rows in the same set of the cache.
enum { ATLAS_SIDE = 1984 };

typedef struct AtlasSlot AtlasSlot;

typedef struct {
    uint8_t *coverage;           // ATLAS_SIDE rows, and room for a vector load to overhang
    int fresh_top, fresh_bottom; // the rows written since the owner last set both to 0

    AtlasSlot *slots;
    int glyphs;
    PixelBox shelf; // the free end of the row of glyphs being filled
} Atlas;

void atlas_init(Atlas *atlas);
void atlas_destroy(Atlas *atlas);

// The figure for one letter of a text item. False if the sheet is full: finish with the figures
// that it has given, empty it and ask again.
bool atlas_figure(Atlas *atlas, const Item *item, size_t letter, Figure *figure);
void atlas_empty(Atlas *atlas);
