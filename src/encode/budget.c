#include "encode/budget.h"

#include "render/cpu.h"
#include "util/memory.h"

enum {
    SMALL_BLOCKS = 12 << 20,    // glyphs, draw lists and an encoder's tables
    THREAD_OVERHEAD = 72 << 20, // the addresses that the C library takes for a stack and a heap
    AMPLE_BYTES = 1 << 30,      // no further thread is worth more memory than this in all
};

static bool can_have(size_t bytes, GError **error)
{
    memory_autofree void *block = memory_alloc(bytes, 1, error);
    return block != NULL;
}

size_t budget_threads(FilmFormat format, int bytes_per_pixel, size_t wanted, GError **error)
{
    size_t each = cpu_render_bytes(format.width, format.height) + SMALL_BLOCKS +
                  (size_t)format.width * format.height * bytes_per_pixel;
    for (size_t threads = MIN(wanted, AMPLE_BYTES / each); threads > 1; threads--)
        if (can_have(threads * each + (threads - 1) * THREAD_OVERHEAD, NULL))
            return threads;
    g_autoptr(GError) lack = NULL;
    if (can_have(each, &lack))
        return 1;
    g_set_error(error, KREEL_ERROR, ERROR_FAILED, "%s; try a --size smaller than %dx%d",
                lack->message, format.width, format.height);
    return 0;
}
