// What the colours of a picture stand for.
#pragma once

#include "scene/canvas.h"
#include "space/space.h"
#include "table/table.h"

// The legend: each cluster's colour, size and mix of classes.

typedef struct {
    size_t k;
    const size_t *sizes;          // NULL before any row is assigned
    const double *weights;        // k shares, which are given in place of the sizes; or NULL
    const uint32_t *class_counts; // k x classes, or NULL
    const Table *table;           // for the names of the classes
} ClusterList;

// Draws it at the top of `area`, at most `tallest` high, and takes its room off. Each entry is
// offered.
void cluster_list_draw(const Canvas *canvas, const ClusterList *clusters, Rect *area,
                       float tallest);

// The classes' colours and names.

enum { CLASS_KEY_LINE = 20 };

// One class: a swatch and its name, with a gap after it.
float class_label_width(const Canvas *canvas, const Table *table, size_t kind);
void class_label_draw(const Canvas *canvas, const Table *table, size_t kind, Point at);

// All of them, on at most `lines` lines from the top of `room`; those that do not fit are counted.
// Returns the height that they take.
float class_key_draw(const Canvas *canvas, const Table *table, Rect room, int lines);

// Centres as images, where the rows are images.

// Takes their room off the bottom of a panel, or the right of a wide one, and draws them there:
// unless the rows are no images, or the centres too many to be made out. Returns whether it did.
bool centre_images_in_panel(const Canvas *canvas, ImageRows images, const Space *space,
                            Matrix centres, const Colour *palette, Rect *panel);

// Each row of `values` is one, in the file's units, with its cluster's colour and number in a
// corner. The `sizes` go under them, unless they are NULL.
void centre_images_draw(const Canvas *canvas, ImageRows images, Matrix values,
                        const Colour *palette, const size_t *sizes, Rect room);

// The colours of heat maps: blue below a feature's mean, and red above it.

// For a value this many standard deviations from the mean. Ink can be read on every one.
Colour heat_colour(const Theme *theme, double deviations);

// The scale on one line, from the left of `line`, whose room it takes off.
void heat_draw_key(const Canvas *canvas, Rect *line, const char *below, const char *above);
