// A film's frames, drawn on all threads and written in order.
#pragma once

#include "encode/encoding.h"
#include "util/job.h"
#include "util/outfile.h"

// Leaves `file` for the caller to commit. Memory does not grow with the film's length.
bool video_write(const Film *film, Encoding encoding, const OutFile *file, Job *job,
                 GError **error);
