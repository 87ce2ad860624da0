// Small pictures of the samples.
#pragma once

#include "window/app.h"

// Past the last sample, it draws a plus. The app keeps what the first call works out.
void thumbnail_draw(const Canvas *canvas, App *app, size_t sample, Rect area);
