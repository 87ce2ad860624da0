// Blocks whose size the input decides. Small ones come from g_new, whose failure is fatal.
#pragma once

#include "util/error.h"
#include "util/matrix.h"

enum { CACHE_LINE = 64 };

// Whether so many more bytes can be had: the machine, the control group and the limits on address
// space and data must all have them left. Ask before a library allocates them, but not each frame.
bool memory_suffices(double bytes, GError **error);

// Uninitialised, aligned to a cache line, and followed by a spare one so that a vector load may
// overhang the end. NULL, with a message that gives the size, when it cannot be had.
void *memory_alloc(size_t count, size_t size, GError **error);
void memory_free(void *block);

#define memory_new(type, count, error) ((type *)memory_alloc(count, sizeof(type), error))

// Its `values` are such a block, or NULL.
static inline Matrix matrix_alloc(size_t rows, size_t columns, GError **error)
{
    return (Matrix){memory_alloc(rows, columns * sizeof(double), error), rows, columns};
}

static inline void memory_cleanup(void *variable)
{
    memory_free(*(void **)variable);
}

// Like g_autofree, for these blocks and matrices.
#define memory_autofree __attribute__((cleanup(memory_cleanup)))
