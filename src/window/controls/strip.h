#pragma once

#include "window/app.h"

// Above the page: what is clustered and how, and a tab for each page.
void strip_draw(const Canvas *canvas, App *app, Rect area);
