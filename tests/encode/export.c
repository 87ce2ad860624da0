#include "encode/export.h"

#include "../util/scratch.h"
#include "clip.h"

#include <glib/gstdio.h>
#include <omp.h>

enum { FRAMES = 40, HOLD = 7, PAUSE = 3, SWATCH = 32, BITS = 4 };

static const uint32_t SWATCHES[] = {0xFFFFFF, 0xF5F6F8, 0x0072B2, 0xD55E00, 0x009E73, 0x000000};

typedef struct {
    const char *path;
    Codec codec;
    const char *decoder;
    int colour_tolerance;
} Kind;

static const Kind VIDEOS[] = {
    {"mjpeg.avi", CODEC_MJPEG, "mjpeg", 2}, {"h264.avi", CODEC_DEFAULT, "h264", 4},
    {"mpeg4.avi", CODEC_MPEG4, "mpeg4", 4}, {"h264.mp4", CODEC_DEFAULT, "h264", 4},
    {"mpeg4.mp4", CODEC_MPEG4, "mpeg4", 4}, {"film.gif", CODEC_DEFAULT, "gif", 0},
};

// Swatches, then the number of the picture in binary, then moving text.
typedef struct {
    Film film;
    Job *job;
    size_t cancel_at; // the frame that cancels the job, if there is one
    atomic_int composed;
} TestFilm;

// Each lasts a few frames, so that the export meets both new pictures and repeated ones.
static size_t picture_at(size_t frame)
{
    return MIN(frame, FRAMES - HOLD) / PAUSE;
}

static void compose(const Film *film, size_t frame, DrawList *list)
{
    TestFilm *test = (TestFilm *)film;
    test->composed++;
    if (test->job && frame == test->cancel_at)
        test->job->cancelled = true;
    size_t picture = picture_at(frame);
    Colour black = RGB(0);
    draw_list_begin(list, film->format.width, film->format.height, (Colour)RGB(0xFFFFFF));
    for (size_t i = 0; i < G_N_ELEMENTS(SWATCHES); i++)
        draw_rect(list, (Rect){i * SWATCH, 0, SWATCH, SWATCH}, 0, (Colour)RGB(SWATCHES[i]));
    for (int bit = 0; bit < BITS; bit++)
        if (picture >> bit & 1)
            draw_rect(list, (Rect){bit * SWATCH, SWATCH, SWATCH, SWATCH}, 0, black);
    draw_text(list, (Point){4 + 1.3F * picture, 2.5F * SWATCH},
              (TextStyle){.size = 12, .colour = RGB(0x0072B2)}, "Sum of squared distances");
}

static TestFilm test_film(int width, int height)
{
    return (TestFilm){.film = {{width, height, 30}, FRAMES, HOLD, .stops = 2, .compose = compose}};
}

static bool try_export(TestFilm *test, const char *path, Codec codec, GError **error)
{
    Encoding encoding;
    g_assert_true(encoding_choose(&encoding, path, codec, test->film.format, NULL));
    test->film.format = encoding.format;
    g_autoptr(OutFile) file = outfile_open(path, (OutFileRules){.replace = true}, NULL);
    g_assert_nonnull(file);
    return export_film(&test->film, encoding, file, test->job, error) &&
           outfile_commit(file, error);
}

static void export(TestFilm *test, const char *path, Codec codec)
{
    g_autoptr(GError) error = NULL;
    try_export(test, path, codec, &error);
    g_assert_no_error(error);
}

static GBytes *exported_bytes(const char *path, Codec codec)
{
    TestFilm test = test_film(192, 96);
    export(&test, path, codec);
    char *bytes;
    size_t size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

static uint32_t swatch_colour(Image image, size_t row, size_t column)
{
    return image.pixels[(row * SWATCH + SWATCH / 2) * image.width + column * SWATCH + SWATCH / 2];
}

static void assert_shows(Image image, size_t frame, int tolerance)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SWATCHES); i++)
        g_assert_cmpint(colour_gap(swatch_colour(image, 0, i), SWATCHES[i]), <=, tolerance);
    size_t picture = 0;
    for (size_t bit = 0; bit < BITS; bit++)
        picture |= (size_t)(colour_gap(swatch_colour(image, 1, bit), 0) < 128) << bit;
    g_assert_cmpuint(picture, ==, picture_at(frame));
}

