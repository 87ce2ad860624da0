#pragma once

#include "window/app.h"

// Below the page: play, the timeline, the page's own buttons, and the View and Export menus.
void bar_draw(const Canvas *canvas, App *app, Rect area);
