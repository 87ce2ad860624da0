// Pixels as a PNG file, through libavcodec.
#pragma once

#include "render/cpu.h"
#include "util/error.h"

#include <stdio.h>

enum { PNG_BYTES_PER_PIXEL = 9 }; // the most that png_encode holds

// Rows are `stride` pixels apart. With `has_alpha`, each pixel's top byte is its straight alpha.
GBytes *png_encode(Image image, int stride, bool has_alpha, GError **error);

// Opaque. The caller checks the stream for failed writes.
bool png_write(Image image, FILE *stream, GError **error);
