#include "encode/export.h"

static const FilmFormat USUAL = {1280, 720, 30};

static Encoding choose(const char *path, Codec codec, FilmFormat format)
{
    Encoding encoding;
    g_assert_true(encoding_choose(&encoding, path, codec, format, NULL));
    return encoding;
}

static void test_the_extension_picks_the_container(void)
{
    const struct {
        const char *path, *extension;
        bool is_still;
    } cases[] = {{"a.mp4.avi", ".avi", false},
                 {"b.MP4", ".mp4", false},
                 {"c.d/e.gif", ".gif", false},
                 {"f.png", ".png", true},
                 {"g.Svg", ".svg", true}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Encoding encoding = choose(cases[i].path, CODEC_DEFAULT, USUAL);
        g_assert_cmpstr(encoding.container->extension, ==, cases[i].extension);
        g_assert_cmpint(encoding_is_still(encoding), ==, cases[i].is_still);
    }
}

static void test_a_stream_gets_avi(void)
{
    g_assert_cmpstr(choose("/dev/null", CODEC_H264, USUAL).container->extension, ==, ".avi");
}

static void test_sizes_past_a_codecs_limit_are_refused(void)
{
    const struct {
        const char *path;
        Codec codec;
        int width, height;
        const char *limit; // NULL if the size is within it
    } cases[] = {
        {"a.mp4", CODEC_DEFAULT, 4096, 2304, NULL},
        {"a.mp4", CODEC_DEFAULT, 2304, 4096, NULL},
        {"a.mp4", CODEC_DEFAULT, 4096, 2305, "4096x2304"},
        {"a.mp4", CODEC_DEFAULT, 8192, 8192, "4096x2304"},
        {"a.avi", CODEC_H264, 8192, 8192, "4096x2304"},
        {"a.mp4", CODEC_MPEG4, 8191, 90, "8190"},
        {"a.avi", CODEC_DEFAULT, 8192, 8192, NULL},
        {"a.png", CODEC_DEFAULT, 8192, 8192, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        FilmFormat format = {cases[i].width, cases[i].height, 30};
        bool passed =
            encoding_choose(&(Encoding){0}, cases[i].path, cases[i].codec, format, &error);
        g_assert_cmpint(passed, ==, !cases[i].limit);
        g_assert_true(passed || strstr(error->message, cases[i].limit));
    }
}

static void test_avi_is_h264_while_that_holds_it(void)
{
    g_assert_cmpint(choose("a.avi", CODEC_DEFAULT, (FilmFormat){3840, 2160, 30}).codec, ==,
                    CODEC_H264);
    g_assert_cmpint(choose("a.avi", CODEC_DEFAULT, (FilmFormat){7680, 4320, 30}).codec, ==,
                    CODEC_MJPEG);
}

static void test_impossible_choices_are_usage_errors(void)
{
    const struct {
        const char *path;
        Codec codec;
    } cases[] = {{"a.mov", CODEC_DEFAULT}, {"avi", CODEC_DEFAULT}, {"a.avi/b", CODEC_DEFAULT},
                 {"a.mp4", CODEC_MJPEG},   {"a.gif", CODEC_H264},  {"a.png", CODEC_MPEG4}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        Encoding encoding;
        g_assert_false(encoding_choose(&encoding, cases[i].path, cases[i].codec, USUAL, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_USAGE);
    }
}

static FilmFormat fit(const char *path, int fps)
{
    return choose(path, CODEC_DEFAULT, (FilmFormat){853, 481, fps}).format;
}

static void test_only_video_needs_even_sides(void)
{
    g_assert_cmpint(fit("a.avi", 30).width, ==, 854);
    g_assert_cmpint(fit("a.mp4", 30).height, ==, 482);
    g_assert_cmpint(fit("a.gif", 30).width, ==, 853);
    g_assert_cmpint(fit("a.png", 30).width, ==, 853);
}

static void test_gif_rates_are_whole_hundredths(void)
{
    g_assert_cmpint(fit("a.gif", 1).fps, ==, 1);
    g_assert_cmpint(fit("a.gif", 12).fps, ==, 10);
    g_assert_cmpint(fit("a.gif", 30).fps, ==, 25);
    g_assert_cmpint(fit("a.gif", 120).fps, ==, 50);
    g_assert_cmpint(fit("a.avi", 30).fps, ==, 30);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/encoding/the-extension-picks-the-container",
                    test_the_extension_picks_the_container);
    g_test_add_func("/encoding/a-stream-gets-avi", test_a_stream_gets_avi);
    g_test_add_func("/encoding/impossible-choices-are-usage-errors",
                    test_impossible_choices_are_usage_errors);
    g_test_add_func("/encoding/only-video-needs-even-sides", test_only_video_needs_even_sides);
    g_test_add_func("/encoding/gif-rates-are-whole-hundredths",
                    test_gif_rates_are_whole_hundredths);
    g_test_add_func("/encoding/sizes-past-a-codecs-limit-are-refused",
                    test_sizes_past_a_codecs_limit_are_refused);
    g_test_add_func("/encoding/avi-is-h264-while-that-holds-it",
                    test_avi_is_h264_while_that_holds_it);
    return g_test_run();
}
