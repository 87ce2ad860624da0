#pragma once

#include "window/app.h"

// The strip below the page: play, the timeline, and a button for each main action.
void bar_draw(const Canvas *canvas, App *app, Rect area);
