// The parts of a picture of an iteration, which iterative_draw puts together.
#pragma once

#include "scene/iteration/iterative.h"
#include "scene/panel/layout.h"

IterationPicture iteration_picture(const Canvas *canvas, const Frame *frame, Rect area);

// The clusters that the rows are seen in. What these give lasts as long as the canvas's list.

Figures iteration_figures(const Canvas *canvas, const Frame *frame, const Moment *moment);

// NULL while the rows have no cluster.
Clustering *iteration_clustering(const IterationPicture *picture);

// The rows that changed cluster. It may take a pass over them.
size_t iteration_moved(const IterationPicture *picture);

// A new reference to the clustering of the type's `trial`.
Clustering *iteration_trial(const Scene *scene, size_t index, Matrix centres);

// The plot of an iteration: rows, centres, and the ways that the centres came.

// Lines to the centres are drawn from at most this many rows, evenly spaced.
enum { MOST_SPOKES = 2000 };

void iteration_plot_draw(const IterationPicture *picture);

// The cluster whose centre is drawn at `at`, from 1, or 0.
size_t centre_at(const IterationPicture *picture, Point at);

// k-means++ at work: each row is shaded by its chance of being the next seed.

// The shade is in proportion to the chance, and is full at this many times the mean chance, so that
// one far row does not leave all others pale.
enum { CHANCE_SHADES = 32, FULL_SHADE_CHANCE = 4 };

// The scene must pick its seeds.
void seeds_shade_rows(const IterationPicture *picture, Cloud *cloud);

// From 0 to 1. Takes a pass over the rows.
double seeds_chance_of_row(const Scene *scene, size_t picked, size_t row);

// The side panel of an iteration: the legend, and two curves.

void iteration_panel_draw(const IterationPicture *picture, Rect area);

// Just its chart of what the method improves.
Chart iteration_objective(const IterationPicture *picture);

// A run on a picture's pixels: they have their own colours in the plot, and beside it the picture
// is shown as it is and repainted with the centres.

FrameLayout photograph_layout(const Canvas *canvas, const Space *space, Rect area);

// As marks_palette, but each centre has the colour that it is.
const Colour *photograph_palette(const Canvas *canvas, Matrix centres);

// A sample of the pixels.
Cloud photograph_cloud(const IterationPicture *picture);

void photograph_panel_draw(const IterationPicture *picture, Rect area);

// What a picture of an iteration says: its heading, and what is happening, in plain words.

void iteration_heading_draw(const IterationPicture *picture, Rect area);
void iteration_caption_draw(const IterationPicture *picture, Rect area);
