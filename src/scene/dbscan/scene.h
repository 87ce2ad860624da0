// DBSCAN as pictures: what their parts share, and then each part.
#pragma once

#include "method/dbscan/dbscan.h"
#include "scene/dbscan/shading.h"
#include "scene/scene.h"

enum { CURVE_POINTS = 400 };

// A row whose circle shows what eps means.
typedef struct {
    size_t row;
    size_t neighbours; // within eps, counting itself; 0 if there is no such row
} Example;

typedef struct {
    Scene scene;
    const DbscanCourse *course;
    double curve[CURVE_POINTS]; // core distances, evenly taken from the least to the greatest
    size_t curve_points;
    Example core_example, other_example;
} DbscanScene;

typedef enum { PART_COUNT, PART_WAVE, PART_END, PART_DRAG } Part;

typedef struct {
    const Canvas *canvas;
    const Frame *frame;
    const DbscanScene *scene;
    const Dbscan *dbscan;
    Part part;
    size_t step;
    size_t turn, wave; // of PART_WAVE
    float phase;       // how much of the step is done, from 0 to 1
    bool hurried;      // steps pass too fast to be told apart
    double eps;        // even in a drag
    Shading *shading;  // once the step is done; the list keeps it
} DbscanPicture;

// Fills in what the scene shows of its course at every step.
void dbscan_scene_survey(DbscanScene *scene);

DbscanPicture dbscan_picture(const Canvas *canvas, const Frame *frame);

// Without a canvas or a shading.
DbscanPicture dbscan_moment(const Frame *frame);

// Counting itself. It takes a pass over the rows.
size_t count_neighbours(Matrix points, size_t row, double eps);

// How long DBSCAN's steps take. However many waves there are, they share a bounded time.

double dbscan_step_seconds(const DbscanCourse *course, size_t step);

// Where the playhead is after so many seconds more.
double dbscan_played(const DbscanCourse *course, double playhead, double seconds);

// The rows, and the circles of radius eps around some of them.

#define CIRCLE_WIDTH 1.3F

void dbscan_plot_draw(const DbscanPicture *picture, const Viewport *viewport);

// The circle of the row under the pointer, and a card about that row.
void dbscan_plot_describe(const DbscanPicture *picture, const Viewport *viewport);

// Whether border rows are few enough to be ringed, as well as pale.
bool dbscan_rings_borders(const DbscanPicture *picture);

// Whether distances are measured in more dimensions than are in sight.
bool dbscan_is_projected(const DbscanPicture *picture);

// Beside the plot: the clusters, a key to the kinds of row, and the curve.

typedef struct {
    Rect clusters, key, curve;
} DbscanPanel;

// The same for any clusters, so that the curve stays under the pointer while they change.
DbscanPanel dbscan_panel_layout(const Canvas *canvas, Rect area);

void dbscan_panel_draw(const DbscanPicture *picture, Rect area);

// The rows' core distances in order, with eps as a level line: the rows under it are core.

// In each, an empty `area` has no curve.
void dbscan_curve_draw(const DbscanPicture *picture, Rect area);

// A press on the curve takes hold of eps, and letting go asks for the recipe with that eps.
Response dbscan_curve_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture);

// What a picture of DBSCAN says.

// As in a scene's type: "Cluster 2    Wave 14"
ShortText dbscan_title(const Frame *frame);

void dbscan_heading_draw(const DbscanPicture *picture, Rect area);
void dbscan_caption_draw(const DbscanPicture *picture, Rect area);
