// Safe writing: every output is made beside its target and renamed once it is whole. A symbolic
// link is followed and kept. A device, a pipe or our own standard output is never replaced: it is
// sent the finished bytes.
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
    char *resolved; // `path` with its links followed; NULL when the target is a stream
    struct Unfinished *unfinished;
} OutFile;

// Whether `path` is a device, a pipe or our standard output or error, such as /dev/null.
bool outfile_is_stream(const char *path);

// Fails with ERROR_EXISTS when only the user's agreement is missing.
OutFile *outfile_open(const char *path, OutFileRules rules, GError **error);

// Text that is the same for every spelling of one target, through links, and in either letter case
// where the folder ignores it. Ask before committing.
char *outfile_identity(const OutFile *file);

// Ends the writing, and reports any write to the stream that failed.
bool outfile_finish(OutFile *file, GError **error);

// Puts finished files in place together. What can be known to fail does so before any is replaced:
// each target is looked at again, and streams are sent first. Fails with ERROR_EXISTS if a file has
// appeared there meanwhile, and may not be replaced.
bool outfile_place_all(OutFile *const *files, size_t count, GError **error);

// Both, for a file on its own.
static inline bool outfile_commit(OutFile *file, GError **error)
{
    return outfile_finish(file, error) && outfile_place_all(&file, 1, error);
}

// Reports that the file cannot be written because of `cause`, and is false.
bool outfile_fail(const OutFile *file, const char *cause, GError **error);

// Removes what was written, unless it was put in place.
void outfile_free(OutFile *file);

// Removes every file that is still being written, when the program must end at once.
void outfile_abandon_all(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutFile, outfile_free)
