// Linux says how much is left in /proc and /sys. Where those are missing, nothing is known to be
// in use, and only the limits themselves count.
#include "util/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { KIBIBYTE = 1 << 10, HUGE_PAGE = 2 << 20 };

// The number after the first `key` in a file, or else `otherwise`.
static double read_number(const char *folder, const char *name, const char *key, double otherwise)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    const char *number = found ? g_strchug(found + strlen(key)) : "";
    return g_ascii_isdigit(*number) ? g_ascii_strtod(number, NULL) : otherwise;
}

static double left_in_machine(void)
{
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return KIBIBYTE * (read_number("/proc", "meminfo", "MemAvailable:", installed / KIBIBYTE) +
                       read_number("/proc", "meminfo", "SwapFree:", 0));
}

static double left_under_limit(int resource, const char *usage_key)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return INFINITY;
    return (double)limit.rlim_cur - KIBIBYTE * read_number("/proc/self", "status", usage_key, 0);
}

// Files' pages are given up on demand.
static double left_in_group(const char *folder)
{
    return read_number(folder, "memory.max", "", INFINITY) -
           read_number(folder, "memory.current", "", 0) +
           read_number(folder, "memory.stat", "\nactive_file ", 0) +
           read_number(folder, "memory.stat", "\ninactive_file ", 0);
}

// The least that is left in our control group and those above it.
static double left_in_groups(void)
{
    static const char mount[] = "/sys/fs/cgroup";
    g_autofree char *memberships = NULL;
    g_file_get_contents("/proc/self/cgroup", &memberships, NULL, NULL);
    const char *group = memberships ? strstr(memberships, "::") : NULL;
    if (!group)
        return INFINITY;
    group += strlen("::");
    g_autofree char *folder = g_strdup_printf("%s%.*s/", mount, (int)strcspn(group, "\n"), group);
    double left = INFINITY;
    for (char *slash; (slash = strrchr(folder + strlen(mount), '/'));) {
        *slash = '\0';
        left = fmin(left, left_in_group(folder));
    }
    return left;
}

size_t system_memory_available(void)
{
    double left = fmin(left_in_machine(), fmin(left_under_limit(RLIMIT_AS, "VmSize:"),
                                               left_under_limit(RLIMIT_DATA, "VmData:")));
    return (size_t)fmax(fmin(left, left_in_groups()), 0);
}

void *system_allocate(size_t bytes, size_t alignment)
{
    void *block = NULL;
    if (posix_memalign(&block, bytes >= HUGE_PAGE ? HUGE_PAGE : alignment, bytes) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    // Faulting small pages in costs more than most passes over them.
    if (bytes >= HUGE_PAGE)
        madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return block;
}

void system_release(void *block)
{
    free(block);
}
