// Working memory that the picture's size decides, kept from frame to frame.
#pragma once

#include "util/memory.h"

// With some to spare, since a window that is being enlarged will soon ask again.
static inline size_t scratch_room(size_t count)
{
    return count + count / 4;
}

// `block` if it holds `count` elements, or else a new, uninitialised one in its place. Free it with
// memory_free.
static inline void *scratch_reserve(void *block, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity)
        return block;
    memory_free(block);
    *capacity = scratch_room(count);
    GError *error = NULL;
    block = memory_alloc(*capacity, size, &error);
    if (!block)
        g_error("%s", error->message);
    return block;
}
