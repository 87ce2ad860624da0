#include "encode/encoding.h"

static void test_the_extension_picks_the_container(void)
{
    const char *names[] = {
        [CONTAINER_AVI] = "a.mp4.avi", [CONTAINER_MP4] = "b.MP4", [CONTAINER_GIF] = "c.d/e.gif",
        [CONTAINER_PNG] = "f.png",     [CONTAINER_SVG] = "g.Svg",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Encoding encoding;
        g_assert_true(encoding_choose(&encoding, names[i], CODEC_DEFAULT, NULL));
        g_assert_cmpint(encoding.container, ==, i);
        g_assert_cmpint(encoding_is_still(encoding), ==, i == CONTAINER_PNG || i == CONTAINER_SVG);
    }
}

static void test_a_stream_gets_avi(void)
{
    Encoding encoding;
    g_assert_true(encoding_choose(&encoding, "/dev/null", CODEC_H264, NULL));
    g_assert_cmpint(encoding.container, ==, CONTAINER_AVI);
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
        g_assert_false(encoding_choose(&encoding, cases[i].path, cases[i].codec, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_USAGE);
    }
}

static FilmFormat fit(Container container, int fps)
{
    return encoding_fit((Encoding){.container = container}, (FilmFormat){853, 481, fps});
}

static void test_only_video_needs_even_sides(void)
{
    g_assert_cmpint(fit(CONTAINER_AVI, 30).width, ==, 854);
    g_assert_cmpint(fit(CONTAINER_MP4, 30).height, ==, 482);
    g_assert_cmpint(fit(CONTAINER_GIF, 30).width, ==, 853);
    g_assert_cmpint(fit(CONTAINER_PNG, 30).width, ==, 853);
}

static void test_gif_rates_are_whole_hundredths(void)
{
    g_assert_cmpint(fit(CONTAINER_GIF, 1).fps, ==, 1);
    g_assert_cmpint(fit(CONTAINER_GIF, 12).fps, ==, 10);
    g_assert_cmpint(fit(CONTAINER_GIF, 30).fps, ==, 25);
    g_assert_cmpint(fit(CONTAINER_GIF, 120).fps, ==, 50);
    g_assert_cmpint(fit(CONTAINER_AVI, 30).fps, ==, 30);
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
    return g_test_run();
}
