// The codecs that --codec names, each set up for flat colours, thin lines and small text.
#pragma once

#include "encode/encoder.h"

// Not for CODEC_DEFAULT.
const CodecSettings *codec_settings(Codec codec);

// Whether this FFmpeg has the codec, and the codec holds frames of this size.
bool codec_check(Codec codec, FilmFormat format, GError **error);

// They all store colour once for each square of four pixels, and so need even sides.
FilmFormat codec_fit(FilmFormat wanted);
