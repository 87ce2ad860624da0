// A picture as a table: a row for each pixel, from the top left, with its red, green and blue.
#include "table/formats/formats.h"
#include "util/blocks.h"
#include "util/ffmpeg.h"
#include "util/memory.h"
#include "util/text.h"

#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
#include <omp.h>

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { MOST_PIXELS = 100000 };
#else
enum { MOST_PIXELS = 120000000 };
#endif

enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

// The decoder's own picture, and ours at 16 bits a channel.
enum { MOST_BYTES_A_PIXEL = 16 };

enum { WHITE = 255, TAG_BYTES = 12, TAG_VALUE_AT = 8, SHORT_TYPE = 3 };

// TIFF's tags, and some of their values.
enum { BITS_TAG = 258, COMPRESSION_TAG = 259, COLOURS_TAG = 262, ORIENTATION_TAG = 274 };
enum { TILE_WIDTH_TAG = 322, ALPHA_TAG = 338, SAMPLE_FORMAT_TAG = 339, BLACK_LEVEL_TAG = 532 };
enum { OLD_JPEG = 6, NEW_JPEG = 7, PREMULTIPLIED = 1, UNSIGNED = 1 };
enum { ZERO_IS_WHITE = 0, CMYK = 5, YCBCR = 6 };

typedef struct {
    const char *name;
    enum AVCodecID codec;
    const char *start; // a pattern, as for starts_like
    const char *exif;  // likewise, what comes before its EXIF tags; or NULL
} Kind;

static const Kind kinds[] = {
    {"JPEG", AV_CODEC_ID_MJPEG, "\xFF\xD8\xFF", "Exif~~"},
    {"PNG", AV_CODEC_ID_PNG, "\x89PNG\r\n", "eXIf"},
    {"GIF", AV_CODEC_ID_GIF, "GIF87a", NULL},
    {"GIF", AV_CODEC_ID_GIF, "GIF89a", NULL},
    {"BMP", AV_CODEC_ID_BMP, "BM??????????~~", NULL},
    {"WebP", AV_CODEC_ID_WEBP, "RIFF????WEBP", "EXIF????"},
    {"TIFF", AV_CODEC_ID_TIFF, "II*~", ""},
    {"TIFF", AV_CODEC_ID_TIFF, "MM~*", ""},
};

static const Kind *kind_of(Span bytes)
{
    for (const Kind *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++)
        if (starts_like(bytes, kind->start))
            return kind;
    return NULL;
}

bool picture_recognise(const Reading *reading)
{
    return kind_of(reading->text) != NULL;
}

// In the byte order that the tags begin with; 0 past their end.
static uint32_t tags_number(Span tags, size_t at, size_t size)
{
    uint32_t number = 0;
    for (size_t i = 0; i < size && at + size <= span_length(tags); i++)
        number = number << 8 | (uint8_t)tags.start[at + (*tags.start == 'M' ? i : size - 1 - i)];
    return number;
}

// The tag's first value, or 0 if there is no such tag. Values of over four bytes lie elsewhere.
static unsigned tags_find(Span tags, unsigned tag)
{
    size_t list = tags_number(tags, 4, 4);
    for (size_t i = 0, at = list + 2; i < tags_number(tags, list, 2); i++, at += TAG_BYTES) {
        if (tags_number(tags, at, 2) != tag)
            continue;
        size_t size = tags_number(tags, at + 2, 2) == SHORT_TYPE ? 2 : 4;
        bool elsewhere = size * tags_number(tags, at + 4, 4) > 4;
        return tags_number(
            tags, elsewhere ? tags_number(tags, at + TAG_VALUE_AT, 4) : at + TAG_VALUE_AT, size);
    }
    return 0;
}

// EXIF is laid out as TIFF is. FFmpeg passes the orientation on for only some kinds of picture.
static Span find_tags(const Kind *kind, Span bytes)
{
    for (const char *at = bytes.start; kind->exif && at;
         at = memchr(at + 1, *kind->exif, (size_t)(bytes.end - at - 1))) {
        if (!starts_like((Span){at, bytes.end}, kind->exif))
            continue;
        Span tags = {at + strlen(kind->exif), bytes.end};
        if (starts_like(tags, "II*~") || starts_like(tags, "MM~*"))
            return tags;
    }
    return span_of("");
}

// Whether all the blocks of the first picture are there. A byte of flags tells of a palette.
static bool gif_is_whole(Span bytes)
{
    const uint8_t *gif = (const uint8_t *)bytes.start;
    size_t size = span_length(bytes);
    size_t at = size > 10 && gif[10] & 0x80 ? 13 + (6U << (gif[10] & 7)) : 13;
    for (bool is_picture = false; !is_picture; at++) {
        if (at + 10 >= size)
            return false;
        is_picture = gif[at] == ',';
        at += !is_picture ? 2 : gif[at + 9] & 0x80 ? 11 + (6U << (gif[at + 9] & 7)) : 11;
        while (at < size && gif[at] > 0)
            at += gif[at] + 1U;
    }
    return at <= size;
}

