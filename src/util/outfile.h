// Safe writing: every output is made beside its target and renamed once it is whole.
#pragma once

#include "util/error.h"

#include <stdio.h>

typedef struct {
    bool replace;              // the user agreed to replace an existing file
    const char *const *inputs; // NULL-terminated paths that are never replaced; may be NULL
} OutFileRules;

typedef struct {
    char *path;      // the target
    char *temporary; // where to write, for a library that opens the file itself
    FILE *stream;    // open on `temporary`
    bool replace;
} OutFile;

// Fails with ERROR_EXISTS when only the user's agreement is missing.
OutFile *outfile_open(const char *path, OutFileRules rules, GError **error);

// Reports any write to the stream that failed, or else puts the file in place.
bool outfile_commit(OutFile *file, GError **error);

// Removes what was written, unless it was committed.
void outfile_free(OutFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutFile, outfile_free)
