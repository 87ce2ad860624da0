// Dividing work into blocks, and among threads.
#pragma once

#include <glib.h>
#include <stdbool.h>

static inline size_t blocks_needed(size_t count, size_t block_size)
{
    return (count + block_size - 1) / block_size;
}

static inline size_t round_up_to_blocks(size_t count, size_t block_size)
{
    return blocks_needed(count, block_size) * block_size;
}

// The greatest power of two up to `most`, and at least 1. The usual numbers of threads share so
// many parts evenly.
static inline size_t even_parts(size_t most)
{
    return (size_t)1 << (g_bit_storage(MAX(most, 1)) - 1);
}

// Whether one plain pass over so many values is worth starting threads for.
static inline bool pass_wants_threads(size_t values)
{
    return values >= 1 << 17;
}