// What FFmpeg would take for something else; or NULL.
static const char *tiff_oddity(Span tags)
{
    unsigned compression = tags_find(tags, COMPRESSION_TAG);
    unsigned colours = tags_find(tags, COLOURS_TAG);
    unsigned bits = tags_find(tags, BITS_TAG);
    if (tags_find(tags, TILE_WIDTH_TAG) || compression == OLD_JPEG || compression == NEW_JPEG)
        return "tiles or JPEG compression";
    if (tags_find(tags, SAMPLE_FORMAT_TAG) > UNSIGNED)
        return "signed or floating-point samples";
    bool is_rare =
        (bits > 8 && bits != 16) || (colours == ZERO_IS_WHITE && (bits == 2 || bits == 4)) ||
        (colours == CMYK && bits != 8) || (colours == YCBCR && !tags_find(tags, BLACK_LEVEL_TAG));
    return is_rare ? "a rare kind of colours" : NULL;
}

// For these FFmpeg gives a black, a partial or a wrong picture and no error, or no cause.
static bool check_decodable(const Kind *kind, Span bytes, GError **error)
{
    if (kind->codec == AV_CODEC_ID_TIFF && tiff_oddity(bytes))
        return fail(error, "this TIFF has %s; save it as PNG", tiff_oddity(bytes));
    if (kind->codec == AV_CODEC_ID_WEBP && starts_like(bytes, "????????????VP8X?????") &&
        bytes.start[20] & 2)
        return fail(error, "this WebP is animated; save a frame of it as PNG");
    return kind->codec != AV_CODEC_ID_GIF || gif_is_whole(bytes) ||
           fail(error, "the picture is cut short; get another copy");
}

// The decoder asks for memory once it has read the size, and before it decodes.
static int get_checked_buffer(AVCodecContext *context, AVFrame *frame, int flags)
{
    GError **refusal = context->opaque;
    double pixels = (double)context->width * context->height;
    if (pixels > MOST_PIXELS && !*refusal)
        g_set_error(refusal, KREEL_ERROR, ERROR_FAILED,
                    "the picture is %d x %d, and the limit is %s pixels; make it smaller",
                    context->width, context->height, text_count(MOST_PIXELS).text);
    return !*refusal && memory_suffices(pixels * MOST_BYTES_A_PIXEL, refusal)
               ? avcodec_default_get_buffer2(context, frame, flags)
               : AVERROR(ENOMEM);
}

// The flags ask for chroma that is interpolated, as viewers have it, and alike on every processor.
static bool convert(const AVFrame *from, AVFrame *to)
{
    bool deep = av_pix_fmt_desc_get(from->format)->comp[0].depth > 8;
    to->width = from->width;
    to->height = from->height;
    to->format = deep ? AV_PIX_FMT_RGBA64LE : AV_PIX_FMT_RGBA;
    struct SwsContext *scaler = ffmpeg_allocated(sws_alloc_context());
    av_opt_set_int(scaler, "srcw", from->width, 0);
    av_opt_set_int(scaler, "srch", from->height, 0);
    av_opt_set_int(scaler, "src_format", from->format, 0);
    av_opt_set_int(scaler, "src_range", from->color_range == AVCOL_RANGE_JPEG, 0);
    av_opt_set_int(scaler, "dstw", to->width, 0);
    av_opt_set_int(scaler, "dsth", to->height, 0);
    av_opt_set_int(scaler, "dst_format", to->format, 0);
    av_opt_set_int(scaler, "threads", omp_get_max_threads(), 0);
    av_opt_set(scaler, "sws_flags",
               "bilinear+accurate_rnd+full_chroma_int+full_chroma_inp+bitexact", 0);
    bool done = sws_init_context(scaler, NULL, NULL) >= 0 && sws_scale_frame(scaler, to, from) >= 0;
    sws_freeContext(scaler);
    // To the nearest of 256 levels, which libswscale would dither.
    for (ptrdiff_t y = 0; done && deep && y < to->height; y++) {
        uint8_t *line = to->data[0] + y * to->linesize[0];
        for (ptrdiff_t i = 0; i < (ptrdiff_t)to->width * CHANNELS; i++)
            line[i] = (uint8_t)((line[2 * i] + 256 * line[2 * i + 1] + 128) / 257);
    }
    return done;
}

