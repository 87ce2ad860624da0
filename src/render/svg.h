// The SVG back end.
#pragma once

#include "draw/list.h"

#include <stdio.h>

// Text stays text, and x's are paths. Images and a crowd's density are embedded as PNGs, so the
// picture's area bounds the file's size. The caller checks `file` for write errors.
void svg_write(const DrawList *list, FILE *file);
