// Text that is built while a file is read.
#pragma once

#include "table/table.h"
#include "table/text/record.h"

// One piece of text for each row, kept in blocks so that threads can fill them apart.
typedef struct {
    size_t first_row;
    size_t rows;
    uint32_t *starts; // of each row's text, and then of the next to come
    GString *bytes;   // each text ends in a NUL, and need not be valid UTF-8
} TextBlock;

// An array that owns its blocks.
Texts *texts_new(void);
void texts_add_block(Texts *texts, size_t most_rows);

// Adds a row: the cells in the given columns, with spaces between. Very long cells are cut.
void text_block_add(TextBlock *block, const Cell *cells, const size_t *columns, size_t count);

static inline Span text_block_row(const TextBlock *block, size_t row)
{
    const char *bytes = block->bytes->str;
    return (Span){bytes + block->starts[row], bytes + block->starts[row + 1] - 1};
}

// A Texts is filled with one of these two, not both. The first leaves `block` as zeros.
void texts_take_block(Texts *texts, TextBlock *block);
void texts_add(Texts *texts, Span text);

size_t texts_count(const Texts *texts);
Span texts_row(const Texts *texts, size_t row);

// Bytes that grow to a size that the input decides. Starts as zeros. Once memory runs out it
// ignores what is added, and buffer_finish says so.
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

static inline bool buffer_is_whole(const Buffer *buffer, GError **error)
{
    return !buffer->fault || fail(error, "%s", buffer->fault->message);
}

// Hands the bytes over, and leaves zeros.
GBytes *buffer_finish(Buffer *buffer, GError **error);
void buffer_clear(Buffer *buffer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Buffer, buffer_clear)
