// Films into files.
#pragma once

#include "draw/film.h"
#include "util/job.h"
#include "util/outfile.h"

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

// By the extension of `path`. An unknown one, or a codec that it cannot hold, is ERROR_USAGE.
bool encoding_choose(Encoding *encoding, const char *path, Codec codec, GError **error);

bool encoding_is_still(Encoding encoding);

// The nearest size and rate that the encoding can hold. Make the film in this format.
FilmFormat encoding_fit(Encoding encoding, FilmFormat wanted);

// Writes the film, or its last frame for a still encoding, and commits `file`. Uses all threads.
bool export_film(const Film *film, Encoding encoding, OutFile *file, Job *job, GError **error);
