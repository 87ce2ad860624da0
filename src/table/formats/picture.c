// A picture as a table: a row for each pixel, from the top left, with its red, green and blue.
#include "table/formats/formats.h"
#include "util/blocks.h"
#include "util/memory.h"
#include "util/text.h"

#include <libavcodec/avcodec.h>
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

// The picture as a viewer turns it: the pixel at (x, y) starts at first + x * across + y * down,
// and has a byte for each channel.
typedef struct {
    const uint8_t *first;
    ptrdiff_t across, down;
    size_t width, height;
    AVFrame *frame; // which owns them
} Decoded;

// The decoder's own picture, and ours at 16 bits a channel.
enum { MOST_BYTES_A_PIXEL = 16 };

enum { WHITE = 255, TAG_BYTES = 12, TAG_VALUE_AT = 8 };
enum { COMPRESSION_TAG = 259, ORIENTATION_TAG = 274, TILE_WIDTH_TAG = 322 };
enum { OLD_JPEG = 6, NEW_JPEG = 7 }; // kinds of compression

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

// 0 if there is no such tag. Its value has two bytes or four.
static unsigned tags_find(Span tags, unsigned tag)
{
    size_t list = tags_number(tags, 4, 4);
    for (size_t i = 0, at = list + 2; i < tags_number(tags, list, 2); i++, at += TAG_BYTES)
        if (tags_number(tags, at, 2) == tag)
            return tags_number(tags, at + TAG_VALUE_AT, tags_number(tags, at + 2, 2) == 3 ? 2 : 4);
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

// For these FFmpeg gives a black or a partial picture and no error, or no cause.
static bool check_decodable(const Kind *kind, Span bytes, GError **error)
{
    unsigned compression = tags_find(bytes, COMPRESSION_TAG);
    if (kind->codec == AV_CODEC_ID_TIFF &&
        (tags_find(bytes, TILE_WIDTH_TAG) || compression == OLD_JPEG || compression == NEW_JPEG))
        return fail(error, "this TIFF has tiles or JPEG compression; save it as PNG");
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

static int decode(AVCodecContext *context, Span bytes, AVFrame *frame)
{
    context->get_buffer2 = get_checked_buffer;
    context->flags |= AV_CODEC_FLAG_BITEXACT;
    // Without this, half a file would give half a picture. With it, TIFF refuses harmless tags.
    context->err_recognition = context->codec_id == AV_CODEC_ID_TIFF ? 0 : AV_EF_EXPLODE;
    AVPacket *packet = av_packet_alloc();
    int status = packet ? av_new_packet(packet, (int)MIN(span_length(bytes), INT_MAX)) : -1;
    if (status >= 0) {
        memcpy(packet->data, bytes.start, span_length(bytes));
        status = avcodec_open2(context, NULL, NULL);
    }
    if (status >= 0)
        status = avcodec_send_packet(context, packet);
    av_packet_free(&packet);
    return status < 0 ? status : avcodec_receive_frame(context, frame);
}

// The flags ask for chroma that is interpolated, as viewers have it, and alike on every processor.
static int scale(const AVFrame *from, AVFrame *to)
{
    struct SwsContext *scaler = sws_alloc_context();
    if (!scaler)
        return AVERROR(ENOMEM);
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
    int status = sws_init_context(scaler, NULL, NULL);
    if (status >= 0)
        status = sws_scale_frame(scaler, to, from);
    sws_freeContext(scaler);
    return status;
}

// In place, to the nearest of 256 levels. libswscale would dither them.
static void narrow(AVFrame *frame)
{
    for (ptrdiff_t y = 0; y < frame->height; y++) {
        uint8_t *line = frame->data[0] + y * frame->linesize[0];
        for (ptrdiff_t i = 0; i < (ptrdiff_t)frame->width * CHANNELS; i++)
            line[i] = (uint8_t)((line[2 * i] + 256 * line[2 * i + 1] + 128) / 257);
    }
}

static int convert(const AVFrame *from, AVFrame *to)
{
    bool deep = av_pix_fmt_desc_get(from->format)->comp[0].depth > 8;
    to->width = from->width;
    to->height = from->height;
    to->format = deep ? AV_PIX_FMT_RGBA64LE : AV_PIX_FMT_RGBA;
    int status = scale(from, to);
    if (status >= 0 && deep)
        narrow(to);
    return status;
}

// `orientation` is EXIF's number, from 1 to 8.
static void orient(Decoded *decoded, unsigned orientation)
{
    const AVFrame *frame = decoded->frame;
    bool transposed = orientation >= 5 && orientation <= 8;
    bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    ptrdiff_t across = from_right ? -CHANNELS : CHANNELS;
    ptrdiff_t down = from_bottom ? -frame->linesize[0] : frame->linesize[0];
    decoded->first =
        frame->data[0] - MIN(across, 0) * (frame->width - 1) - MIN(down, 0) * (frame->height - 1);
    decoded->across = transposed ? down : across;
    decoded->down = transposed ? across : down;
    decoded->width = (size_t)(transposed ? frame->height : frame->width);
    decoded->height = (size_t)(transposed ? frame->width : frame->height);
}

// Of an animation, the first picture. One past MOST_PIXELS is refused from its header.
static bool decoder_read(enum AVCodecID codec, Span bytes, unsigned orientation, Decoded *decoded,
                         GError **error)
{
    av_log_set_level(AV_LOG_QUIET);
    GError *refusal = NULL;
    AVCodecContext *context = avcodec_alloc_context3(avcodec_find_decoder(codec));
    AVFrame *frame = av_frame_alloc();
    *decoded = (Decoded){.frame = av_frame_alloc()};
    bool done = context && frame && decoded->frame;
    if (done) {
        context->opaque = (void *)&refusal;
        done = decode(context, bytes, frame) >= 0 && convert(frame, decoded->frame) >= 0;
    }
    if (done)
        orient(decoded, orientation);
    av_frame_free(&frame);
    avcodec_free_context(&context);
    if (refusal) {
        g_propagate_error(error, refusal);
        return false;
    }
    return done || fail(error,
                        "the picture is damaged, of a rare kind, or past the limit of %s pixels; "
                        "save it again as PNG or JPEG",
                        text_count(MOST_PIXELS).text);
}

// Over white. Returns how many were not opaque.
static size_t copy_pixels(const Decoded *picture, Matrix values)
{
    size_t translucent = 0;
#pragma omp parallel for reduction(+ : translucent) if (pass_wants_threads(matrix_size(values)))
    for (size_t y = 0; y < picture->height; y++) {
        const uint8_t *line = picture->first + (ptrdiff_t)y * picture->down;
        for (size_t x = 0; x < picture->width; x++) {
            const uint8_t *pixel = line + (ptrdiff_t)x * picture->across;
            translucent += pixel[ALPHA] < WHITE;
            for (int channel = RED; channel <= BLUE; channel++) {
                int level = WHITE - ((WHITE - pixel[channel]) * pixel[ALPHA] + WHITE / 2) / WHITE;
                matrix_row(values, y * picture->width + x)[channel] = level;
            }
        }
    }
    return translucent;
}

static void name_columns(Table *table)
{
    static const char *const names[PICTURE_CHANNELS] = {"red", "green", "blue"};
    table->columns = g_new0(Column, PICTURE_CHANNELS);
    table->column_count = PICTURE_CHANNELS;
    for (size_t i = 0; i < PICTURE_CHANNELS; i++)
        table->columns[i] = (Column){.name = g_strdup(names[i]), .feature = i};
}

bool picture_read(Reading *reading, GError **error)
{
    const TableOptions *options = reading->options;
    if (options->id || options->missing || (options->label && strcmp(options->label, "none") != 0))
        return fail_as(error, ERROR_USAGE, "--label, --id and --na do not apply to a picture");
    const Kind *kind = kind_of(reading->text);
    Span tags = find_tags(kind, reading->text);
    Decoded picture = {0};
    Table *table = reading->table;
    if (check_decodable(kind, reading->text, error) &&
        decoder_read(kind->codec, reading->text, tags_find(tags, ORIENTATION_TAG), &picture,
                     error) &&
        job_continues(reading->job, error)) {
        size_t rows = picture.width * picture.height;
        table->values =
            (Matrix){memory_new(double, rows *PICTURE_CHANNELS, error), rows, PICTURE_CHANNELS};
    }
    size_t translucent = table->values.values ? copy_pixels(&picture, table->values) : 0;
    av_frame_free(&picture.frame);
    if (!table->values.values)
        return false;
    if (translucent > 0)
        reading_notice(reading, "laid %s transparent pixel%s over white",
                       text_count(translucent).text, text_plural(translucent));
    name_columns(table);
    table->complete = true;
    table->picture_width = picture.width;
    table->format =
        g_strdup_printf("%s picture, %zu x %zu", kind->name, picture.width, picture.height);
    return true;
}
