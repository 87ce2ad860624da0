#include "encode/jpeg.h"

#include "encode/codec.h"
#include "encode/converter.h"
#include "encode/tile_kernel.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <libavutil/intreadwrite.h>

// A longer strip spreads the cost of a call, but wastes more on the last one of each picture.
enum { STRIP_TILES = 160 };

// A marker is two bytes, the first of them MARKER.
enum {
    MARKER = 0xFF,
    MARKER_SIZE = 2,
    FRAME_START = 0xC0,
    FIRST_RESTART = 0xD0,
    RESTARTS = 8,
    IMAGE_END = 0xD9,
    SCAN_START = 0xDA,
    HEIGHT_OFFSET = 5, // from the start of the frame's marker
    WIDTH_OFFSET = 7,
};

typedef uint32_t TilePixels[TILE][TILE];

typedef struct {
    TilePixels pixels;
    uint8_t *code; // NULL before the first picture
    size_t size, capacity;
} Tile;

struct JpegCoder {
    FilmFormat format;
    Tile *tiles;
    size_t tile_count;
    GByteArray *header;

    TilePixels strip[STRIP_TILES];
    Tile *waiting[STRIP_TILES]; // the tiles in the strip
    size_t waiting_count;
    int64_t strips_sent;

    AVCodecContext *encoder;
    Converter *converter;
    AVFrame *frame;
    AVPacket *packet;
};

JpegCoder *jpeg_coder_new(FilmFormat format, GError **error)
{
    size_t tile_count = blocks_needed(format.width, TILE) * blocks_needed(format.height, TILE);
    memory_autofree Tile *tiles = memory_new(Tile, tile_count, error);
    FilmFormat strip = {TILE, TILE * STRIP_TILES, format.fps};
    AVCodecContext *encoder =
        tiles ? encoder_open(codec_settings(CODEC_MJPEG), strip, false, error) : NULL;
    if (!encoder)
        return NULL;
    JpegCoder *coder = g_new0(JpegCoder, 1);
    coder->format = format;
    coder->tile_count = tile_count;
    coder->tiles = memset(g_steal_pointer(&tiles), 0, tile_count * sizeof(Tile));
    coder->header = g_byte_array_new();
    coder->encoder = encoder;
    coder->converter = converter_new(encoder, NULL);
    coder->frame = allocated(av_frame_alloc());
    coder->packet = allocated(av_packet_alloc());
    return coder;
}

void jpeg_coder_free(JpegCoder *coder)
{
    for (size_t i = 0; i < coder->tile_count; i++)
        g_free(coder->tiles[i].code);
    memory_free(coder->tiles);
    g_byte_array_unref(coder->header);
    packet_free(coder->packet);
    frame_free(coder->frame);
    converter_free(coder->converter);
    encoder_free(coder->encoder);
    g_free(coder);
}

// A strip's header suits the whole picture, restart interval and all, but for its size.
static void adopt_header(JpegCoder *coder)
{
    uint8_t *start = coder->packet->data, *segment = start + MARKER_SIZE;
    for (int kind = 0; kind != SCAN_START;
         segment += MARKER_SIZE + AV_RB16(segment + MARKER_SIZE)) {
        kind = segment[1];
        if (kind == FRAME_START) {
            AV_WB16(segment + HEIGHT_OFFSET, coder->format.height);
            AV_WB16(segment + WIDTH_OFFSET, coder->format.width);
        }
    }
    g_byte_array_append(coder->header, start, (guint)(segment - start));
}

// Within a tile's code, a byte that looks like the start of a marker is followed by a zero.
static const uint8_t *next_marker(const uint8_t *at, const uint8_t *end)
{
    while ((at = memchr(at, MARKER, (size_t)(end - at))) && at[1] == 0)
        at += MARKER_SIZE;
    return at;
}

