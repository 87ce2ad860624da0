// A kind of output file. Each is defined in containers/, and listed in encoding.c.
#pragma once

#include "encode/encoding.h"
#include "util/job.h"
#include "util/outfile.h"

enum { MOST_CODECS = 3 };

typedef struct {
    const char *extension;
    bool is_still;             // it holds a film's last frame alone
    Codec codecs[MOST_CODECS]; // that --codec may name, with the default first
    Codec fallback;            // if any, for when the default is missing or cannot hold the size

    // NULL if it holds any size and rate.
    FilmFormat (*fit)(FilmFormat wanted);

    // `codec` is one of `codecs`, if there are any. The caller commits `file`, which also finds any
    // write to its stream that failed.
    bool (*write)(const Film *film, Codec codec, const OutFile *file, Job *job, GError **error);
} Container;

const Container *encoding_container(Encoding encoding);

// The codec that was asked for, or else the container's choice for this size.
Codec encoding_codec(Encoding encoding, FilmFormat format);
