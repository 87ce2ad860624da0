// Video through FFmpeg: the encoders, each set up for flat colours, thin lines and small text, and
// the files that they fill.
#pragma once

#include "encode/export.h"
#include "util/ffmpeg.h"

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
