#include "encode/codec.h"
#include "encode/container.h"
#include "encode/video.h"

static bool write_avi(const Film *film, Codec codec, const OutFile *file, Job *job, GError **error)
{
    VideoSettings settings = {
        .codec = codec_settings(codec),
        .muxer = {.name = "avi", .codec_tag = codec_settings(codec)->avi_tag},
    };
    return video_write(film, &settings, file, job, error);
}

const Container avi_container = {
    .extension = ".avi",
    .codecs = {CODEC_H264, CODEC_MJPEG, CODEC_MPEG4},
    .fallback = CODEC_MJPEG,
    .fit = codec_fit,
    .write = write_avi,
};