static void assert_plays(const Kind *kind, TestFilm test)
{
    export(&test, kind->path, kind->codec);
    g_autoptr(Clip) clip = clip_read(kind->path);
    g_assert_cmpstr(clip->codec, ==, kind->decoder);
    g_assert_cmpuint(clip->count, ==, test.film.frames);
    g_assert_cmpfloat_with_epsilon(clip->seconds, (double)clip->count / test.film.format.fps,
                                   0.002);
    g_assert_cmpint(clip->frames[0].width, ==, test.film.format.width);
    g_assert_cmpint(clip->frames[0].height, ==, test.film.format.height);
    for (size_t frame = 0; frame < clip->count; frame++)
        assert_shows(clip->frames[frame], frame, kind->colour_tolerance);
}

static void test_videos_have_every_frame_in_order_and_true_colours(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(VIDEOS); i++) {
        omp_set_num_threads(3);
        assert_plays(&VIDEOS[i], test_film(192, 96));
    }
    g_assert_cmpint(count_entries(), ==, G_N_ELEMENTS(VIDEOS));
}

static void test_odd_sizes_play(void)
{
    TestFilm test = test_film(853, 481);
    test.film.frames = 4;
    test.film.hold = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(VIDEOS); i++)
        assert_plays(&VIDEOS[i], test);
}

static void test_one_slow_frame_plays(void)
{
    TestFilm test = test_film(192, 96);
    test.film.frames = test.film.hold = test.film.format.fps = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(VIDEOS); i++)
        assert_plays(&VIDEOS[i], test);
}

static void test_bytes_do_not_depend_on_threads(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(VIDEOS); i++) {
        omp_set_num_threads(1);
        g_autoptr(GBytes) alone = exported_bytes(VIDEOS[i].path, VIDEOS[i].codec);
        for (int threads = 2; threads <= 8; threads *= 2) {
            omp_set_num_threads(threads);
            g_autoptr(GBytes) shared = exported_bytes(VIDEOS[i].path, VIDEOS[i].codec);
            g_assert_true(g_bytes_equal(alone, shared));
        }
    }
}

static void test_held_frames_are_made_once(void)
{
    TestFilm test = test_film(192, 96);
    export(&test, "film.avi", CODEC_DEFAULT);
    g_assert_cmpint(test.composed, ==, FRAMES - HOLD + 1);
}

static size_t find_bytes(GBytes *bytes, const char *word)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    for (size_t at = 0; at + strlen(word) <= size; at++)
        if (memcmp(data + at, word, strlen(word)) == 0)
            return at;
    return SIZE_MAX;
}

static void test_mp4_starts_fast_whatever_its_name(void)
{
    g_assert_cmpint(g_mkdir("run:%d", 0700), ==, 0);
    g_autoptr(GBytes) bytes = exported_bytes("run:%d/s%d.mp4", CODEC_DEFAULT);
    g_assert_cmpuint(find_bytes(bytes, "moov"), <, find_bytes(bytes, "mdat"));
}

static void test_headers_say_what_players_look_for(void)
{
    g_autoptr(GBytes) mjpeg = exported_bytes("a.avi", CODEC_MJPEG);
    g_assert_cmpuint(find_bytes(mjpeg, "JFIF"), <, SIZE_MAX);
    g_autoptr(GBytes) mpeg4 = exported_bytes("a.avi", CODEC_MPEG4);
    g_assert_cmpuint(find_bytes(mpeg4, "vidsMP4V"), <, SIZE_MAX);
    // The start of a visual object sequence, then Simple Profile at level 6.
    g_assert_cmpuint(find_bytes(mpeg4, "\x01\xB0\x06"), <, SIZE_MAX);
}

static void test_png_is_exactly_the_last_frame(void)
{
    TestFilm test = test_film(201, 99);
    export(&test, "last.png", CODEC_DEFAULT);
    g_autoptr(Clip) clip = clip_read("last.png");
    g_autoptr(DrawList) list = draw_list_new();
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    compose(&test.film, FRAMES - 1, list);
    size_t size = 201 * 99 * sizeof(uint32_t);
    g_assert_cmpmem(clip->frames[0].pixels, size, cpu_render(renderer, list).pixels, size);
}

static void test_svg_keeps_its_text(void)
{
    g_autoptr(GBytes) bytes = exported_bytes("last.svg", CODEC_DEFAULT);
    g_assert_cmpuint(find_bytes(bytes, "Sum of squared"), <, find_bytes(bytes, "</svg>"));
}

