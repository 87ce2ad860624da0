// Which kind of file to write, and what it can hold.
#pragma once

#include "draw/film.h"
#include "util/error.h"

typedef enum {
    CONTAINER_AVI,
    CONTAINER_MP4,
    CONTAINER_GIF,
    CONTAINER_PNG,
    CONTAINER_SVG
} Container;
typedef enum { CODEC_DEFAULT, CODEC_MJPEG, CODEC_H264, CODEC_MPEG4 } Codec;

typedef struct {
    Container container;
    Codec codec;
} Encoding;

// By the extension of `path`. An unknown one, or a codec that it cannot hold, is ERROR_USAGE. A
// stream such as /dev/stdout gets AVI.
bool encoding_choose(Encoding *encoding, const char *path, Codec codec, GError **error);

bool encoding_is_still(Encoding encoding);

// The nearest size and rate that the encoding can hold. Make the film in this format.
FilmFormat encoding_fit(Encoding encoding, FilmFormat wanted);
