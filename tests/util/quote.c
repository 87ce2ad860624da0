// Words go through the system's own shell to another copy of this program, which writes them down.
#include "util/system.h"

#include "scratch.h"

#include <stdlib.h>

static char *program;

static void assert_words_survive(const char *const *words)
{
    g_autoptr(GString) line = g_string_new("");
    // cmd drops the outer quotes of a line that starts with one.
    g_autofree char *quoted_program = system_quote(program);
    g_string_printf(line, "cd . && %s --record", quoted_program);
    for (const char *const *word = words; *word; word++) {
        g_autofree char *quoted = system_quote(*word);
        g_string_append_printf(line, " %s", quoted);
    }
    g_assert_cmpint(system(line->str), ==, 0);
    g_autofree char *expected = g_strjoinv("\n", (char **)words);
    assert_text("words", expected);
}

static void test_words_reach_the_program_as_they_were(void)
{
    const char *words[] = {"plain", "",        "a b", "2,6", "C:\\My data\\", "it's", "$HOME",
                           "a&b",   "(x)|y>z", "*",   NULL};
    assert_words_survive(words);
}

// Wine's cmd does not follow Windows' rules for ^, so there the words are only spelt out.
static void test_quotes_and_percent_signs_stay_text(void)
{
    const char *words[] = {"%PATH%", "a\\\"&b", NULL};
    const char *for_cmd[] = {"\"\"^%\"PATH\"^%\"\"", "\"a\\\\\"\\^\"\"&b\""};
    if (G_DIR_SEPARATOR == '/')
        assert_words_survive(words);
    for (size_t i = 0; G_DIR_SEPARATOR == '\\' && words[i]; i++) {
        g_autofree char *quoted = system_quote(words[i]);
        g_assert_cmpstr(quoted, ==, for_cmd[i]);
    }
}

static void test_a_plain_word_is_left_alone(void)
{
    g_autofree char *quoted = system_quote("data/K_2-a.csv");
    g_assert_cmpstr(quoted, ==, "data/K_2-a.csv");
}

int main(int argc, char **argv)
{
    const char *const *arguments = system_start(argv);
    if (g_strcmp0(arguments[1], "--record") == 0) {
        g_autofree char *words = g_strjoinv("\n", (char **)arguments + 2);
        write_text("words", words);
        return EXIT_SUCCESS;
    }
    program = g_canonicalize_filename(arguments[0], NULL);
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/quote/words-reach-the-program-as-they-were",
                     test_words_reach_the_program_as_they_were);
    scratch_test_add("/quote/quotes-and-percent-signs-stay-text",
                     test_quotes_and_percent_signs_stay_text);
    g_test_add_func("/quote/a-plain-word-is-left-alone", test_a_plain_word_is_left_alone);
    return g_test_run();
}
