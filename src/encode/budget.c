#include "encode/container.h"

#include "render/cpu.h"
#include "util/memory.h"

enum {
    SMALL_BLOCKS = 12 << 20,    // glyphs, draw lists and an encoder's tables
    THREAD_OVERHEAD = 72 << 20, // the addresses that the C library takes for a stack and a heap
    AMPLE_BYTES = 1500 << 20,   // no further thread is worth more memory than this in all
};

size_t budget_threads(FilmFormat format, int bytes_per_pixel, size_t wanted, GError **error)
{
    size_t each = cpu_render_bytes(format.width, format.height) + SMALL_BLOCKS +
                  (size_t)format.width * format.height * bytes_per_pixel;
    g_autoptr(GError) lack = NULL;
    if (!memory_suffices((double)each, &lack)) {
        g_set_error(error, KREEL_ERROR, ERROR_FAILED, "%s; try a --size smaller than %dx%d",
                    lack->message, format.width, format.height);
        return 0;
    }
    size_t room = MIN(memory_available(), AMPLE_BYTES);
    return CLAMP((room + THREAD_OVERHEAD) / (each + THREAD_OVERHEAD), 1, wanted);
}
