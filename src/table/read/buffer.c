#include "table/read/texts.h"

#include "util/memory.h"

bool buffer_grow(Buffer *buffer, size_t more)
{
    size_t capacity = MAX(2 * buffer->size, buffer->size + more + 1);
    char *larger = buffer->fault ? NULL : memory_new(char, capacity, &buffer->fault);
    if (!larger)
        return false;
    if (buffer->bytes)
        memcpy(larger, buffer->bytes, buffer->size);
    memory_free(buffer->bytes);
    buffer->bytes = larger;
    buffer->capacity = capacity;
    return true;
}

void buffer_add_quoted(Buffer *buffer, Span text)
{
    buffer_put(buffer, '"');
    for (const char *at = text.start; at < text.end; at++) {
        if (*at == '"')
            buffer_put(buffer, '"');
        buffer_put(buffer, *at);
    }
    buffer_put(buffer, '"');
}

void buffer_add_cell(Buffer *buffer, Span text)
{
    bool plain = !may_open_comment(text);
    for (const char *at = text.start; plain && at < text.end; at++)
        plain = *at != ',' && *at != '"' && !is_line_end(*at);
    if (plain)
        buffer_add(buffer, text);
    else
        buffer_add_quoted(buffer, text);
}

GBytes *buffer_finish(Buffer *buffer, GError **error)
{
    buffer_reserve(buffer, 0);
    if (!buffer_is_whole(buffer, error))
        return NULL;
    GBytes *bytes =
        g_bytes_new_with_free_func(buffer->bytes, buffer->size, memory_free, buffer->bytes);
    *buffer = (Buffer){0};
    return bytes;
}

void buffer_clear(Buffer *buffer)
{
    memory_free(buffer->bytes);
    g_clear_error(&buffer->fault);
    *buffer = (Buffer){0};
}