static bool share_out_codes(JpegCoder *coder, GError **error)
{
    const uint8_t *code = coder->packet->data + coder->header->len;
    for (size_t i = 0; i < coder->waiting_count; i++) {
        const uint8_t *marker = next_marker(code, coder->packet->data + coder->packet->size);
        if (!marker)
            return fail(error, "this FFmpeg writes no JPEG restart markers; use --codec h264");
        Tile *tile = coder->waiting[i];
        tile->size = (size_t)(marker - code);
        if (tile->size > tile->capacity) {
            tile->capacity = 2 * tile->size;
            tile->code = g_realloc(tile->code, tile->capacity);
        }
        memcpy(tile->code, code, tile->size);
        code = marker + MARKER_SIZE;
    }
    coder->waiting_count = 0;
    return true;
}

static bool encode_strip(JpegCoder *coder, GError **error)
{
    // The unused part is encoded too, and costs least when it is blank.
    memset(coder->strip + coder->waiting_count, 0,
           (STRIP_TILES - coder->waiting_count) * sizeof *coder->strip);
    Image strip = {(uint32_t *)coder->strip, TILE, TILE * STRIP_TILES};
    if (!converter_fill(coder->converter, strip, coder->frame, error))
        return false;
    coder->frame->pts = coder->strips_sent++;
    if (!encoder_pack(coder->encoder, coder->frame, coder->packet, error))
        return false;
    if (coder->header->len == 0)
        adopt_header(coder);
    return share_out_codes(coder, error);
}

// A tile that overhangs the image is made up in `spare`, by repeating the last row and column.
static TileView view_tile(Image image, int left, int top, TilePixels spare)
{
    const uint32_t *corner = image.pixels + (size_t)top * image.width + left;
    int width = image.width - left, height = image.height - top;
    if (width >= TILE && height >= TILE)
        return (TileView){corner, (size_t)image.width};
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE; x++)
            spare[y][x] = corner[MIN(y, height - 1) * image.width + MIN(x, width - 1)];
    return (TileView){(uint32_t *)spare, TILE};
}

static bool add_to_strip(JpegCoder *coder, Tile *tile, TileView view, GError **error)
{
    for (int y = 0; y < TILE; y++)
        memcpy(tile->pixels[y], view.pixels + y * view.stride, sizeof tile->pixels[y]);
    memcpy(coder->strip[coder->waiting_count], tile->pixels, sizeof tile->pixels);
    coder->waiting[coder->waiting_count++] = tile;
    return coder->waiting_count < STRIP_TILES || encode_strip(coder, error);
}

static bool encode_changes(JpegCoder *coder, Image image, GError **error)
{
    const TileKernels *kernels = SIMD_PICK(tile_kernels);
    Tile *tile = coder->tiles;
    for (int top = 0; top < image.height; top += TILE) {
        for (int left = 0; left < image.width; left += TILE, tile++) {
            TilePixels spare;
            TileView view = view_tile(image, left, top, spare);
            bool changed =
                !tile->code || kernels->differ(view, (TileView){(uint32_t *)tile->pixels, TILE});
            if (changed && !add_to_strip(coder, tile, view, error))
                return false;
        }
    }
    return coder->waiting_count == 0 || encode_strip(coder, error);
}

static bool splice(const JpegCoder *coder, AVPacket *packet, GError **error)
{
    size_t size = coder->header->len;
    for (size_t i = 0; i < coder->tile_count; i++)
        size += coder->tiles[i].size + MARKER_SIZE;
    av_packet_unref(packet);
    if (!encoder_check(av_new_packet(packet, (int)size), error))
        return false;
    packet->flags = AV_PKT_FLAG_KEY;
    memcpy(packet->data, coder->header->data, coder->header->len);
    uint8_t *out = packet->data + coder->header->len;
    for (size_t i = 0; i < coder->tile_count; i++) {
        memcpy(out, coder->tiles[i].code, coder->tiles[i].size);
        out += coder->tiles[i].size;
        *out++ = MARKER;
        *out++ = i + 1 < coder->tile_count ? FIRST_RESTART + i % RESTARTS : IMAGE_END;
    }
    return true;
}

bool jpeg_encode(JpegCoder *coder, Image image, AVPacket *packet, GError **error)
{
    g_assert(image.width == coder->format.width && image.height == coder->format.height);
    return encode_changes(coder, image, error) && splice(coder, packet, error);
}
