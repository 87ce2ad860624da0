#include "draw/typeface.h"

#include "draw/fallback.h"
#include "util/embedded.h"

#include <stdatomic.h>

enum {
    UNITS_PER_EM = 2816,      // SDL_ttf measures in whole pixels, so we measure at this size
    CHARACTER_LIMIT = 0x2800, // these two limits follow from tools/make_fonts.py
    GLYPH_LIMIT = 2048,
    HOLLOW_SQUARE = 0x25A1,
};

G_STATIC_ASSERT(2 * GLYPH_LIMIT <= FIRST_FALLBACK_ID);

#define EM_SPACE "\u2003"

typedef struct Face Face;

typedef struct {
    Glyph glyph;
    Face *face;
    char text[8];
    int padded_width;              // of `text`, as measure() gives it
    atomic_int steps[GLYPH_LIMIT]; // by the next glyph's id: twice the step plus 1, or 0 if unknown
} Character;

struct Face {
    TTF_Font *for_drawing, *for_measuring;
    uint32_t last_id;
    Character *_Atomic characters[CHARACTER_LIMIT];
};

// SDL_ttf is not safe in threads, even with a font for each.
G_LOCK_DEFINE_STATIC(library);

static TTF_Font *font_open(const char *path, int size)
{
    size_t length = 0;
    const char *bytes = embedded_file(path, &length);
    TTF_Font *font = TTF_OpenFontRW(SDL_RWFromConstMem(bytes, (int)length), true, size);
    if (!font)
        g_error("cannot open the embedded font: %s", TTF_GetError());
    TTF_SetFontHinting(font, TTF_HINTING_NONE);
    return font;
}

static void face_open(Face *face, bool bold)
{
    const char *path = bold ? "/assets/Inter-SemiBold.otf" : "/assets/Inter-Regular.otf";
    TTF_Init();
    face->for_drawing = font_open(path, GLYPH_EM);
    face->for_measuring = font_open(path, UNITS_PER_EM);
    face->last_id = bold ? GLYPH_LIMIT : 0;
}

// The spaces keep overhanging ink out of the width, and kern with nothing.
static int measure(const Face *face, const char *first, const char *second)
{
    char text[32];
    g_snprintf(text, sizeof text, EM_SPACE "%s%s" EM_SPACE, first, second);
    int width = 0;
    TTF_SizeUTF8(face->for_measuring, text, &width, NULL);
    return width;
}

void glyph_draw(Glyph *glyph, TTF_Font *font, const char *text, SDL_Rect ink, int left, int top)
{
    // Shaded in white on black, a surface's palette indices are the coverage.
    SDL_Surface *line = TTF_RenderUTF8_Shaded(font, text, (SDL_Color){255, 255, 255, 255},
                                              (SDL_Color){0, 0, 0, 255});
    if (line && SDL_IntersectRect(&ink, &line->clip_rect, &ink)) {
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

static Character *character_new(Face *face, gunichar character)
{
    Character *entry = g_new0(Character, 1);
    entry->face = face;
    g_unichar_to_utf8(character, entry->text);
    entry->padded_width = measure(face, entry->text, "");
    entry->glyph.id = ++face->last_id;
    entry->glyph.advance = (float)(entry->padded_width - measure(face, "", "")) / UNITS_PER_EM;

    TTF_Font *font = face->for_drawing;
    int left = 0, right = 0, bottom = 0, top = 0;
    TTF_GlyphMetrics32(font, character, &left, &right, &bottom, &top, NULL);
    SDL_Rect ink = {MAX(left, 0), MAX(TTF_FontAscent(font) - top, 0), right - left, top - bottom};
    glyph_draw(&entry->glyph, font, entry->text, ink, left, -top);
    return entry;
}

static Character *face_load(Face *face, gunichar character)
{
    gunichar shown =
        TTF_GlyphIsProvided32(face->for_drawing, character) ? character : HOLLOW_SQUARE;
    Character *entry = face->characters[shown];
    if (!entry)
        entry = character_new(face, shown);
    face->characters[shown] = entry;
    face->characters[character] = entry;
    return entry;
}

const Glyph *typeface_glyph(gunichar character, bool bold)
{
    static Face faces[2];
    Face *face = &faces[bold];
    if (character >= CHARACTER_LIMIT)
        character = HOLLOW_SQUARE;
    Character *entry = face->characters[character];
    if (!entry) {
        G_LOCK(library);
        if (!face->for_drawing)
            face_open(face, bold);
        entry = face_load(face, character);
        G_UNLOCK(library);
    }
    return &entry->glyph;
}

const Glyph *typeface_take(const char **text, bool bold, bool with_ink)
{
    const char *start = *text;
    gunichar character = g_utf8_get_char(start);
    const Glyph *glyph = typeface_glyph(character, bold);
    *text = g_utf8_next_char(start);
    if (g_utf8_get_char(((const Character *)glyph)->text) == character)
        return glyph;

    const char *end = fallback_end(start);
    G_LOCK(library);
    const Glyph *found = fallback_glyph(start, end, with_ink);
    G_UNLOCK(library);
    if (!found)
        return glyph;
    *text = end;
    return found;
}

float typeface_step(const Glyph *first, const Glyph *second)
{
    if (first->id >= FIRST_FALLBACK_ID || second->id >= FIRST_FALLBACK_ID)
        return first->advance;
    Character *entry = (Character *)first;
    const Character *next = (const Character *)second;
    atomic_int *known = &entry->steps[second->id % GLYPH_LIMIT];
    if (!*known) {
        G_LOCK(library);
        *known = 2 * (measure(entry->face, entry->text, next->text) - next->padded_width) + 1;
        G_UNLOCK(library);
    }
    return (float)(*known - 1) / (2 * UNITS_PER_EM);
}
