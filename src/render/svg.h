// The SVG back end.
#pragma once

#include "draw/list.h"

#include <stdio.h>

// Text stays text. A huge cloud is cut to the x's that can be seen, so the picture's area bounds
// the file's size. The caller checks `file` for write errors.
void svg_write(const DrawList *list, FILE *file);
