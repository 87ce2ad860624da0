#include "util/memory.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20 };

static void *allocate(size_t bytes)
{
    size_t alignment = bytes >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    void *block = NULL;
    if (posix_memalign(&block, alignment, bytes) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    // Faulting small pages in costs more than most passes over them.
    if (alignment == HUGE_PAGE)
        madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return block;
}

void *memory_alloc(size_t count, size_t size, GError **error)
{
    // An overcommitting kernel would grant more than there is, and kill us on first use.
    double wanted = (double)count * (double)size;
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    void *block = wanted < installed ? allocate(count * size + CACHE_LINE) : NULL;
    if (!block)
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "not enough memory: this needs %.1f GB at once, and the machine has %.1f GB",
                    wanted / 1e9, installed / 1e9);
    return block;
}

void memory_free(void *block)
{
    free(block);
}
