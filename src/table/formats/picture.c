// A picture as a table: a row for each pixel, from the top left, with its red, green and blue.
#include "table/formats/decoder.h"
#include "table/formats/formats.h"
#include "table/text/layout.h"
#include "util/blocks.h"
#include "util/memory.h"
#include "util/text.h"

enum { WHITE = 255, TILE = 64, TAG_BYTES = 12, TAG_VALUE_AT = 8 };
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

// Over white. Returns how many were not opaque.
static size_t copy_run(const uint8_t *pixel, ptrdiff_t step, size_t count, double *values)
{
    size_t translucent = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *channels = pixel + (ptrdiff_t)i * step;
        int alpha = channels[ALPHA];
        translucent += alpha < WHITE;
        for (int channel = RED; channel <= BLUE; channel++) {
            int level = channels[channel];
            if (alpha < WHITE)
                level = WHITE - ((WHITE - level) * alpha + WHITE / 2) / WHITE;
            *values++ = level;
        }
    }
    return translucent;
}

// In tiles, since the lines of a turned picture are the columns of its file.
static size_t copy_pixels(const Decoded *picture, Matrix values)
{
    size_t translucent = 0;
#pragma omp parallel for reduction(+ : translucent) if (pass_wants_threads(matrix_size(values)))
    for (size_t top = 0; top < picture->height; top += TILE)
        for (size_t x = 0; x < picture->width; x += TILE)
            for (size_t y = top; y < MIN(top + TILE, picture->height); y++)
                translucent += copy_run(picture->first + (ptrdiff_t)x * picture->across +
                                            (ptrdiff_t)y * picture->down,
                                        picture->across, MIN(TILE, picture->width - x),
                                        matrix_row(values, y * picture->width + x));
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
    g_auto(Decoded) picture = {0};
    if (!check_decodable(kind, reading->text, error) ||
        !decoder_read(kind->codec, reading->text, tags_find(tags, ORIENTATION_TAG), &picture,
                      error) ||
        !job_continues(reading->job, error))
        return false;

    Table *table = reading->table;
    size_t rows = picture.width * picture.height;
    table->values =
        (Matrix){memory_new(double, rows *PICTURE_CHANNELS, error), rows, PICTURE_CHANNELS};
    if (!table->values.values)
        return false;
    size_t translucent = copy_pixels(&picture, table->values);
    if (translucent > 0)
        reading_notice(reading, "laid %s transparent pixel%s over white",
                       text_count(translucent).text, text_plural(translucent));
    name_columns(table);
    table->complete = true;
    table->picture_width = picture.width;
    table->original = g_new0(Original, 1);
    table->format =
        g_strdup_printf("%s picture, %zu x %zu", kind->name, picture.width, picture.height);
    return true;
}
