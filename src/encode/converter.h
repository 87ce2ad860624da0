// The renderer's images as the frames that an encoder takes.
#pragma once

#include "encode/encoder.h"
#include "encode/palette.h"

typedef struct Converter Converter;

// `palette` is for GIF, and NULL otherwise. It must outlive the converter.
Converter *converter_new(const AVCodecContext *encoder, const Palette *palette);
void converter_free(Converter *converter);

// Replaces what `frame` holds, in memory that no encoder is still reading.
bool converter_fill(const Converter *converter, Image image, AVFrame *frame, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Converter, converter_free)
