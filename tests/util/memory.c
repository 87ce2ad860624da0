#include "util/memory.h"

#include <stdint.h>

static void test_blocks_are_aligned_and_may_be_overhung(void)
{
    for (size_t count = 0; count < 10000000; count = count * 31 + 1) {
        memory_autofree char *block = memory_new(char, count, NULL);
        g_assert_cmpuint((uintptr_t)block % 64, ==, 0);
        block[count + 63] = 1; // for AddressSanitizer to judge
    }
}

static void test_impossible_sizes_are_refused(void)
{
    // The second wraps round to 8 bytes.
    const size_t counts[] = {SIZE_MAX / 16, SIZE_MAX / 8 + 2};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(memory_alloc(counts[i], 8, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_FAILED);
        g_assert_nonnull(strstr(error->message, "not enough memory"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/memory/blocks-are-aligned-and-may-be-overhung",
                    test_blocks_are_aligned_and_may_be_overhung);
    g_test_add_func("/memory/impossible-sizes-are-refused", test_impossible_sizes_are_refused);
    return g_test_run();
}
