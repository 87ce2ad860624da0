#include "draw/fallback.h"

#include "util/system.h"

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
    TTF_Font *font; // NULL if none has its first character
    bool is_drawn;
} SystemGlyph;

// Of a script whose letters change shape or order with their neighbours, such as Arabic or
// Devanagari. A word of these is one glyph.
static bool joins(gunichar character)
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
    return joins(first) && joins(next) &&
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

// Each is opened once, and lasts as long as the program.
static TTF_Font *font_with(gunichar character)
{
    static GData *fonts;
    int index = 0;
    g_autofree char *path = system_font_for(character, &index);
    if (!path)
        return NULL;
    g_autofree char *key = g_strdup_printf("%d %s", index, path);
    TTF_Font *font = g_datalist_get_data(&fonts, key);
    if (!font && (font = TTF_OpenFontIndex(path, GLYPH_EM, index))) {
        TTF_SetFontHinting(font, TTF_HINTING_NONE);
        g_datalist_set_data(&fonts, key, font);
    }
    return font && TTF_GlyphIsProvided32(font, character) ? font : NULL;
}

static bool is_right_to_left(gunichar character)
{
    GUnicodeScript script = g_unichar_get_script(character);
    return joins(character) &&
           (script == G_UNICODE_SCRIPT_ARABIC || script == G_UNICODE_SCRIPT_HEBREW ||
            script == G_UNICODE_SCRIPT_SYRIAC || script == G_UNICODE_SCRIPT_THAANA ||
            script == G_UNICODE_SCRIPT_NKO);
}

// Tells HarfBuzz, inside SDL_ttf, which rules to shape by. Before 2.20 a font cannot be told.
static TTF_Font *font_for_shaping(const SystemGlyph *entry, G_GNUC_UNUSED const char *text)
{
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    guint32 tag = g_unicode_script_to_iso15924(g_unichar_get_script(g_utf8_get_char(text)));
    const char name[] = {(char)(tag >> 24), (char)(tag >> 16), (char)(tag >> 8), (char)tag, 0};
    TTF_SetFontScriptName(entry->font, name);
    TTF_SetFontDirection(entry->font,
                         entry->glyph.is_right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
#endif
    return entry->font;
}

// A word has the font of its first character, which comes as the entry `first`. So the system is
// asked only once for each character.
static SystemGlyph *entry_of(const char *text, const SystemGlyph *first)
{
    static GHashTable *entries;
    if (!entries)
        entries = g_hash_table_new(g_str_hash, g_str_equal);
    SystemGlyph *entry = g_hash_table_lookup(entries, text);
    if (entry)
        return entry;
    entry = g_new0(SystemGlyph, 1);
    entry->font = first ? first->font : font_with(g_utf8_get_char(text));
    entry->glyph.id = FIRST_FALLBACK_ID + g_hash_table_size(entries);
    entry->glyph.is_right_to_left = is_right_to_left(g_utf8_get_char(text));
    int width = 0;
    if (entry->font)
        TTF_SizeUTF8(font_for_shaping(entry, text), text, &width, NULL);
    entry->glyph.advance = (float)width / GLYPH_EM;
    g_hash_table_insert(entries, g_strdup(text), entry);
    return entry;
}

static void entry_draw(SystemGlyph *entry, const char *text)
{
    entry->is_drawn = true;
    int ascent = TTF_FontAscent(entry->font);
    int top = MAX(ascent - TALLEST_GLYPH * 2 / 3, 0);
    glyph_draw(&entry->glyph, font_for_shaping(entry, text), text,
               (SDL_Rect){0, top, WIDEST_GLYPH, TALLEST_GLYPH}, 0, top - ascent);
}

const Glyph *fallback_glyph(const char *text, const char *end, bool with_ink)
{
    g_autofree char *initial = g_utf8_substring(text, 0, 1);
    g_autofree char *word = g_strndup(text, (size_t)(end - text));
    SystemGlyph *entry = entry_of(word, entry_of(initial, NULL));
    if (!entry->font)
        return NULL;
    if (with_ink && !entry->is_drawn)
        entry_draw(entry, word);
    return &entry->glyph;
}
