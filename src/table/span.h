// A stretch of a file's text, not ended by a NUL.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *start;
    const char *end;
} Span;

static inline Span span_of(const char *text)
{
    return (Span){text, text + strlen(text)};
}

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.start);
}

static inline bool span_equal(Span a, Span b)
{
    return span_length(a) == span_length(b) && memcmp(a.start, b.start, span_length(a)) == 0;
}

static inline bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

static inline bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

// Without blanks at either end.
Span span_trim(Span span);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// These ignore ASCII case. `words` ends with NULL.
bool span_starts_with(Span span, const char *prefix);
bool span_is_one_of(Span span, const char *const *words);

// Removes a prefix or a suffix, if it is there.
bool span_take(Span *span, const char *prefix);
bool span_take_last(Span *span, const char *suffix);

// Removes the digits of a number, which is cut down to `most`. False without any.
bool span_take_index(Span *span, size_t most, size_t *index);

// Removes the first line with its LF, CR LF or CR, and gives it trimmed.
Span span_take_line(Span *span);

// Removes the first run of anything but blanks, and gives it.
Span span_take_word(Span *span);

// The line of `text` that holds `at`, from 1. Costs a pass up to there.
size_t span_line_number(Span text, const char *at);

// A copy in valid UTF-8.
char *span_copy(Span span);

// The beginning, printable and in quotes, for a message.
typedef struct {
    char text[176];
} Excerpt;

Excerpt span_excerpt(Span span);

static inline Excerpt excerpt_of(const char *text)
{
    return span_excerpt(span_of(text));
}

static inline Span span_of_bytes(GBytes *bytes)
{
    size_t size;
    const char *start = g_bytes_get_data(bytes, &size);
    return start ? (Span){start, start + size} : span_of("");
}

// The first `part` in the span, or NULL. Case matters.
const char *span_find(Span span, const char *part);

static inline bool span_has_line_end(Span span)
{
    return memchr(span.start, '\n', span_length(span)) ||
           memchr(span.start, '\r', span_length(span));
}
