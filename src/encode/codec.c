#include "encode/codec.h"

#include "util/blocks.h"

enum { MACROBLOCK = 16 };

// Having slices is what makes a JPEG restart, and FFmpeg 4 has them only with threads.
#if LIBAVCODEC_VERSION_MAJOR < 59
#define RESTARTS "threads=2,thread_type=slice"
#else
#define RESTARTS "slices=2"
#endif

// The quickest preset, with the few tools that cost little and halve the size.
#define X264_TOOLS "'cabac=1:deblock=1:subme=1:8x8dct=1:partitions=p8x8'"

static const CodecSettings codecs[] = {
    // Fixed Huffman tables spare a pass, and let the tiles of different pictures be spliced.
    [CODEC_MJPEG] = {.name = "mjpeg",
                     .encoder = "mjpeg",
                     .pixels = AV_PIX_FMT_YUVJ420P,
                     .quantiser = 3,
                     .options = "huffman=default," RESTARTS,
                     .bytes_per_pixel = 8},
    // The limit is that of level 5.1, where Windows' decoder stops.
    [CODEC_H264] = {.name = "h264",
                    .encoder = "libx264",
                    .pixels = AV_PIX_FMT_YUV420P,
                    .options = "preset=ultrafast,qp=30,x264-params=" X264_TOOLS,
                    .bytes_per_pixel = 28,
                    .most_macroblocks = (4096 / MACROBLOCK) * (2304 / MACROBLOCK),
                    .limit = "as many pixels as 4096x2304"},
    // Left to itself, FFmpeg declares the level for 176x144, and a tag that Windows does not list.
    [CODEC_MPEG4] = {.name = "mpeg4",
                     .encoder = "mpeg4",
                     .pixels = AV_PIX_FMT_YUV420P,
                     .quantiser = 3,
                     .options = "level=6",
                     .avi_tag = MKTAG('M', 'P', '4', 'V'),
                     .bytes_per_pixel = 16,
                     .longest_side = 8190,
                     .limit = "8190 pixels a side"},
};

const CodecSettings *codec_settings(Codec codec)
{
    g_assert(codec != CODEC_DEFAULT);
    return &codecs[codec];
}

static bool is_within_limit(const CodecSettings *codec, FilmFormat format)
{
    size_t macroblocks =
        blocks_needed(format.width, MACROBLOCK) * blocks_needed(format.height, MACROBLOCK);
    return (codec->most_macroblocks == 0 || macroblocks <= codec->most_macroblocks) &&
           (codec->longest_side == 0 || MAX(format.width, format.height) <= codec->longest_side);
}

bool codec_check(Codec codec, FilmFormat format, GError **error)
{
    const CodecSettings *settings = codec_settings(codec);
    if (!is_within_limit(settings, format))
        return fail_as(error, ERROR_USAGE,
                       "%dx%d is too large for %s, which holds at most %s; give a smaller --size, "
                       "or write an .avi with --codec mjpeg",
                       format.width, format.height, settings->name, settings->limit);
    return encoder_find(settings, error) != NULL;
}

FilmFormat codec_fit(FilmFormat wanted)
{
    wanted.width += wanted.width % 2;
    wanted.height += wanted.height % 2;
    return wanted;
}
