// The rows of a space as they are drawn. A spot is a position in the plot's box, which runs from -1
// to 1 along each axis. To draw a plot:
//
//   Viewport viewport = viewport_new(canvas, plot, area, camera);
//   axes_draw(canvas, &viewport);
//   Cloud cloud = marks_cloud(canvas, &viewport);   // colour it, then draw_cloud
//   marks_centres(...), marks_labels(...)
//   draw_unclip(canvas->list);
#pragma once

#include "draw/list.h"
#include "scene/plot/ticks.h"
#include "space/space.h"

typedef struct {
    float at[VIEW_AXES];
} Spot;

#define PLOT_EDGE 0.98F // where whatever lies beyond the box is kept

// Immutable and reference-counted.
typedef struct {
    Space *space;
    uint64_t id; // no other plot has it
    size_t rows;
    size_t axes;
    Range ranges[VIEW_AXES];
    char *names[VIEW_AXES];
    float shape[VIEW_AXES];  // the box's sides in the clustered space, the longest 1
    float filled[VIEW_AXES]; // how far from the middle the rows reach, with a margin; at most 1

    bool is_fixed; // it keeps its box and its place while rows come and go

    float *spots[VIEW_AXES]; // along each axis, for each row; a strip is spread over the second
    GArray *outliers;        // of uint32_t: the rows that are kept at the edge

    uint32_t *classes; // each row's class, or the class count for none; NULL without classes
    size_t class_count;
} Plot;

// The box holds the bulk of the rows; or it is that of `like`, which has as many axes, unless that
// is NULL. It takes a few passes over the rows, and 12 to 16 bytes for each.
Plot *plot_new(Space *space, const Plot *like, GError **error);
Plot *plot_ref(Plot *plot);
void plot_unref(Plot *plot);

static inline Spot plot_row_spot(const Plot *plot, size_t row)
{
    return (Spot){{plot->spots[0][row], plot->spots[1][row], plot->spots[2][row]}};
}

// Of a point in the clustered space. One outside the box is put at its edge, to stay in sight.
Spot plot_point_spot(const Plot *plot, const double *point);

// The same, but where it truly is, for shapes that may reach out of the box.
Spot plot_point_place(const Plot *plot, const double *point);

// The nearest spot in the box.
static inline Spot spot_in_box(Spot spot)
{
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        spot.at[axis] = CLAMP(spot.at[axis], -PLOT_EDGE, PLOT_EDGE);
    return spot;
}

// The first of so many axes along which it is at the edge, or else their number.
static inline size_t spot_edge_axis(Spot spot, size_t axes)
{
    size_t axis = 0;
    while (axis < axes && fabsf(spot.at[axis]) < PLOT_EDGE)
        axis++;
    return axis;
}

static inline float spot_dot(Spot a, Spot b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline Spot spot_times(Spot spot, const float factors[VIEW_AXES])
{
    return (Spot){{spot.at[0] * factors[0], spot.at[1] * factors[1], spot.at[2] * factors[2]}};
}

static inline Spot spot_mix(Spot from, Spot to, float amount)
{
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        from.at[axis] = mix(from.at[axis], to.at[axis], amount);
    return from;
}

// The names of some rows, shortened together to `longest` characters. Free them with g_strfreev.
GStrv plot_row_names(const Plot *plot, const size_t *rows, size_t count, size_t longest);

// Where `value` lies along an axis.
static inline float plot_place(const Plot *plot, size_t axis, double value)
{
    Range range = plot->ranges[axis];
    return (float)(2 * (value - range.low) / (range.high - range.low) - 1);
}

// The value that lies there.
double plot_value(const Plot *plot, size_t axis, float place);

// How far along an axis of the box a distance of 1 between points reaches.
double plot_unit(const Plot *plot, size_t axis);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plot, plot_unref)

// For plot_new: sets the ranges, which hold the bulk of the rows but not far outliers, the
// shape, and how much is filled.
void plot_measure_box(Plot *plot);

// A plot for one picture, in the list's memory: of the `count` listed rows, or of the first so many
// for NULL. None of them is an outlier until it is moved.
Plot *plot_draft(DrawList *list, const Plot *plot, const uint32_t *rows, size_t count);

// Moves a row. One that lies beyond the box is kept at its edge.
void plot_draft_place(Plot *draft, uint32_t row, Spot spot);
