#include "util/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

ShortText text_short(const char *format, ...)
{
    ShortText result;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

ShortText text_count(size_t count)
{
    char digits[24];
    int length = g_snprintf(digits, sizeof digits, "%zu", count);
    ShortText result = {{0}};
    char *out = result.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return result;
}

static ShortText formatted(double value, int precision, char conversion)
{
    ShortText format = text_short("%%.%d%c", precision, conversion);
    ShortText result;
    g_ascii_formatd(result.text, sizeof result.text, format.text, value == 0 ? 0 : value);
    return result;
}

ShortText text_number(double value, int digits)
{
    bool whole = fabs(value) >= pow(10, digits - 1) && fabs(value) < 1e9;
    return whole ? text_fixed(value, 0) : formatted(value, digits, 'g');
}

ShortText text_bytes(double bytes)
{
    static const char *const units[] = {" bytes", " kB", " MB", " GB", " TB"};
    size_t unit = 0;
    for (; round(bytes) >= 1000 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1000;
    return text_short("%s%s", text_number(bytes, 3).text, units[unit]);
}

ShortText text_fixed(double value, int decimals)
{
    return formatted(value, decimals, 'f');
}

ShortText text_percent(double share)
{
    return text_short("%s%%", text_fixed(100 * share, 0).text);
}

static ShortText exact(double value, bool single)
{
    for (int digits = single ? FLT_DIG : DBL_DIG;; digits++) {
        ShortText result = formatted(value, digits, 'g');
        double back = g_ascii_strtod(result.text, NULL);
        if ((single ? (float)back : back) == value || digits == DBL_DECIMAL_DIG)
            return result;
    }
}

ShortText text_exact(double value)
{
    return exact(value, false);
}

ShortText text_exact_float(float value)
{
    return exact(value, true);
}

char *text_list(const char *const *words, size_t count, const char *last_joint)
{
    GString *list = g_string_new("");
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(list, "%s%s",
                               i == 0          ? ""
                               : i + 1 < count ? ", "
                                               : last_joint,
                               words[i]);
    return g_string_free(list, FALSE);
}

bool text_is_control(gunichar character)
{
    bool reorders_text = (character >= 0x202A && character <= 0x202E) ||
                         (character >= 0x2066 && character <= 0x2069);
    bool illegal_in_xml = character == 0xFFFE || character == 0xFFFF;
    return g_unichar_iscntrl(character) || reorders_text || illegal_in_xml;
}

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *result = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(result, text_is_control(character) ? ' ' : character);
    }
    return g_string_free(result, FALSE);
}

// Levenshtein's distance, ignoring ASCII case.
static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *text_nearest(const char *typed, const char *const *candidates, size_t count)
{
    const char *nearest = NULL;
    size_t least = strlen(typed) / 3 + 2;
    for (size_t i = 0; i < count; i++) {
        bool begins = *typed && g_ascii_strncasecmp(typed, candidates[i], strlen(typed)) == 0;
        size_t distance = begins ? 1 : edit_distance(typed, candidates[i]);
        if (distance < least) {
            least = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}
