#include "draw/font.h"

#include "util/text.h"

#include <string.h>

enum { ELLIPSIS = 0x2026 };

typedef struct {
    const Glyph *glyph; // the last one passed
    float ems;          // where it begins
} Pen;

static Pen pen_advance(Pen pen, const Glyph *glyph)
{
    return (Pen){glyph, pen.glyph ? pen.ems + typeface_step(pen.glyph, glyph) : 0};
}

static Pen pen_pass(Pen pen, const char *text, bool bold)
{
    while (*text)
        pen = pen_advance(pen, typeface_take(&text, bold, false));
    return pen;
}

static float pen_width(Pen pen, float size)
{
    return pen.glyph ? (pen.ems + pen.glyph->advance) * size : 0;
}

static float text_width(const char *text, TextStyle style)
{
    return pen_width(pen_pass((Pen){0}, text, style.bold), style.size);
}

// Turns round the order of some letters, within the room that they take.
static void mirror(Letter *first, const Letter *last, float size)
{
    float ends = first->pen + last->pen + last->glyph->advance * size;
    for (Letter *letter = first; letter <= last; letter++)
        letter->pen = ends - letter->pen - letter->glyph->advance * size;
}

// Words of a right-to-left script run leftwards, across the spaces and punctuation between them.
float lettering_place(const char *text, TextStyle style, Letter *letters, size_t *count)
{
    Pen pen = {0};
    Letter *first = NULL, *last = NULL; // of the run of such words in hand
    for (*count = 0; *text;) {
        bool is_neutral = !g_unichar_isalnum(g_utf8_get_char(text));
        pen = pen_advance(pen, typeface_take(&text, style.bold, true));
        Letter *letter = &letters[(*count)++];
        *letter = (Letter){pen.glyph, pen.ems * style.size};
        if (pen.glyph->is_right_to_left) {
            first = first ? first : letter;
            last = letter;
        }
        if (first && (!*text || (letter != last && !is_neutral))) {
            mirror(first, last, style.size);
            first = NULL;
        }
    }
    return pen_width(pen, style.size);
}

// The end that a cut keeps: up to a third of the room.
static const char *kept_end(const char *text, TextStyle style)
{
    const char *end = text + strlen(text);
    while (style.keeps_end && end > text &&
           text_width(typeface_previous(text, end), style) <= style.max_width / 3)
        end = typeface_previous(text, end);
    return end + strspn(end, " ");
}

// As much as fits around an ellipsis, which may be nothing at all.
static char *shorten(const char *text, TextStyle style)
{
    const char *tail = kept_end(text, style);
    const char *end = NULL;
    Pen pen = {0};
    for (const char *at = text; at < tail;) {
        Pen cut = pen_advance(pen, typeface_glyph(ELLIPSIS, style.bold));
        Pen finished = pen_pass(cut, tail, style.bold);
        if (pen_width(finished, style.size) > style.max_width)
            break;
        if (at == text || at[-1] != ' ')
            end = at;
        pen = pen_advance(pen, typeface_take(&at, style.bold, false));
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
    if (style.max_width != 0 && text_width(whole, style) > style.max_width)
        return shorten(whole, style);
    return g_steal_pointer(&printable);
}

float font_width(const char *text, TextStyle style)
{
    g_autofree char *tidy = lettering_tidy(text, style);
    return text_width(tidy ? tidy : text, style);
}
