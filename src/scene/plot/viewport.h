// Where a plot lands in a picture, for one camera.
#pragma once

#include "scene/canvas.h"
#include "scene/plot/plot.h"

typedef struct {
    const Plot *plot;
    size_t axes; // in sight: 2 for the flat view of a box
    Rect area;   // of the plot with its labels
    Rect frame;  // where rows can be seen: the area for a box, and inside the axes for a flat plot
    Projection projection;
    Spot reach; // how far from the middle the box is in sight: 1, unless it is stretched
    Spot eye;   // of a box: where it is seen from, in those reaches
    Spot rightwards, downwards; // steps that are seen as one pixel, at the depth of the middle
    float zoom;
    bool whole;    // neither zoomed in nor panned, so all of the plot is in the frame
    bool labelled; // false for a thumbnail, which has no room for ticks
} Viewport;

static inline size_t view_axes(const View *view, const Plot *plot)
{
    return view->kind == VIEW_FLAT ? MIN(plot->axes, 2) : plot->axes;
}

// The clustered space has one scale on every axis, unless the canvas's view stretches it. At zoom 1
// the box fits `area`. Its size holds while it is seen from near its broad side, and changes only a
// little, and smoothly, on the way round.
Viewport viewport_new(const Canvas *canvas, const Plot *plot, Rect area, Camera camera);

// The same, with no room for labels however large it is.
Viewport viewport_thumbnail(const Canvas *canvas, const Plot *plot, Rect area, Camera camera);

static inline Point viewport_project(const Viewport *viewport, Spot spot)
{
    return project(&viewport->projection, spot.at);
}

static inline Point viewport_row(const Viewport *viewport, size_t row)
{
    return viewport_project(viewport, plot_row_spot(viewport->plot, row));
}

// From -1, nearest, to 1.
static inline float viewport_depth(const Viewport *viewport, Spot spot)
{
    return projection_row(viewport->projection.depth, spot.at);
}

// The zoom at which the rows, rather than the whole box, just fit. It looks at a sample of them.
float viewport_closest_zoom(const Viewport *viewport);

// One of four, in order round the wall at `side` (-1 or 1) of `axis`.
Spot viewport_wall_corner(const Viewport *viewport, size_t axis, float side, size_t corner);

// A wall is drawn while the eye is on its inner side, and comes and goes edge on.
float viewport_wall_opacity(const Viewport *viewport, size_t axis, float side);

// What the walls cover of an axis, in the view.
Range viewport_range(const Viewport *viewport, size_t axis);

// The spot that is seen at `pixel`, as far away as `beside`. It may be outside the box.
Spot viewport_unproject(const Viewport *viewport, Point pixel, Spot beside);

// The row drawn closest to `pixel` and within `reach` of it. Takes a pass over the rows.
bool viewport_pick_row(const Viewport *viewport, Point pixel, float reach, size_t *row);

// Where a box is best seen from, and how the camera moves about it.

enum { CAMERA_STAGES = 8 };

// The picture's own directions, and the way that it looks, as vectors of length 1.
typedef struct {
    Spot right, up, away;
} CameraAxes;

CameraAxes camera_axes(Camera camera);

// The camera, turned to where the clusters part best and their centres' travel shows. `stages` are
// the centres at up to CAMERA_STAGES moments, in order. With none, it has the usual angles.
Camera camera_parting(Camera camera, const Plot *plot, const Matrix *stages, size_t count);

// Degrees to add to the azimuth, in a sway that starts from rest.
float camera_sway(double seconds);

// The same, in a sway that is also at rest, and back in the middle, after `duration`.
float camera_sway_within(double seconds, double duration);
