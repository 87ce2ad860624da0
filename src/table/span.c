#include "table/span.h"

#include "util/text.h"

enum { EXCERPT_CHARACTERS = 40, LONGEST_CHARACTER = 4 };

Span span_trim(Span span)
{
    while (span.start < span.end && is_blank(*span.start))
        span.start++;
    while (span.start < span.end && is_blank(span.end[-1]))
        span.end--;
    return span;
}

bool span_starts_with(Span span, const char *prefix)
{
    for (; *prefix; prefix++, span.start++)
        if (span.start == span.end ||
            (*span.start != *prefix && g_ascii_tolower(*span.start) != g_ascii_tolower(*prefix)))
            return false;
    return true;
}

bool span_is_one_of(Span span, const char *const *words)
{
    for (; *words; words++)
        if (strlen(*words) == span_length(span) && span_starts_with(span, *words))
            return true;
    return false;
}

bool span_take(Span *span, const char *prefix)
{
    if (!span_starts_with(*span, prefix))
        return false;
    span->start += strlen(prefix);
    return true;
}

bool span_take_last(Span *span, const char *suffix)
{
    size_t length = strlen(suffix);
    if (span_length(*span) < length ||
        !span_starts_with((Span){span->end - length, span->end}, suffix))
        return false;
    span->end -= length;
    return true;
}

bool span_take_index(Span *span, size_t most, size_t *index)
{
    const char *start = span->start;
    for (*index = 0; span->start < span->end && g_ascii_isdigit(*span->start); span->start++)
        *index = MIN(*index * 10 + (size_t)(*span->start - '0'), most);
    return span->start > start;
}

Span span_take_line(Span *span)
{
    Span line = {span->start, span->start};
    while (line.end < span->end && !is_line_end(*line.end))
        line.end++;
    span->start = line.end;
    span_take(span, "\r");
    span_take(span, "\n");
    return span_trim(line);
}

Span span_take_word(Span *span)
{
    *span = span_trim(*span);
    Span word = {span->start, span->start};
    while (word.end < span->end && !is_blank(*word.end))
        word.end++;
    span->start = word.end;
    return word;
}

size_t span_line_number(Span text, const char *at)
{
    size_t line = 1;
    for (const char *byte = text.start; byte < at; byte++)
        line += *byte == '\n' || (*byte == '\r' && (byte + 1 == text.end || byte[1] != '\n'));
    return line;
}

char *span_copy(Span span)
{
    return g_utf8_make_valid(span.start, (gssize)span_length(span));
}

Excerpt span_excerpt(Span span)
{
    size_t enough = (size_t)(EXCERPT_CHARACTERS + 1) * LONGEST_CHARACTER;
    span.end = span.start + MIN(span_length(span), enough);
    g_autofree char *valid = span_copy(span);
    g_autofree char *text = text_printable(valid);
    bool cut = g_utf8_strlen(text, -1) > EXCERPT_CHARACTERS;
    if (cut)
        *g_utf8_offset_to_pointer(text, EXCERPT_CHARACTERS) = '\0';
    Excerpt excerpt;
    g_snprintf(excerpt.text, sizeof excerpt.text, "\"%s%s\"", text, cut ? "..." : "");
    return excerpt;
}

const char *span_find(Span span, const char *part)
{
    size_t length = strlen(part);
    for (const char *at; (at = memchr(span.start, *part, span_length(span))); span.start = at + 1)
        if ((size_t)(span.end - at) >= length && memcmp(at, part, length) == 0)
            return at;
    return NULL;
}
