// A file's bytes.
#pragma once

#include "table/span.h"
#include "util/job.h"

// Maps a file, or reads a pipe or "-" to its end.
GBytes *source_open(const char *path, const Job *job, GError **error);

Span source_span(GBytes *bytes);

// Removes a byte-order mark. False, with what to do, for a workbook, an archive, UTF-16 and the
// like.
bool source_as_text(Span *bytes, GError **error);
