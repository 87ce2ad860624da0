#include "encode/codec.h"
#include "encode/container.h"
#include "encode/video.h"

static bool write_mp4(const Film *film, Codec codec, const OutFile *file, Job *job, GError **error)
{
    // With its index first, the file plays while it downloads.
    VideoSettings settings = {
        .codec = codec_settings(codec),
        .muxer = {.name = "mp4", .options = "movflags=+faststart", .global_header = true},
    };
    return video_write(film, &settings, file, job, error);
}

const Container mp4_container = {
    .extension = ".mp4",
    .codecs = {CODEC_H264, CODEC_MPEG4},
    .fit = codec_fit,
    .write = write_mp4,
};
