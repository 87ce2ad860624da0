// Linux says how much is left in /proc and /sys. Where those are missing, nothing is known to be
// in use, and only the limits themselves count.
#include "util/system.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { KIBIBYTE = 1 << 10, HUGE_PAGE = 2 << 20, LONGEST_LINE = 4096 };

// What each version of control groups calls things.
typedef struct {
    const char *controller; // as /proc/self/cgroup has it
    const char *mount, *limit, *usage;
    const char *cached[2]; // keys in memory.stat: files' pages, which are given up on demand
} Cgroup;

static const Cgroup cgroups[] = {
    {
        .controller = "::",
        .mount = "/sys/fs/cgroup",
        .limit = "memory.max",
        .usage = "memory.current",
        .cached = {"active_file ", "inactive_file "},
    },
    {
        .controller = ":memory:",
        .mount = "/sys/fs/cgroup/memory",
        .limit = "memory.limit_in_bytes",
        .usage = "memory.usage_in_bytes",
        .cached = {"total_active_file ", "total_inactive_file "},
    },
};

// The number after `key` on the first line that starts with it, or else `otherwise`.
static double read_number(const char *folder, const char *name, const char *key, double otherwise)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    FILE *file = fopen(path, "re");
    if (!file)
        return otherwise;
    char line[LONGEST_LINE];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = g_str_has_prefix(line, key);
    fclose(file);
    const char *number = found ? g_strchug(line + strlen(key)) : "";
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

static double left_in_group(const Cgroup *cgroup, const char *folder)
{
    double limit = read_number(folder, cgroup->limit, "", INFINITY);
    if (limit >= (double)(SIZE_MAX / 4)) // the first version's way to say that there is none
        return INFINITY;
    return limit - read_number(folder, cgroup->usage, "", 0) +
           read_number(folder, "memory.stat", cgroup->cached[0], 0) +
           read_number(folder, "memory.stat", cgroup->cached[1], 0);
}

// The least that is left in our group and those above it.
static double left_in_groups(const Cgroup *cgroup, const char *memberships)
{
    const char *group = strstr(memberships, cgroup->controller);
    if (!group)
        return INFINITY;
    group += strlen(cgroup->controller);
    g_autofree char *folder =
        g_strdup_printf("%s%.*s/", cgroup->mount, (int)strcspn(group, "\n"), group);
    double left = INFINITY;
    for (char *slash; (slash = strrchr(folder + strlen(cgroup->mount), '/'));) {
        *slash = '\0';
        left = fmin(left, left_in_group(cgroup, folder));
    }
    return left;
}

size_t system_memory_available(void)
{
    double left = fmin(left_in_machine(), fmin(left_under_limit(RLIMIT_AS, "VmSize:"),
                                               left_under_limit(RLIMIT_DATA, "VmData:")));
    g_autofree char *memberships = NULL;
    if (g_file_get_contents("/proc/self/cgroup", &memberships, NULL, NULL))
        for (size_t i = 0; i < G_N_ELEMENTS(cgroups); i++)
            left = fmin(left, left_in_groups(&cgroups[i], memberships));
    return (size_t)fmax(left, 0);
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
