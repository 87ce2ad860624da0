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

// The end that a cut keeps: up to a third of the room.
static const char *kept_end(const char *text, TextStyle style)
{
    const char *end = text + strlen(text);
    while (style.keeps_end && end > text &&
           lettering_place(g_utf8_prev_char(end), style, NULL) <= style.max_width / 3)
        end = g_utf8_prev_char(end);
    return end + strspn(end, " ");
}

// As much as fits around an ellipsis, which may be nothing at all.
static char *shorten(const char *text, TextStyle style)
{
    const char *tail = kept_end(text, style);
    const char *end = NULL;
    Pen pen = {0};
    for (const char *at = text; at < tail; at = g_utf8_next_char(at)) {
        Pen finished = pen_advance(pen, ELLIPSIS, style.bold);
        for (const char *rest = tail; *rest; rest = g_utf8_next_char(rest))
            finished = pen_advance(finished, g_utf8_get_char(rest), style.bold);
        if (pen_width(finished, style.size) > style.max_width)
            break;
        if (at == text || at[-1] != ' ')
            end = at;
        pen = pen_advance(pen, g_utf8_get_char(at), style.bold);
    }
    if (!end)
        return g_strdup("");
    GString *head = g_string_append_unichar(g_string_new_len(text, end - text), ELLIPSIS);
    return g_string_free(g_string_append(head, tail), FALSE);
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
