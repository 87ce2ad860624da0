// What is known of each row at one moment of DBSCAN, and how that is coloured.
#pragma once

#include "scene/scene.h"

// A row is loose if it is neither core nor in a cluster: at the end, that is noise. The last two
// shades have a colour for each cluster.
typedef enum { SHADE_LOOSE, SHADE_WAITING_CORE, SHADE_CORE, SHADE_BORDER } Shade;

typedef struct {
    size_t k;
    uint32_t *index; // by row, into shading_colours' palette
    size_t *sizes;
    uint32_t *class_counts;
    size_t counts[SHADE_BORDER + 1]; // of rows, by shade
} Shading;

// Of each step. The subject is the scene.
extern const MemoType step_shadings;

// Under another eps, whose clusters are `trial`. Without those, it knows only the core rows.
Shading *shading_of_trial(const Fit *fit, double eps, const Clustering *trial);
void shading_free(void *shading);

static inline Shade shading_of_row(const Shading *shading, size_t row)
{
    uint32_t index = shading->index[row];
    return index < SHADE_CORE ? index : SHADE_CORE + (index - SHADE_CORE) % 2;
}

// `cluster` is the colour of the row's cluster, if it has one.
Colour shade_colour(const Theme *theme, Shade shade, Colour cluster);

// `clusters` is from marks_palette. The shading must last as long as the list.
CloudColours shading_colours(const Canvas *canvas, const Shading *shading, const Colour *clusters);
