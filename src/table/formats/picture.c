// A picture as a table: a row for each pixel, from the top left, with its red, green and blue.
#include "table/formats/decoder.h"
#include "table/formats/formats.h"
#include "table/original.h"
#include "util/blocks.h"
#include "util/memory.h"
#include "util/text.h"

enum { WHITE = 255, TILE = 64, ORIENTATION_TAG = 274, TAG_BYTES = 12, TAG_VALUE_AT = 8 };

typedef struct {
    const char *name;
    enum AVCodecID codec;
    const char *start; // 0 stands for a zero byte, and ? for any
    const char *exif;  // what comes before its EXIF tags, written likewise; or NULL
} Kind;

static const Kind kinds[] = {
    {"JPEG", AV_CODEC_ID_MJPEG, "\xFF\xD8\xFF", "Exif00"},
    {"PNG", AV_CODEC_ID_PNG, "\x89PNG\r\n", "eXIf"},
    {"GIF", AV_CODEC_ID_GIF, "GIF87a", NULL},
    {"GIF", AV_CODEC_ID_GIF, "GIF89a", NULL},
    {"BMP", AV_CODEC_ID_BMP, "BM??????????00", NULL},
    {"WebP", AV_CODEC_ID_WEBP, "RIFF????WEBP", "EXIF????"},
    {"TIFF", AV_CODEC_ID_TIFF, "II*0", ""},
    {"TIFF", AV_CODEC_ID_TIFF, "MM0*", ""},
};

static bool starts_like(Span bytes, const char *pattern)
{
    for (const char *at = bytes.start; *pattern; at++, pattern++)
        if (at == bytes.end || (*pattern != '?' && *at != (*pattern == '0' ? 0 : *pattern)))
            return false;
    return true;
}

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

// EXIF is laid out as TIFF is. FFmpeg passes this tag on for only some kinds of picture.
static unsigned find_orientation(const Kind *kind, Span bytes)
{
    for (const char *at = bytes.start; kind->exif && at;
         at = memchr(at + 1, *kind->exif, (size_t)(bytes.end - at - 1))) {
        if (!starts_like((Span){at, bytes.end}, kind->exif))
            continue;
        Span tags = {at + strlen(kind->exif), bytes.end};
        if (!starts_like(tags, "II*0") && !starts_like(tags, "MM0*"))
            continue;
        size_t list = tags_number(tags, 4, 4);
        for (size_t i = 0; i < tags_number(tags, list, 2); i++)
            if (tags_number(tags, list + 2 + i * TAG_BYTES, 2) == ORIENTATION_TAG)
                return tags_number(tags, list + 2 + i * TAG_BYTES + TAG_VALUE_AT, 2);
        break;
    }
    return 1;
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
    g_auto(Decoded) picture = {0};
    if (!decoder_read(kind->codec, reading->text, find_orientation(kind, reading->text), &picture,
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
