// Films into files: which kind of file to write, what it can hold, and writing it.
#pragma once

#include "draw/film.h"
#include "util/job.h"
#include "util/outfile.h"

typedef enum { CODEC_DEFAULT, CODEC_MJPEG, CODEC_H264, CODEC_MPEG4 } Codec;

// Zeros are an AVI file with its default codec.
typedef struct {
    size_t container; // a row of the table in containers.c
    Codec codec;
} Encoding;

// By the extension of `path`. An unknown one, or a codec that it cannot hold, is ERROR_USAGE. A
// stream such as /dev/stdout gets AVI.
bool encoding_choose(Encoding *encoding, const char *path, Codec codec, GError **error);

bool encoding_is_still(Encoding encoding);

// Whether it wants a film to step through, rather than one that plays.
bool encoding_has_stops(Encoding encoding);

// The nearest size and rate that the encoding can hold. Make the film in this format.
FilmFormat encoding_fit(Encoding encoding, FilmFormat wanted);

// Refuses at once a size that is past the codec's limit (ERROR_USAGE), or a codec that this FFmpeg
// lacks. Call it before any long work.
bool encoding_check(Encoding encoding, FilmFormat wanted, GError **error);

// Writes the film, or its last frame for a still encoding, and commits `file`. Uses all threads.
bool export_film(const Film *film, Encoding encoding, OutFile *file, Job *job, GError **error);
