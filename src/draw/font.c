#include "draw/font.h"

#include "draw/lettering.h"
#include "util/text.h"

#include <string.h>

enum { ELLIPSIS = 0x2026 };

typedef struct {
    const Glyph *glyph; // the last one passed
    float ems;          // where it begins
} Pen;

static Pen pen_advance(Pen pen, gunichar character, bool bold)
{
    const Glyph *glyph = typeface_glyph(character, bold);
    return (Pen){glyph, pen.glyph ? pen.ems + typeface_step(pen.glyph, glyph) : 0};
}

static float pen_width(Pen pen, float size)
{
    return pen.glyph ? (pen.ems + pen.glyph->advance) * size : 0;
}

float lettering_place(const char *text, TextStyle style, Letter *letters)
{
    Pen pen = {0};
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        pen = pen_advance(pen, g_utf8_get_char(at), style.bold);
        if (letters)
            *letters++ = (Letter){pen.glyph, pen.ems * style.size};
    }
    return pen_width(pen, style.size);
}

// As much as fits with an ellipsis after it, which may be nothing at all.
static char *shorten(const char *text, TextStyle style)
{
    const char *end = NULL;
    Pen pen = {0};
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (pen_width(pen_advance(pen, ELLIPSIS, style.bold), style.size) > style.max_width)
            break;
        if (at == text || at[-1] != ' ')
            end = at;
        pen = pen_advance(pen, g_utf8_get_char(at), style.bold);
    }
    if (!end)
        return g_strdup("");
    return g_string_free(g_string_append_unichar(g_string_new_len(text, end - text), ELLIPSIS),
                         FALSE);
}

static bool is_plain(const char *text)
{
    while (g_ascii_isprint(*text))
        text++;
    return !*text;
}

char *lettering_tidy(const char *text, TextStyle style)
{
    g_autofree char *printable = is_plain(text) ? NULL : text_printable(text);
    const char *whole = printable ? printable : text;
    if (style.max_width != 0 && lettering_place(whole, style, NULL) > style.max_width)
        return shorten(whole, style);
    return g_steal_pointer(&printable);
}

float font_width(const char *text, TextStyle style)
{
    g_autofree char *tidy = lettering_tidy(text, style);
    return lettering_place(tidy ? tidy : text, style, NULL);
}
