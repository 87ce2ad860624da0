#include "baseline.h"

#include <glib.h>
#include <omp.h>

// The instruction set is picked once in a process, so the baseline needs one of its own.
void assert_same_on_the_baseline(char *(*digest)(void))
{
    omp_set_num_threads(g_test_subprocess() ? 1 : 3);
    g_autofree char *found = digest();
    if (g_test_subprocess()) {
        g_assert_cmpstr(found, ==, g_getenv("EXPECTED_DIGEST"));
        return;
    }
    g_setenv("EXPECTED_DIGEST", found, TRUE);
    g_setenv("KREEL_SIMD", "baseline", TRUE);
    g_test_trap_subprocess(NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
    g_test_trap_assert_passed();
}
