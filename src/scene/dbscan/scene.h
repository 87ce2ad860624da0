// DBSCAN as pictures: what their parts share, and then each part.
#pragma once

#include "method/dbscan/dbscan.h"
#include "scene/scene.h"

enum { CURVE_POINTS = 400 };

// Up to this many rows, those of the border are ringed as well as pale.
enum { MOST_RINGED_ROWS = 2000 };

#define CIRCLE_WIDTH 1.3F

// A row whose circle shows what eps means.
typedef struct {
    size_t row;
    size_t neighbours; // within eps, counting itself; 0 if there is no such row
} ExampleRow;

typedef struct {
    Scene scene;
    const DbscanCourse *course;
    double curve[CURVE_POINTS]; // core distances, evenly taken from the least to the greatest
    size_t curve_points;
    ExampleRow examples[2]; // one that is core, and one that is not
} DbscanScene;

// A row is loose if it is neither core nor in a cluster: at the end, that is noise. The last two
// shades have a colour for each cluster.
typedef enum { SHADE_LOOSE, SHADE_WAITING_CORE, SHADE_CORE, SHADE_BORDER } Shade;

// What is known of each row at one moment.
typedef struct {
    size_t k;
    uint32_t *index; // by row: its shade, and twice its cluster if it has one
    uint32_t *class_counts;
    size_t counts[SHADE_BORDER + 1]; // of rows, by shade
    size_t sizes[];
} Shading;

typedef enum { PART_COUNT, PART_WAVE, PART_END, PART_DRAG } WavePart;

typedef struct {
    const Canvas *canvas;
    const Frame *frame;
    const DbscanScene *scene;
    const Dbscan *dbscan;
    Viewport viewport;
    WavePart part;
    size_t step;
    size_t turn, wave;      // of PART_WAVE
    float phase;            // how much of the step is done, from 0 to 1
    double seconds;         // that the step takes at the frame's speed
    double eps;             // even in a drag
    const Shading *before;  // the step; NULL for the first, or if no change is to be seen
    const Shading *shading; // once it is done
} DbscanPicture;

// What it points to lasts as long as the canvas's list.
DbscanPicture dbscan_picture(const Canvas *canvas, const Frame *frame, Rect area);

// However many waves there are, they share a bounded time.
double dbscan_step_seconds(const DbscanCourse *course, size_t step);

// `cluster` is the colour of the row's cluster, if it has one.
Colour shade_colour(const Theme *theme, Shade shade, Colour cluster);

// Counting itself. It takes a pass over the rows.
size_t count_neighbours(Matrix points, size_t row, double eps);

// Whether distances are measured in more dimensions than are in sight.
static inline bool dbscan_is_projected(const DbscanPicture *picture)
{
    return picture->viewport.plot->space->points.columns > picture->viewport.axes;
}

// plot.c: the rows, and the circles of radius eps around some of them.

void dbscan_plot_draw(const DbscanPicture *picture);

// The circle of the row under the pointer, and a card about that row.
void dbscan_plot_describe(const DbscanPicture *picture);

// panel.c: the clusters, a key to the kinds of row, and the curve.

typedef struct {
    Rect clusters, key, curve; // any may be empty
} DbscanPanel;

// In a frame of this area. It is the same for any clusters, so that the curve stays under the
// pointer while they change.
DbscanPanel dbscan_panel_layout(const Canvas *canvas, Rect area);
void dbscan_panel_draw(const DbscanPicture *picture, DbscanPanel panel);

// curve.c: the rows' core distances in order, with eps as a level line. The rows under it are core.

void dbscan_curve_draw(const DbscanPicture *picture, Rect area);

// A press on the curve takes hold of eps, and letting go asks for the recipe with that eps.
Response dbscan_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture);

// words.c

void dbscan_heading_draw(const DbscanPicture *picture, Rect area);
void dbscan_caption_draw(const DbscanPicture *picture, Rect area);
