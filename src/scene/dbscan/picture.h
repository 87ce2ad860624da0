// What the parts of a picture of DBSCAN share.
#pragma once

#include "analysis/memo.h"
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
    Memo shadings;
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