static void test_cancelling_stops_soon_and_harms_nothing(void)
{
    const char *paths[] = {"a.avi", "a.mp4", "a.html", "a.gif", "a.png", "a.svg"};
    omp_set_num_threads(3);
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        Job job = {0};
        TestFilm test = test_film(192, 96);
        test.film.frames = 10000;
        test.job = &job;
        test.cancel_at = i < 4 ? 5 : test.film.frames - 1;
        write_text(paths[i], "old");
        g_autoptr(GError) error = NULL;
        g_assert_false(try_export(&test, paths[i], CODEC_DEFAULT, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_CANCELLED);
        g_assert_cmpint(test.composed, <, 250); // other threads may each finish a segment
        assert_text(paths[i], "old");
    }
    g_assert_cmpint(count_entries(), ==, G_N_ELEMENTS(paths));
}

static void assert_full_disk_fails(const char *path, size_t room)
{
    write_text(path, "old");
    TestFilm test = test_film(192, 96);
    g_autoptr(GError) error = NULL;
    limit_file_size(room);
    try_export(&test, path, CODEC_DEFAULT, &error);
    limit_file_size(0);
    g_assert_error(error, KREEL_ERROR, ERROR_FAILED);
    g_assert_nonnull(strstr(error->message, path));
    assert_text(path, "old");
}

static void test_a_disk_that_fills_at_any_point_harms_nothing(void)
{
    const char *paths[] = {"a.avi", "a.mp4", "a.html", "a.gif", "a.png", "a.svg"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(GBytes) whole = exported_bytes(paths[i], CODEC_DEFAULT);
        size_t size = g_bytes_get_size(whole);
        assert_full_disk_fails(paths[i], 1);
        assert_full_disk_fails(paths[i], size / 2);
        assert_full_disk_fails(paths[i], size - 1);
    }
    g_assert_cmpint(count_entries(), ==, G_N_ELEMENTS(paths));
}

static void test_a_size_past_memory_is_refused_before_any_work(void)
{
    const char *paths[] = {"a.avi", "a.gif", "a.png", "a.svg"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        TestFilm test = test_film(4000000, 4000000);
        g_autoptr(GError) error = NULL;
        g_assert_false(try_export(&test, paths[i], CODEC_DEFAULT, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_FAILED);
        g_assert_true(strstr(error->message, "memory") && strstr(error->message, "--size"));
        g_assert_cmpint(test.composed, ==, 0);
    }
    g_assert_cmpint(count_entries(), ==, 0);
}

static void test_ffmpeg_stays_quiet(void)
{
    Capture capture = capture_begin(stderr, "log");
    for (size_t i = 0; i < G_N_ELEMENTS(VIDEOS); i++)
        g_bytes_unref(exported_bytes(VIDEOS[i].path, VIDEOS[i].codec));
    capture_end(capture);
    assert_text("log", "");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/export/videos-have-every-frame-in-order-and-true-colours",
                     test_videos_have_every_frame_in_order_and_true_colours);
    scratch_test_add("/export/odd-sizes-play", test_odd_sizes_play);
    scratch_test_add("/export/one-slow-frame-plays", test_one_slow_frame_plays);
    scratch_test_add("/export/bytes-do-not-depend-on-threads", test_bytes_do_not_depend_on_threads);
    scratch_test_add("/export/held-frames-are-made-once", test_held_frames_are_made_once);
    scratch_test_add("/export/mp4-starts-fast-whatever-its-name",
                     test_mp4_starts_fast_whatever_its_name);
    scratch_test_add("/export/png-is-exactly-the-last-frame", test_png_is_exactly_the_last_frame);
    scratch_test_add("/export/svg-keeps-its-text", test_svg_keeps_its_text);
    scratch_test_add("/export/cancelling-stops-soon-and-harms-nothing",
                     test_cancelling_stops_soon_and_harms_nothing);
    full_disk_test_add("/export/a-disk-that-fills-at-any-point-harms-nothing",
                       test_a_disk_that_fills_at_any_point_harms_nothing);
    scratch_test_add("/export/ffmpeg-stays-quiet", test_ffmpeg_stays_quiet);
    scratch_test_add("/export/headers-say-what-players-look-for",
                     test_headers_say_what_players_look_for);
    scratch_test_add("/export/a-size-past-memory-is-refused-before-any-work",
                     test_a_size_past_memory_is_refused_before_any_work);
    return g_test_run();
}
