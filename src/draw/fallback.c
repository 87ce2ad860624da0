#include "draw/fallback.h"

#include "util/system.h"

#include <SDL_ttf.h>

enum {
    FIRST_JOINING = 0x0590, // Hebrew: the scripts before it are drawn letter by letter
    LONGEST_WORD = 20,      // in characters; scripts without spaces are broken after so many
    MOST_MARKS = 8,
    TATWEEL = 0x0640,
    NON_JOINER = 0x200C,
    JOINER = 0x200D,
};

typedef struct {
    Glyph glyph;
    TTF_Font *font;
    bool is_drawn;
} Entry;

// All three last as long as the program.
typedef struct {
    GHashTable *by_file;      // TTF_Font, or NULL for one that does not open
    GHashTable *by_character; // the same, or NULL for none
    GHashTable *entries;      // by their text
} Cache;

bool fallback_joins(gunichar character)
{
    GUnicodeScript script = g_unichar_get_script(character);
    if (character == TATWEEL || character == NON_JOINER || character == JOINER)
        return true;
    return character >= FIRST_JOINING && !g_unichar_iswide(character) &&
           (g_unichar_isalpha(character) || g_unichar_ismark(character)) &&
           script != G_UNICODE_SCRIPT_LATIN && script != G_UNICODE_SCRIPT_GREEK &&
           script != G_UNICODE_SCRIPT_CYRILLIC && script != G_UNICODE_SCRIPT_COMMON;
}

static bool continues_word(gunichar first, gunichar next)
{
    GUnicodeScript script = g_unichar_get_script(next);
    return fallback_joins(first) && fallback_joins(next) &&
           (script == g_unichar_get_script(first) || script <= G_UNICODE_SCRIPT_INHERITED);
}

const char *fallback_end(const char *text)
{
    gunichar first = g_utf8_get_char(text);
    const char *end = g_utf8_next_char(text);
    for (int length = 1; length < LONGEST_WORD + MOST_MARKS; length++) {
        gunichar next = g_utf8_get_char(end);
        if (!g_unichar_ismark(next) && !(length < LONGEST_WORD && continues_word(first, next)))
            break;
        end = g_utf8_next_char(end);
    }
    return end;
}

static TTF_Font *font_in_file(Cache *cache, const char *path, int index)
{
    g_autofree char *key = g_strdup_printf("%d %s", index, path);
    void *font = NULL;
    if (!g_hash_table_lookup_extended(cache->by_file, key, NULL, &font)) {
        font = TTF_OpenFontIndex(path, GLYPH_EM, index);
        if (font)
            TTF_SetFontHinting(font, TTF_HINTING_NONE);
        g_hash_table_insert(cache->by_file, g_steal_pointer(&key), font);
    }
    return font;
}

static TTF_Font *font_with(Cache *cache, gunichar character)
{
    void *key = GUINT_TO_POINTER(character); // NOLINT(performance-no-int-to-ptr)
    void *font = NULL;
    if (!g_hash_table_lookup_extended(cache->by_character, key, NULL, &font)) {
        int index = 0;
        g_autofree char *path = system_font_for(character, &index);
        font = path ? font_in_file(cache, path, index) : NULL;
        if (font && !TTF_GlyphIsProvided32(font, character))
            font = NULL;
        g_hash_table_insert(cache->by_character, key, font);
    }
    return font;
}

static bool is_right_to_left(gunichar character)
{
    GUnicodeScript script = g_unichar_get_script(character);
    return fallback_joins(character) &&
           (script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_HEBREW ||
            script == G_UNICODE_SCRIPT_SYRIAC || script == G_UNICODE_SCRIPT_THAANA ||
            script == G_UNICODE_SCRIPT_NKO);
}

// Tells HarfBuzz, inside SDL_ttf, which rules to shape by. Before 2.20 a font cannot be told.
static void set_script(G_GNUC_UNUSED const Entry *entry, G_GNUC_UNUSED const char *text)
{
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    guint32 tag = g_unicode_script_to_iso15924(g_unichar_get_script(g_utf8_get_char(text)));
    const char name[] = {(char)(tag >> 24), (char)(tag >> 16), (char)(tag >> 8), (char)tag, 0};
    TTF_SetFontScriptName(entry->font, name);
    TTF_SetFontDirection(entry->font,
                         entry->glyph.is_right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
#endif
}

static Entry *entry_new(TTF_Font *font, const char *text, uint32_t id)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){
        .glyph = {.id = id, .is_right_to_left = is_right_to_left(g_utf8_get_char(text))},
        .font = font,
    };
    int width = 0;
    set_script(entry, text);
    TTF_SizeUTF8(font, text, &width, NULL);
    entry->glyph.advance = (float)width / GLYPH_EM;
    return entry;
}

static void entry_draw(Entry *entry, const char *text)
{
    entry->is_drawn = true;
    set_script(entry, text);
    SDL_Surface *line = TTF_RenderUTF8_Shaded(entry->font, text, GLYPH_INK, GLYPH_PAPER);
    if (!line)
        return;
    int ascent = TTF_FontAscent(entry->font);
    int top = MAX(ascent - TALLEST_GLYPH * 2 / 3, 0);
    glyph_take_ink(&entry->glyph, line, (SDL_Rect){0, top, WIDEST_GLYPH, TALLEST_GLYPH}, 0,
                   top - ascent);
}

const Glyph *fallback_glyph(const char *text, const char *end, bool with_ink)
{
    static Cache cache;
    if (!cache.entries)
        cache = (Cache){.by_file = g_hash_table_new(g_str_hash, g_str_equal),
                        .by_character = g_hash_table_new(NULL, NULL),
                        .entries = g_hash_table_new(g_str_hash, g_str_equal)};
    TTF_Font *font = font_with(&cache, g_utf8_get_char(text));
    if (!font)
        return NULL;
    g_autofree char *word = g_strndup(text, (size_t)(end - text));
    Entry *entry = g_hash_table_lookup(cache.entries, word);
    if (!entry) {
        entry = entry_new(font, word, FIRST_FALLBACK_ID + g_hash_table_size(cache.entries));
        g_hash_table_insert(cache.entries, g_strdup(word), entry);
    }
    if (with_ink && !entry->is_drawn)
        entry_draw(entry, word);
    return &entry->glyph;
}
