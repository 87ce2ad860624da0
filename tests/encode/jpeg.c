#include "encode/jpeg.h"

#include "../util/scratch.h"
#include "clip.h"
#include "encode/codec.h"
#include "encode/converter.h"

static const FilmFormat FORMATS[] = {{2, 2, 30}, {16, 16, 30}, {50, 34, 30}, {320, 186, 30}};

// Noise gives the longest codes, and many bytes that look like markers.
static void scribble(Image image, GRand *random, int patches)
{
    for (int patch = 0; patch < patches; patch++) {
        int left = g_rand_int_range(random, 0, image.width);
        int top = g_rand_int_range(random, 0, image.height);
        int side = g_rand_int_range(random, 1, 30);
        for (int y = top; y < MIN(top + side, image.height); y++)
            for (int x = left; x < MIN(left + side, image.width); x++)
                image.pixels[y * image.width + x] = g_rand_int(random) | 0xFF000000;
    }
}

static Image blank_image(FilmFormat format)
{
    size_t size = (size_t)format.width * format.height * sizeof(uint32_t);
    return (Image){memset(g_malloc(size), 0xFF, size), format.width, format.height};
}

static Clip *decode(const AVPacket *packet)
{
    write_bytes("picture.jpg", packet->data, (size_t)packet->size);
    return clip_read("picture.jpg");
}

static Clip *encode_whole(Image image, FilmFormat format)
{
    g_autoptr(AVCodecContext) encoder =
        encoder_open(codec_settings(CODEC_MJPEG), format, false, NULL);
    g_autoptr(Converter) converter = converter_new(encoder, NULL);
    g_autoptr(AVFrame) frame = av_frame_alloc();
    g_autoptr(AVPacket) packet = av_packet_alloc();
    g_assert_true(converter_fill(converter, image, frame, NULL));
    g_assert_true(encoder_pack(encoder, frame, packet, NULL));
    return decode(packet);
}

static void test_splices_look_exactly_like_whole_pictures(void)
{
    // Whole tiles, since there is more than one way to fill out the others.
    FilmFormat format = {320, 176, 30};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(JpegCoder) coder = jpeg_coder_new(format, NULL);
    g_autoptr(AVPacket) packet = av_packet_alloc();
    Image image = blank_image(format);
    size_t size = (size_t)format.width * format.height * sizeof(uint32_t);
    for (int patches = 0; patches < 200; patches = 2 * patches + 1) {
        scribble(image, random, patches);
        g_assert_true(jpeg_encode(coder, image, packet, NULL));
        g_autoptr(Clip) spliced = decode(packet);
        g_autoptr(Clip) whole = encode_whole(image, format);
        g_assert_cmpmem(spliced->frames[0].pixels, size, whole->frames[0].pixels, size);
    }
    g_free(image.pixels);
}

static void test_earlier_pictures_leave_no_trace(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(AVPacket) packet = av_packet_alloc();
    g_autoptr(AVPacket) expected = av_packet_alloc();
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        g_autoptr(JpegCoder) coder = jpeg_coder_new(FORMATS[i], NULL);
        Image image = blank_image(FORMATS[i]);
        for (int picture = 0; picture < 30; picture++) {
            scribble(image, random, g_rand_int_range(random, 0, 20));
            g_autoptr(JpegCoder) fresh = jpeg_coder_new(FORMATS[i], NULL);
            g_assert_true(jpeg_encode(coder, image, packet, NULL));
            g_assert_true(jpeg_encode(fresh, image, expected, NULL));
            g_assert_cmpmem(packet->data, packet->size, expected->data, expected->size);
        }
        g_free(image.pixels);
    }
}

static void test_a_change_of_one_pixel_shows_anywhere(void)
{
    FilmFormat format = {22, 18, 30};
    g_autoptr(JpegCoder) coder = jpeg_coder_new(format, NULL);
    g_autoptr(AVPacket) packet = av_packet_alloc();
    Image image = blank_image(format);
    for (int i = 0; i < format.width * format.height; i++) {
        image.pixels[i] = 0xFF000000;
        g_assert_true(jpeg_encode(coder, image, packet, NULL));
        g_autoptr(Clip) clip = decode(packet);
        g_assert_cmpint(colour_gap(clip->frames[0].pixels[i], 0), <, 64);
    }
    g_free(image.pixels);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    av_log_set_level(AV_LOG_QUIET);
    scratch_test_add("/jpeg/splices-look-exactly-like-whole-pictures",
                     test_splices_look_exactly_like_whole_pictures);
    scratch_test_add("/jpeg/earlier-pictures-leave-no-trace", test_earlier_pictures_leave_no_trace);
    scratch_test_add("/jpeg/a-change-of-one-pixel-shows-anywhere",
                     test_a_change_of_one_pixel_shows_anywhere);
    return g_test_run();
}
