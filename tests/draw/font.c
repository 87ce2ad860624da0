#include "draw/font.h"

#include <SDL_ttf.h>
#include <string.h>

static const TextStyle PLAIN = {.size = 14};

static void widths_are_the_fonts_own_at_any_size(void)
{
    const float advance_of_h = 2084.0F / 2816; // from the font's hmtx table
    const float sizes[] = {9, 13.37F, 90};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        g_assert_cmpfloat_with_epsilon(font_width("HHHH", (TextStyle){.size = sizes[i]}),
                                       4 * advance_of_h * sizes[i], 1e-3);
    g_assert_cmpfloat(font_width("", PLAIN), ==, 0);
    g_assert_cmpfloat(font_width("now", (TextStyle){.size = 14, .bold = true}), >,
                      font_width("now", PLAIN));
}

static void pairs_are_kerned(void)
{
    float apart = font_width("A", PLAIN) + font_width("V", PLAIN);
    g_assert_cmpfloat(font_width("AV", PLAIN), <, apart - 0.5F);
}

static void digits_are_equally_wide(void)
{
    for (int bold = 0; bold < 2; bold++) {
        TextStyle style = {.size = 90, .bold = bold};
        for (int number = 0; number < 100; number++) {
            char text[8];
            g_snprintf(text, sizeof text, "0.%02d", number);
            g_assert_cmpfloat(font_width(text, style), ==, font_width("0.00", style));
        }
    }
}

static void long_text_is_cut_to_fit(void)
{
    const char *text = "Diabetes pedigree \u03B1\u03B2\u03B3 function";
    TextStyle style = PLAIN;
    float whole = font_width(text, style);
    for (int limit = 12; (float)limit < whole; limit++) {
        style.max_width = (float)limit;
        g_autofree char *shown = lettering_tidy(text, style);
        g_assert_true(g_str_has_suffix(shown, "\u2026") && !g_str_has_suffix(shown, " \u2026"));
        g_assert_true(strncmp(shown, text, strlen(shown) - strlen("\u2026")) == 0);
        g_assert_cmpfloat(font_width(text, style), <=, style.max_width);
        g_assert_cmpfloat(font_width(text, style), >, style.max_width - style.size);
    }
    style.max_width = whole;
    g_assert_cmpfloat(font_width(text, style), ==, whole);
    style.max_width = 2;
    g_assert_cmpfloat(font_width(text, style), ==, 0);
}

static void a_paragraph_is_broken_at_the_last_space_that_fits(void)
{
    float two_words = font_width("000 000", PLAIN);
    g_auto(GStrv) lines = paragraph_lines("000 111 222 333333333333 444 555", PLAIN, two_words, 9);
    g_assert_cmpstrv(lines, ((const char *[]){"000 111", "222", "333333333333", "444 555", NULL}));
    g_auto(GStrv) fewer = paragraph_lines("000 111 222 333", PLAIN, two_words - 1, 2);
    g_assert_cmpuint(g_strv_length(fewer), ==, 2);
    g_assert_cmpstr(fewer[0], ==, "000");
}

static void promised_characters_have_their_own_glyphs(void)
{
    const Glyph *missing = typeface_glyph(0x6F22, false);
    g_assert_nonnull(missing->coverage);
    const char *promised =
        "\u00E9\u0142\u1EC7\u03A9\u0416\u2190\u2192\u2212\u00B7\u00D7\u2026\u2013";
    for (const char *at = promised; *at; at = g_utf8_next_char(at))
        g_assert_true(typeface_glyph(g_utf8_get_char(at), false) != missing);
}

// Every character at once, so this also shows that the font fits the tables.
static void threads_share_one_set_of_glyphs(void)
{
    enum { CHARACTERS = 0x3000, THREADS = 4, MOST_GLYPHS = 2047 };
    g_autofree const Glyph **glyphs = g_new(const Glyph *, (size_t)CHARACTERS *THREADS);
#pragma omp parallel for num_threads(THREADS) schedule(static, 1)
    for (int i = 0; i < CHARACTERS * THREADS; i++)
        glyphs[i] = typeface_glyph(' ' + i / THREADS, false);
    for (int i = 0; i < CHARACTERS * THREADS; i++) {
        g_assert_true(glyphs[i] == glyphs[i - i % THREADS]);
        g_assert_cmpuint(glyphs[i]->id, <=, MOST_GLYPHS);
        g_assert_cmpint(glyphs[i]->width, <=, WIDEST_GLYPH);
    }
}