// Into `picture`, with a byte for each channel. Of an animation, the first frame is read.
static bool decode(const Kind *kind, Span bytes, AVFrame *picture, GError **error)
{
    av_log_set_level(AV_LOG_QUIET);
    GError *refusal = NULL;
    g_autoptr(AVCodecContext) context =
        ffmpeg_allocated(avcodec_alloc_context3(avcodec_find_decoder(kind->codec)));
    context->opaque = (void *)&refusal;
    context->get_buffer2 = get_checked_buffer;
    context->flags |= AV_CODEC_FLAG_BITEXACT;
    // Without this, half a file would give half a picture. With it, TIFF refuses harmless tags.
    context->err_recognition = kind->codec == AV_CODEC_ID_TIFF ? 0 : AV_EF_EXPLODE;
    g_autoptr(AVPacket) packet = ffmpeg_allocated(av_packet_alloc());
    g_autoptr(AVFrame) frame = ffmpeg_allocated(av_frame_alloc());
    bool done = av_new_packet(packet, (int)MIN(span_length(bytes), INT_MAX)) >= 0;
    if (done)
        memcpy(packet->data, bytes.start, span_length(bytes));
    done = done && avcodec_open2(context, NULL, NULL) >= 0 &&
           avcodec_send_packet(context, packet) >= 0 &&
           avcodec_receive_frame(context, frame) >= 0 && convert(frame, picture);
    if (refusal) {
        g_propagate_error(error, refusal);
        return false;
    }
    return done || fail(error,
                        "the picture is damaged, of a rare kind, or past the limit of %s pixels; "
                        "save it again as PNG or JPEG",
                        text_count(MOST_PIXELS).text);
}

// Lays the picture over white, turned as EXIF's number from 1 to 8 says. Returns how many pixels
// were not opaque.
static size_t copy_pixels(const AVFrame *picture, unsigned orientation, bool premultiplied,
                          Table *table)
{
    bool transposed = orientation >= 5 && orientation <= 8;
    bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    ptrdiff_t right = from_right ? -CHANNELS : CHANNELS;
    ptrdiff_t down = from_bottom ? -picture->linesize[0] : picture->linesize[0];
    const uint8_t *first = picture->data[0] - MIN(right, 0) * (picture->width - 1) -
                           MIN(down, 0) * (picture->height - 1);
    size_t width = table->picture_width = (size_t)(transposed ? picture->height : picture->width);
    Matrix values = table->values;
    size_t translucent = 0;
#pragma omp parallel for reduction(+ : translucent) if (pass_wants_threads(matrix_size(values)))
    for (size_t y = 0; y < values.rows / width; y++) {
        const uint8_t *line = first + (ptrdiff_t)y * (transposed ? right : down);
        for (size_t x = 0; x < width; x++) {
            const uint8_t *pixel = line + (ptrdiff_t)x * (transposed ? down : right);
            double *row = matrix_row(values, y * width + x);
            int clear = WHITE - pixel[ALPHA];
            translucent += clear > 0;
            for (int channel = RED; channel <= BLUE; channel++) {
                int own = premultiplied ? pixel[channel]
                                        : (pixel[channel] * pixel[ALPHA] + WHITE / 2) / WHITE;
                row[channel] = MIN(own + clear, WHITE);
            }
        }
    }
    return translucent;
}

bool picture_read(Reading *reading, GError **error)
{
    const TableOptions *options = reading->options;
    if (options->id || options->missing || (options->label && strcmp(options->label, "none") != 0))
        return fail_as(error, ERROR_USAGE, "--label, --id and --na do not apply to a picture");
    const Kind *kind = kind_of(reading->text);
    g_autoptr(AVFrame) picture = ffmpeg_allocated(av_frame_alloc());
    if (!check_decodable(kind, reading->text, error) ||
        !decode(kind, reading->text, picture, error) || !job_continues(reading->job, error))
        return false;
    Table *table = reading->table;
    size_t pixels = (size_t)picture->width * (size_t)picture->height;
    table->values = matrix_alloc(pixels, PICTURE_CHANNELS, error);
    if (!table->values.values)
        return false;
    Span tags = find_tags(kind, reading->text);
    bool premultiplied =
        kind->codec == AV_CODEC_ID_TIFF && tags_find(tags, ALPHA_TAG) == PREMULTIPLIED;
    size_t translucent =
        copy_pixels(picture, tags_find(tags, ORIENTATION_TAG), premultiplied, table);
    if (translucent > 0)
        reading_notice(reading, "laid %s over white",
                       text_counted(translucent, "transparent pixel").text);
    table_make_columns(table, WORDS("red", "green", "blue"), PICTURE_CHANNELS);
    table->complete = true;
    table->format = g_strdup_printf("%s picture, %zu x %zu", kind->name, table->picture_width,
                                    pixels / table->picture_width);
    return true;
}
