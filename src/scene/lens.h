// Where a plot lands in a picture, for one camera.
#pragma once

#include "scene/plot.h"
#include "scene/stage.h"

typedef struct {
    const Plot *plot;
    Rect area;  // of the plot with its labels
    Rect frame; // where rows can be seen: the area for a box, and inside the axes for a flat plot
    Projection projection;
    Spot eye; // of a box: where it is seen from
    float zoom;
    bool whole;    // neither zoomed in nor panned, so all of the plot is in the frame
    bool labelled; // false for a thumbnail, which has no room for ticks
} Lens;

// At zoom 1 the box fits `area` at every azimuth, so its size stays the same as it turns.
Lens lens_new(const Stage *stage, const Plot *plot, Rect area, Camera camera);

static inline Point lens_project(const Lens *lens, Spot spot)
{
    return project(&lens->projection, spot.at);
}

// From -1, nearest, to 1.
static inline float lens_depth(const Lens *lens, Spot spot)
{
    return projection_row(lens->projection.depth, spot.at);
}

// The spot that is seen at `pixel`, as far away as `beside`. It may be outside the box.
Spot lens_unproject(const Lens *lens, Point pixel, Spot beside);

// The row drawn closest to `pixel` and within `reach` of it. Takes a pass over the rows.
bool lens_pick_row(const Lens *lens, Point pixel, float reach, size_t *row);

// The camera after `seconds` of turning, if the view turns.
Camera camera_turned(const View *view, double seconds);

// The seconds of turning to show at `time` in a film that moves for `duration`. It starts and stops
// gently, a whole number of quarter turns apart.
double film_turning(double time, double duration);
