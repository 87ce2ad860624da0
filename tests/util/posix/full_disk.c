#include "../scratch.h"

#include <signal.h>
#include <sys/resource.h>

void full_disk_test_add(const char *path, GTestFunc test)
{
    scratch_test_add(path, test);
}

void limit_file_size(size_t bytes)
{
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes > 0 ? bytes : limit.rlim_max;
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &limit), ==, 0);
}
