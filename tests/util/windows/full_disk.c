#include "../scratch.h"

static void skip(void)
{
    g_test_skip("Windows has no limit on a file's size");
}

void full_disk_test_add(const char *path, GTestFunc test G_GNUC_UNUSED)
{
    g_test_add_func(path, skip);
}

void limit_file_size(size_t bytes G_GNUC_UNUSED)
{
    g_assert_not_reached();
}
