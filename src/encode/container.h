// The kinds of output file.
#pragma once

#include "encode/export.h"

enum { MOST_CODECS = 3 };

typedef struct {
    const char *extension;
    bool is_still; // it holds a film's last frame alone
    bool has_stops;
    Codec codecs[MOST_CODECS]; // that --codec may name, with the default first
    Codec fallback;            // if any, for when the default is missing or cannot hold the size

    // NULL if it holds any size and rate.
    FilmFormat (*fit)(FilmFormat wanted);

    // `codec` is one of `codecs`, if there are any. The caller commits `file`, which also finds any
    // write to its stream that failed.
    bool (*write)(const Film *film, Codec codec, const OutFile *file, Job *job, GError **error);
} Container;

extern const Container containers[]; // ends with one that has no extension

const Container *encoding_container(Encoding encoding);

// The codec that was asked for, or else the container's choice for this size.
Codec encoding_codec(Encoding encoding, FilmFormat format);

// Replaces the MP4 that `file` holds with a web page that steps through it.
bool page_wrap_video(const Film *film, const OutFile *file, GError **error);

// How many threads, up to `wanted`, can each have a renderer and `bytes_per_pixel` more for an
// encoder. 0, with a message, if not even one can. Ask before starting: encoders and threads that
// run short midway cannot say so, or end the program.
size_t budget_threads(FilmFormat format, int bytes_per_pixel, size_t wanted, GError **error);
