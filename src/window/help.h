#pragma once

#include "window/app.h"

// Lists every binding. A click on one does it.
void help_draw(const Canvas *canvas, App *app);
