// Blocks whose size the input decides. Small ones come from g_new, which aborts on failure.
#pragma once

#include "util/error.h"

enum { CACHE_LINE = 64 };

// Uninitialised, aligned to a cache line, and followed by a spare one so that a vector load may
// overhang the end. NULL, with a message that gives the size, when the machine cannot hold it.
void *memory_alloc(size_t count, size_t size, GError **error);
void memory_free(void *block);

#define memory_new(type, count, error) ((type *)memory_alloc(count, sizeof(type), error))

static inline void memory_cleanup(void *variable)
{
    memory_free(*(void **)variable);
}

// Like g_autofree, for these blocks.
#define memory_autofree __attribute__((cleanup(memory_cleanup)))
