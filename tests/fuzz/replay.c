// Stands in for libFuzzer, so that any compiler builds a target and runs it on its seeds.
#include "fuzz.h"

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 2);
    g_autoptr(GDir) seeds = g_dir_open(argv[1], 0, NULL);
    g_assert_nonnull(seeds);
    for (const char *name; (name = g_dir_read_name(seeds));) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *seed = NULL;
        size_t size = 0;
        g_assert_true(g_file_get_contents(path, &seed, &size, NULL));
        // Each shorter length is a file that was cut off there.
        for (size_t length = 0; length <= size; length++)
            LLVMFuzzerTestOneInput((const uint8_t *)seed, length);
    }
    return 0;
}
