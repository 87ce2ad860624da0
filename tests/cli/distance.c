// The quick writer of distances agrees with printf.
#include "cli/csv.h"

#include <math.h>

static void assert_as_printf(double distance)
{
    char text[DISTANCE_BYTES];
    *csv_put_distance(text, distance) = '\0';
    char expected[DISTANCE_BYTES];
    g_assert_cmpstr(text, ==, g_ascii_formatd(expected, sizeof expected, "%.10g", distance));
}

static void test_edges(void)
{
    assert_as_printf(0);
    assert_as_printf(G_MAXDOUBLE);
    assert_as_printf(G_MINDOUBLE);
    for (int exponent = -12; exponent <= 12; exponent++) {
        double power = pow(10, exponent);
        assert_as_printf(nextafter(power, 0));
        assert_as_printf(power);
        assert_as_printf(power * 1.5);
        assert_as_printf(power * 0.9999999999);
    }
}

static void test_random_magnitudes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 100000; i++)
        assert_as_printf(pow(10, g_rand_double_range(random, -6, 10)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/distance/edges-match-printf", test_edges);
    g_test_add_func("/distance/random-magnitudes-match-printf", test_random_magnitudes);
    return g_test_run();
}
