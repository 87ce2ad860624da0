// Films into files: which kind of file to write, what it can hold, and writing it.
#pragma once

#include "draw/film.h"
#include "util/job.h"
#include "util/outfile.h"

// --codec names the first four.
typedef enum { CODEC_DEFAULT, CODEC_MJPEG, CODEC_H264, CODEC_MPEG4, CODEC_GIF } Codec;

enum { MOST_CODECS = 3 };

// A kind of file.
typedef struct {
    const char *extension;
    // Of a still, which holds a film's last frame alone. NULL for a video, which has the rest.
    bool (*write_still)(const DrawList *list, FILE *stream, GError **error);

    const char *muxer, *muxer_options; // libavformat's; as name=value, with commas between
    Codec codecs[MOST_CODECS];         // with the default first
    Codec fallback;                    // if any, for when that is missing or cannot hold the size
    bool has_stops;                    // it wants a film to step through, not one that plays
} Container;

typedef struct {
    const Container *container;
    Codec codec;       // CODEC_DEFAULT only for a still
    FilmFormat format; // the nearest that it can hold. Make the film in this
} Encoding;

// By the extension of `path`; a stream such as /dev/stdout gets AVI. An unknown extension, a codec
// that it cannot hold or a size past the codec's limit is ERROR_USAGE. Call it before long work.
bool encoding_choose(Encoding *encoding, const char *path, Codec codec, FilmFormat wanted,
                     GError **error);

static inline bool encoding_is_still(Encoding encoding)
{
    return encoding.container->write_still != NULL;
}

// Writes the film, or a still's last frame, and leaves `file` to be committed. Uses all threads.
bool export_film(const Film *film, Encoding encoding, const OutFile *file, Job *job,
                 GError **error);