enum { MOST_LETTERS = 16 };

// Needs fonts-wqy-microhei, or another Chinese font.
static void chinese_comes_from_a_system_font(void)
{
    const char *text = "\u4E00\u53E3x"; // a level stroke, then a box
    Letter letters[MOST_LETTERS];
    size_t count = 0;
    float width = lettering_place(text, PLAIN, letters, &count);
    g_assert_cmpuint(count, ==, 3);
    g_assert_cmpfloat(width, ==, font_width(text, PLAIN));
    g_assert_cmpfloat_with_epsilon(letters[2].pen, 2 * PLAIN.size, 0.1); // each is an em wide

    // Down its middle, the stroke has one thin patch of ink, above the baseline.
    const Glyph *stroke = letters[0].glyph;
    int inked = 0;
    for (int row = 0; row < stroke->height; row++) {
        if (stroke->coverage[row * stroke->width + stroke->width / 2] > 127) {
            inked++;
            g_assert_cmpfloat_with_epsilon((float)(stroke->top + row) / GLYPH_EM, -0.36, 0.15);
        }
    }
    g_assert_cmpint(inked, >, GLYPH_EM / 30);
}

// Needs fonts-dejavu-core, or another Arabic font.
static void arabic_joins_and_runs_leftwards(void)
{
#define BEH "\u0628"
    Letter letters[MOST_LETTERS];
    size_t count = 0;
    lettering_place("a " BEH BEH BEH " \u0645\u0646 2", PLAIN, letters, &count);
    g_assert_cmpuint(count, ==, 7);
    const int from_the_left[] = {0, 1, 4, 3, 2, 5, 6};
    for (size_t i = 1; i < count; i++)
        g_assert_cmpfloat(letters[from_the_left[i]].pen, >, letters[from_the_left[i - 1]].pen);
    if (SDL_TTF_VERSION_ATLEAST(2, 20, 0))
        g_assert_cmpfloat(font_width(BEH BEH BEH, PLAIN), <, 2 * font_width(BEH, PLAIN));
}

static void other_scripts_are_cut_to_fit(void)
{
    const char *text =
        "\u7CD6\u5C3F\u75C5 \u0645\u0631\u0636 \u0627\u0644\u0633\u0643\u0631\u064A \U0010FFFD1";
    for (int limit = 1; limit < 200; limit++) {
        TextStyle style = {.size = 14, .max_width = (float)limit, .keeps_end = limit % 2};
        g_assert_cmpfloat(font_width(text, style), <=, style.max_width);
    }
    g_assert_cmpfloat(font_width("\U0010FFFD", PLAIN), ==, font_width("\u25A1", PLAIN));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/font/widths-are-the-fonts-own-at-any-size",
                    widths_are_the_fonts_own_at_any_size);
    g_test_add_func("/font/pairs-are-kerned", pairs_are_kerned);
    g_test_add_func("/font/digits-are-equally-wide", digits_are_equally_wide);
    g_test_add_func("/font/long-text-is-cut-to-fit", long_text_is_cut_to_fit);
    g_test_add_func("/font/a-paragraph-is-broken-at-the-last-space-that-fits",
                    a_paragraph_is_broken_at_the_last_space_that_fits);
    g_test_add_func("/font/promised-characters-have-their-own-glyphs",
                    promised_characters_have_their_own_glyphs);
    g_test_add_func("/font/threads-share-one-set-of-glyphs", threads_share_one_set_of_glyphs);
    g_test_add_func("/font/chinese-comes-from-a-system-font", chinese_comes_from_a_system_font);
    g_test_add_func("/font/arabic-joins-and-runs-leftwards", arabic_joins_and_runs_leftwards);
    g_test_add_func("/font/other-scripts-are-cut-to-fit", other_scripts_are_cut_to_fit);
    return g_test_run();
}
