// Video through FFmpeg: the encoders, each set up for flat colours, thin lines and small text, and
// the files that they fill.
#pragma once

#include "encode/export.h"
#include "render/cpu.h"
#include "util/ffmpeg.h"
#include "util/simd.h"

// In frames. A video is encoded in segments, each of which starts with its one key frame.
enum { LONGEST_SEGMENT = 60 };

enum { GIF_TICKS_PER_SECOND = 100 }; // in which its delays are counted

typedef struct {
    const char *name, *encoder; // ours, and libavcodec's
    enum AVPixelFormat pixels;
    int quantiser;       // fixed, which spares the analysis that rate control needs; 0 for none
    const char *options; // as name=value, with commas between
    uint32_t avi_tag;    // 0 for FFmpeg's own
    int bytes_per_pixel; // what one encoder holds at most, with its frames and packets

    size_t most_macroblocks; // these two are 0 for no limit
    int longest_side;
    const char *limit; // in words
} CodecSettings;

extern const CodecSettings codec_table[]; // for each Codec but the default

// Moves `format` to the nearest that the codec holds. Fails if none is near, or FFmpeg lacks it.
bool codec_fit(Codec codec, FilmFormat *format, GError **error);

// It works on the calling thread, and timestamps are frame numbers. With `global_header`, what
// describes the stream is left out of the packets, for the muxer to store once.
AVCodecContext *encoder_open(Codec codec, FilmFormat format, bool global_header, GError **error);

// The film is cut into segments, which are drawn and encoded on up to `threads` threads and written
// in order. Memory does not grow with its length.
bool video_write(const Film *film, Encoding encoding, int threads, const OutFile *file, Job *job,
                 GError **error);

// Replaces the MP4 that `file` holds with a web page that steps through it.
bool page_wrap_video(const Film *film, const OutFile *file, GError **error);

// RGB to YCbCr 4:2:0 by the BT.601 matrix, the one that untagged files are taken to have.
typedef struct {
    // The image's sides are even. Full range is JPEG's 0 to 255, and otherwise luma is 16 to 235.
    void (*convert)(Image image, bool full_range, uint8_t *const planes[3], const int strides[3]);
} YuvKernels;

SIMD_DECLARE(YuvKernels, yuv_kernels);

enum { PALETTE_SIZE = 256, PALETTE_CELLS = 1 << 18 };

// One set of colours for a whole GIF, taken from the film's own frames. Free it with g_free.
typedef struct {
    uint32_t colours[PALETTE_SIZE]; // as an Image's pixels; at least the last is left unused
    int count;
    uint8_t nearest[PALETTE_CELLS]; // by the top six bits of red, green and blue
} Palette;

// Draws a sample of the frames. Flat areas keep their exact colours. Cancelling cuts it short.
Palette *palette_new(const Film *film, const Job *job);

// Writes an index for each pixel. There is no dithering, which would flicker and swell the file.
void palette_apply(const Palette *palette, Image image, uint8_t *indices, int stride);
