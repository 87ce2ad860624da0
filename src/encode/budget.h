// Whether an export fits in memory, asked before it starts: encoders and threads that run short
// midway cannot say so, or end the program.
#pragma once

#include "draw/film.h"
#include "util/error.h"

// How many threads, up to `wanted`, can each have a renderer and `bytes_per_pixel` more for an
// encoder. 0, with a message, if not even one can.
size_t budget_threads(FilmFormat format, int bytes_per_pixel, size_t wanted, GError **error);
