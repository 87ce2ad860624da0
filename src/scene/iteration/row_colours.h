// For each row, a place in some palette.
#pragma once

#include "scene/canvas.h"

// Reference-counted, and unchanged once it is filled.
typedef struct {
    uint32_t *index;
    uint64_t id;
} RowColours;

// Takes over the array, which is from labels_new.
RowColours *row_colours_new(uint32_t *index);

void row_colours_unref(void *colours);

// Gives the reference to the canvas's list.
CloudColours row_colours_for_cloud(const Canvas *canvas, RowColours *colours, const Colour *palette,
                                   size_t palette_size);
