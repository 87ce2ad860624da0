#include "util/system.h"
#include "util/windows/win32.h"

#include <malloc.h>

// Windows grants only what it can commit, to memory or to the page file.
size_t system_memory_available(void)
{
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return MIN(status.ullAvailPageFile, status.ullAvailVirtual);
}

void *system_allocate(size_t bytes, size_t alignment)
{
    return _aligned_malloc(bytes, alignment);
}

void system_release(void *block)
{
    _aligned_free(block);
}
