// The parts of a picture of an iteration, which iterative_draw puts together.
#pragma once

#include "scene/iteration/iterative.h"
#include "scene/panel/chart.h"
#include "scene/panel/layout.h"

// The clusters that the rows are seen in, and their figures.

typedef struct {
    const size_t *sizes;          // NULL while the rows have no cluster
    const uint32_t *class_counts; // k x classes, or NULL
    double purity;                // NaN without either
    size_t step;                  // that they are of, or that is about to begin
    Clustering *passing;          // a reference to what they are of, if that is no step's outcome
} Figures;

// Its subject is the scene.
extern const MemoType arrival_clusterings;

// A new reference; NULL while the rows have no cluster.
Clustering *iteration_clustering(const Frame *frame, const Moment *moment);

// In a drag, they are those that letting go would give.
Figures iteration_figures(const Frame *frame, const Moment *moment);
void figures_clear(Figures *figures);

// The rows that changed cluster. It may take a pass over them.
size_t figures_moved(const Figures *figures, const Scene *scene);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Figures, figures_clear)

// The plot of an iteration: rows, centres, and the ways that the centres came.

// Lines to the centres are drawn from at most this many rows, evenly spaced.
enum { MOST_SPOKES = 2000 };

void iteration_plot_draw(const IterationPicture *picture);

// k-means++ at work: each row is shaded by its chance of being the next seed.

// The shade is in proportion to the chance, and is full at this many times the mean chance, so that
// one far row does not leave all others pale.
enum { CHANCE_SHADES = 32, FULL_SHADE_CHANCE = 4 };

// Its subject is the scene.
extern const MemoType seed_chances;

// The scene must pick its seeds.
void seeds_shade_rows(const IterationPicture *picture, Cloud *cloud);

// From 0 to 1. Takes a pass over the rows.
double seeds_chance_of_row(const Scene *scene, size_t picked, size_t row);

// Dragging a centre, and the run that branches from it.

// The cluster whose centre is drawn at `at`, from 1, or 0.
size_t centre_at(const Canvas *canvas, const Viewport *viewport, const Moment *moment, Point at);

// A press on a centre pauses at the nearest half-step, and a release asks for the new run.
Response centre_drag(const Canvas *canvas, const Viewport *viewport, Frame *frame, Gesture gesture);

// The side panel of an iteration: the legend, and two curves.

// Its subject is the scene.
extern const MemoType iteration_curves;

void iteration_panel_draw(const IterationPicture *picture, Rect area);

// Just its chart of what the method improves.
Chart iteration_objective(const IterationPicture *picture, const Figures *figures);

// The cluster whose legend entry is at `point`, from 1, or 0.
size_t iteration_panel_pick(const Canvas *canvas, const Frame *frame, Rect area, Point point);

// A run on a picture's pixels: they have their own colours in the plot, and beside it the picture
// is shown as it is and repainted with the centres.

FrameLayout photograph_layout(const Canvas *canvas, const Space *space, Rect area);

// As marks_palette, but each centre has the colour that it is.
const Colour *photograph_palette(const Canvas *canvas, Matrix centres);

// A sample of the pixels.
Cloud photograph_cloud(const IterationPicture *picture);

void photograph_panel_draw(const IterationPicture *picture, Rect area);

// The cluster whose swatch is at `point`, from 1, or 0.
size_t photograph_panel_pick(const Canvas *canvas, const Frame *frame, Rect area, Point point);

// What a picture of an iteration says.

// "k = 3", with the method and the start if they are not the usual ones. The caller frees it.
char *iteration_describe(const Scene *scene);

// What is happening, or has just happened, in plain words.
Caption iteration_caption(const IterationPicture *picture);
