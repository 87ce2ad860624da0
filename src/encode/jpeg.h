// Motion JPEG that costs only what has changed.
//
// A JPEG may put a restart marker after each tile of 16 x 16 pixels, and then a tile's bytes depend
// on its pixels alone. So the tiles that differ from the last picture are stacked in a strip for
// libavcodec to encode, and its bytes are cut at the markers and spliced among those kept from
// before. The result is an ordinary baseline JPEG, the same whatever pictures came earlier.
#pragma once

#include "encode/encoder.h"
#include "render/cpu.h"

// Holds a copy of the last picture. One thread uses it at a time.
typedef struct JpegCoder JpegCoder;

JpegCoder *jpeg_coder_new(FilmFormat format, GError **error);
void jpeg_coder_free(JpegCoder *coder);

// Replaces what `packet` holds. The image has the coder's size. After a failure, free the coder.
bool jpeg_encode(JpegCoder *coder, Image image, AVPacket *packet, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(JpegCoder, jpeg_coder_free)
