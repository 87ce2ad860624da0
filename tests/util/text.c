#include "util/text.h"

static void test_counts_have_thousands_separators(void)
{
    g_assert_cmpstr(text_count(0).text, ==, "0");
    g_assert_cmpstr(text_count(999).text, ==, "999");
    g_assert_cmpstr(text_count(1000).text, ==, "1,000");
    g_assert_cmpstr(text_count(4294967295).text, ==, "4,294,967,295");
}

static void test_numbers_have_an_exponent_only_at_the_extremes(void)
{
    g_assert_cmpstr(text_number(3.14159, 3).text, ==, "3.14");
    g_assert_cmpstr(text_number(-1234567.8, 3).text, ==, "-1234568");
    g_assert_cmpstr(text_number(999.9, 3).text, ==, "1000");
    g_assert_cmpstr(text_number(0.00123456, 3).text, ==, "0.00123");
    g_assert_cmpstr(text_number(1.5e12, 3).text, ==, "1.5e+12");
    g_assert_cmpstr(text_number(-0.0, 3).text, ==, "0");
}

static void test_exact_numbers_read_back(void)
{
    g_assert_cmpstr(text_exact(0.1).text, ==, "0.1");
    g_assert_cmpstr(text_exact(0.1 + 0.2).text, ==, "0.30000000000000004");
    g_assert_cmpstr(text_exact_float(0.1F).text, ==, "0.1");
    g_assert_cmpstr(text_exact_float(16777216).text, ==, "16777216");
}

static void test_printable_text_has_no_control_codes(void)
{
    g_autofree char *cleaned = text_printable("é\033[2J\n\xC2\x9B|\xFF");
    g_assert_cmpstr(cleaned, ==, "é [2J  |\uFFFD");
    g_autofree char *reordered = text_printable("a\u202Eb\u202Cc\u2067d\u2069");
    g_assert_cmpstr(reordered, ==, "a b c d ");
}

static void test_any_bytes_become_printable(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 2000; trial++) {
        char bytes[16] = "";
        for (size_t i = 0; i + 1 < sizeof bytes; i++)
            bytes[i] = (char)g_rand_int_range(random, 1, 256);
        g_autofree char *cleaned = text_printable(bytes);
        g_assert_true(g_utf8_validate(cleaned, -1, NULL));
        g_assert_false(g_regex_match_simple("\\p{Cc}", cleaned, 0, 0));
    }
}

static void test_sizes_are_never_rounded_to_nothing(void)
{
    g_assert_cmpstr(text_bytes(12).text, ==, "12 bytes");
    g_assert_cmpstr(text_bytes(36e6).text, ==, "36 MB");
    g_assert_cmpstr(text_bytes(999.7e6).text, ==, "1 GB");
    g_assert_cmpstr(text_bytes(16.04e9).text, ==, "16 GB");
    g_assert_cmpstr(text_bytes(1.254e12).text, ==, "1.25 TB");
}

static void test_names_are_shortened_where_they_agree(void)
{
    const char *names[] = {"customer_segment_b_total", "age", "customer_segment_a_total",
                           "Средняя температура января"};
    const char *expected[] = {"cust…ent_b_total", "age", "cust…ent_a_total", "Средняя … января",
                              NULL};
    g_auto(GStrv) shortened = text_shorten(names, 4, 16);
    g_assert_cmpstrv(shortened, expected);
}

// Names that differ in two places, anywhere, in every combination.
static void test_shortened_names_fit_and_stay_distinct(void)
{
    enum { LENGTH = 60, NAMES = 9 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 500; trial++) {
        int first = g_rand_int_range(random, 0, LENGTH - 1);
        int second = g_rand_int_range(random, first + 1, LENGTH);
        int longest = g_rand_int_range(random, 5, LENGTH + 5);
        g_auto(GStrv) names = g_new0(char *, NAMES + 1);
        for (int i = 0; i < NAMES; i++) {
            names[i] = g_strnfill(LENGTH, 'x');
            names[i][first] = "abc"[i % 3];
            names[i][second] = "123"[i / 3];
        }
        g_auto(GStrv) shortened = text_shorten((const char *const *)names, NAMES, longest);
        for (int i = 0; i < NAMES; i++) {
            g_assert_cmpint(g_utf8_strlen(shortened[i], -1), ==, MIN(longest, LENGTH));
            g_assert_false(g_strv_contains((const char *const *)shortened + i + 1, shortened[i]));
        }
    }
}

static void test_only_a_near_word_is_suggested(void)
{
    const char *words[] = {"glucose", "insulin", "pedigree"};
    g_assert_cmpstr(text_nearest("Glucsoe", words, 3), ==, "glucose");
    g_assert_cmpstr(text_nearest("ped", words, 3), ==, "pedigree");
    g_assert_null(text_nearest("height", words, 3));
    g_assert_null(text_nearest("", words, 3));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/counts-have-thousands-separators",
                    test_counts_have_thousands_separators);
    g_test_add_func("/text/numbers-have-an-exponent-only-at-the-extremes",
                    test_numbers_have_an_exponent_only_at_the_extremes);
    g_test_add_func("/text/printable-text-has-no-control-codes",
                    test_printable_text_has_no_control_codes);
    g_test_add_func("/text/exact-numbers-read-back", test_exact_numbers_read_back);
    g_test_add_func("/text/any-bytes-become-printable", test_any_bytes_become_printable);
    g_test_add_func("/text/sizes-are-never-rounded-to-nothing",
                    test_sizes_are_never_rounded_to_nothing);
    g_test_add_func("/text/names-are-shortened-where-they-agree",
                    test_names_are_shortened_where_they_agree);
    g_test_add_func("/text/shortened-names-fit-and-stay-distinct",
                    test_shortened_names_fit_and_stay_distinct);
    g_test_add_func("/text/only-a-near-word-is-suggested", test_only_a_near_word_is_suggested);
    return g_test_run();
}
