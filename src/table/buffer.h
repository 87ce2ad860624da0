// Bytes that grow to a size that the input decides.
#pragma once

#include "table/span.h"
#include "util/error.h"

// Starts as zeros. Once memory runs out it ignores what is added, and buffer_finish says so.
typedef struct {
    char *bytes;
    size_t size;
    size_t capacity;
    GError *fault;
} Buffer;

bool buffer_grow(Buffer *buffer, size_t more);

// Whether `more` bytes can be written past the end.
static inline bool buffer_reserve(Buffer *buffer, size_t more)
{
    return more < buffer->capacity - buffer->size || buffer_grow(buffer, more);
}

static inline void buffer_add(Buffer *buffer, Span text)
{
    if (text.start && text.start < text.end && buffer_reserve(buffer, span_length(text))) {
        memcpy(buffer->bytes + buffer->size, text.start, span_length(text));
        buffer->size += span_length(text);
    }
}

static inline void buffer_put(Buffer *buffer, char character)
{
    if (buffer_reserve(buffer, 1))
        buffer->bytes[buffer->size++] = character;
}

// As a cell of CSV, in quotes if it needs them.
void buffer_add_cell(Buffer *buffer, Span text);
void buffer_add_quoted(Buffer *buffer, Span text);

// Hands the bytes over, and leaves zeros.
GBytes *buffer_finish(Buffer *buffer, GError **error);
void buffer_clear(Buffer *buffer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Buffer, buffer_clear)
