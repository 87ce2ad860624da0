#include "util/memory.h"

#include "util/system.h"
#include "util/text.h"

// Asking the system what is left takes about as long as filling a megabyte.
enum { WORTH_ASKING = 16 << 20 };

bool memory_suffices(double bytes, GError **error)
{
    double available = (double)system_memory_available();
    return bytes < available ||
           fail(error, "not enough memory: this needs another %s, and only %s can be had",
                text_bytes(bytes).text, text_bytes(available).text);
}

void *memory_alloc(size_t count, size_t size, GError **error)
{
    // An overcommitting kernel would grant more than there is, and kill us on first use.
    double wanted = (double)count * (double)size + CACHE_LINE;
    if (wanted >= WORTH_ASKING && !memory_suffices(wanted, error))
        return NULL;
    void *block = system_allocate(count * size + CACHE_LINE, CACHE_LINE);
    if (!block)
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "not enough memory: this needs another %s, which the system refused",
                    text_bytes(wanted).text);
    return block;
}

void memory_free(void *block)
{
    system_release(block);
}
