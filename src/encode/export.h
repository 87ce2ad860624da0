// Films into files.
#pragma once

#include "encode/encoding.h"
#include "util/job.h"
#include "util/outfile.h"

// Writes the film, or its last frame for a still encoding, and commits `file`. Uses all threads.
bool export_film(const Film *film, Encoding encoding, OutFile *file, Job *job, GError **error);
