// Text for people to read. Nothing here depends on the locale.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Short text returned by value: text_count(1500).text lasts until the end of the statement.
typedef struct {
    char text[48];
} ShortText;

// As printf, and cut to fit.
ShortText text_short(const char *format, ...) G_GNUC_PRINTF(1, 2);

// 1,234,567
ShortText text_count(size_t count);

// About `digits` significant digits, with an exponent only for very large or small values.
ShortText text_number(double value, int digits);

// 36 MB or 1.25 GB: three significant digits, in powers of 1,000.
ShortText text_bytes(double bytes);

// With exactly this many decimals.
ShortText text_fixed(double value, int decimals);

// A share of 1 as a whole percentage, with its sign.
ShortText text_percent(double share);

// With just enough digits to read back as the same value.
ShortText text_exact(double value);
ShortText text_exact_float(float value);

// The ending that `count` of a regular noun takes.
static inline const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

// "a, b and c" if `last_joint` is " and ", for g_free.
char *text_list(const char *const *words, size_t count, const char *last_joint);

// "1 row" or "1,500 rows", of a regular noun.
static inline ShortText text_counted(size_t count, const char *noun)
{
    return text_short("%s %s%s", text_count(count).text, noun, text_plural(count));
}

// Whether a character acts on a terminal or on the text around it: the C0 and C1 controls, and
// the bidirectional overrides and isolates.
bool text_is_control(gunichar character);

// A copy that is safe on a terminal or in a picture: valid UTF-8, with a space for each control.
char *text_printable(const char *text);

// Printable copies of names that are shown together, in order, each of at most `longest`
// characters. An ellipsis takes the place of what a long name shares with the others, so that they
// can still be told apart. Free them with g_strfreev.
char **text_shorten(const char *const *names, size_t count, size_t longest);

// The one of `count` candidates that `typed` is most likely a typo for, or NULL.
const char *text_nearest(const char *typed, const char *const *candidates, size_t count);
