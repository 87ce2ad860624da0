#include "draw/font.h"

#include "util/text.h"

#include <string.h>

// Moves `*text` past as many glyphs as fit in `room`, and returns their width.
static float pass(const char **text, TextStyle style, float room)
{
    const Glyph *last = NULL;
    float pen = 0; // in ems
    float width = 0;
    for (const char *next = *text; *next; *text = next) {
        const Glyph *glyph = typeface_take(&next, style.bold, false);
        pen += last ? typeface_step(last, glyph) : 0;
        if ((pen + glyph->advance) * style.size > room)
            break;
        width = (pen + glyph->advance) * style.size;
        last = glyph;
    }
    return width;
}

static float text_width(const char *text, TextStyle style)
{
    return pass(&text, style, INFINITY);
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
    const Glyph *glyph = NULL;
    float pen = 0;                      // in ems
    Letter *first = NULL, *last = NULL; // of the run of such words in hand
    for (*count = 0; *text;) {
        bool is_neutral = !g_unichar_isalnum(g_utf8_get_char(text));
        const Glyph *before = glyph;
        glyph = typeface_take(&text, style.bold, true);
        pen += before ? typeface_step(before, glyph) : 0;
        Letter *letter = &letters[(*count)++];
        *letter = (Letter){glyph, pen * style.size};
        if (glyph->is_right_to_left) {
            first = first ? first : letter;
            last = letter;
        }
        if (first && (!*text || (letter != last && !is_neutral))) {
            mirror(first, last, style.size);
            first = NULL;
        }
    }
    return glyph ? (pen + glyph->advance) * style.size : 0;
}

// As much as fits around an ellipsis, which may be nothing at all. An end that is kept has up to a
// third of the room.
static char *shorten(const char *text, TextStyle style, float width)
{
    const char *tail = text;
    pass(&tail, style, style.keeps_end ? width - style.max_width / 3 : INFINITY);
    if (*tail)
        typeface_take(&tail, style.bold, false);
    g_autofree char *ending = g_strconcat("…", tail + strspn(tail, " "), NULL);
    float room = style.max_width - text_width(ending, style);
    const char *end = text;
    pass(&end, style, room);
    g_autofree char *head = g_strchomp(g_strndup(text, (size_t)(end - text)));
    return room < 0 ? g_strdup("") : g_strconcat(head, ending, NULL);
}

char *lettering_tidy(const char *text, TextStyle style)
{
    g_autofree char *whole = text_printable(text);
    float width = style.max_width != 0 ? text_width(whole, style) : 0;
    return width > style.max_width ? shorten(whole, style, width) : g_steal_pointer(&whole);
}

float font_width(const char *text, TextStyle style)
{
    g_autofree char *tidy = lettering_tidy(text, style);
    return text_width(tidy, style);
}

GStrv paragraph_lines(const char *text, TextStyle style, float width, int most)
{
    g_autofree char *printable = text_printable(text);
    for (char *line = printable;; *line++ = '\n') {
        const char *end = line;
        pass(&end, style, width);
        char *space = g_strrstr_len(line, end - line + 1, " ");
        line = space ? space : strchr(line, ' ');
        if (!*end || !line)
            return g_strsplit(printable, "\n", MAX(most, 1));
    }
}
