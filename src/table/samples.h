// The data that is built in, which a path such as "sample:moons" names.
#pragma once

#include "util/error.h"

#define SAMPLE_PREFIX "sample:"

typedef struct Blob Blob;

typedef struct {
    const char *name;
    const char *lesson;                            // what it is good for showing
    size_t k;                                      // that suits it
    const char *header;                            // NULL if the rest brings one
    const char *file;                              // embedded; NULL if it is generated
    const Blob *blobs;                             // up to one of no rows; or NULL
    void (*add_more)(GString *csv, GRand *random); // or NULL
} BuiltinSample;

// Up to an entry of zeros.
extern const BuiltinSample builtin_samples[];

// As CSV or PNG, the same on every system. An unknown name fails, and lists them all.
GBytes *samples_file(const char *name, GError **error);
