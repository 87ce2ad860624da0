#include "scene/plot/plot.h"

#include "util/blocks.h"
#include "util/id.h"
#include "util/memory.h"

#include <math.h>

static const double box_margin = 0.04;
static const float shortest_side = 0.72F;

static void measure_ranges(Plot *plot)
{
    Matrix points = plot->space->points;
    double low[VIEW_AXES] = {INFINITY, INFINITY, INFINITY};
    double high[VIEW_AXES] = {-INFINITY, -INFINITY, -INFINITY};
    bool threaded = pass_wants_threads(matrix_size(points));
#pragma omp parallel for reduction(min : low) reduction(max : high) if (threaded)
    for (size_t row = 0; row < points.rows; row++) {
        double view[VIEW_AXES];
        space_point_to_view(plot->space, matrix_row(points, row), view);
        for (size_t axis = 0; axis < VIEW_AXES; axis++) {
            low[axis] = MIN(low[axis], view[axis]);
            high[axis] = MAX(high[axis], view[axis]);
        }
    }
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        // A component with no variance holds only rounding noise, which must not fill the box.
        if (plot->space->loadings && high[axis] - low[axis] < 1e-9 * (high[0] - low[0]))
            low[axis] = high[axis] = 0;
        plot->ranges[axis] = range_padded((Range){low[axis], high[axis]}, box_margin);
    }
}

// The sides follow the spreads that the clustering sees, short of making the box a sliver.
static void choose_shape(Plot *plot)
{
    const Space *space = plot->space;
    double sides[VIEW_AXES] = {0};
    double longest = 0;
    for (size_t axis = 0; axis < plot->axes; axis++) {
        sides[axis] = plot->ranges[axis].high - plot->ranges[axis].low;
        if (!space->loadings && space->options.scale == SCALE_Z)
            sides[axis] = space->deviations[axis] > 0 ? sides[axis] / space->deviations[axis] : 0;
        longest = fmax(longest, sides[axis]);
    }
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        plot->shape[axis] = longest > 0 ? fmaxf((float)(sides[axis] / longest), shortest_side) : 1;
}

static char *axis_name(const Space *space, size_t axis)
{
    if (space->loadings)
        return g_strdup_printf("PC%zu · %.0f%%", axis + 1, 100 * space->explained[axis]);
    return g_strdup(dataset_feature_name(space->dataset, axis));
}

// Spreads a strip's rows evenly, by multiples of the golden ratio.
static float strip_height(size_t row)
{
    uint32_t turn = (uint32_t)row * 2654435769U + 0x40000000U;
    return 0.85F * ((float)turn / 2147483648.0F - 1);
}

static void place_rows(Plot *plot)
{
    const Dataset *dataset = plot->space->dataset;
#pragma omp parallel for if (pass_wants_threads(matrix_size(plot->space->points)))
    for (size_t row = 0; row < plot->rows; row++) {
        Spot spot = plot_point_spot(plot, matrix_row(plot->space->points, row));
        if (plot->axes == 1)
            spot.at[1] = strip_height(row);
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            plot->spots[axis][row] = spot.at[axis];
        if (plot->classes)
            plot->classes[row] = dataset->classes[row] == NO_CLASS
                                     ? (uint32_t)dataset->table->class_count
                                     : (uint32_t)dataset->classes[row];
    }
}

static bool allocate_rows(Plot *plot, GError **error)
{
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        plot->spots[axis] = memory_new(float, plot->rows, error);
        if (!plot->spots[axis])
            return false;
    }
    if (!plot->space->dataset->classes)
        return true;
    plot->classes = memory_new(uint32_t, plot->rows, error);
    return plot->classes != NULL;
}

Plot *plot_new(Space *space, GError **error)
{
    g_autoptr(Plot) plot = g_atomic_rc_box_new0(Plot);
    plot->space = space_ref(space);
    plot->rows = space->points.rows;
    plot->axes = space->axes;
    plot->spots_id = id_new();
    plot->classes_id = id_new();
    if (!allocate_rows(plot, error))
        return NULL;

    for (size_t axis = 0; axis < plot->axes; axis++)
        plot->names[axis] = axis_name(space, axis);
    measure_ranges(plot);
    choose_shape(plot);
    place_rows(plot);
    return g_steal_pointer(&plot);
}

Plot *plot_ref(Plot *plot)
{
    return g_atomic_rc_box_acquire(plot);
}

static void plot_clear(void *data)
{
    Plot *plot = data;
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        g_free(plot->names[axis]);
        memory_free(plot->spots[axis]);
    }
    memory_free(plot->classes);
    space_unref(plot->space);
}

void plot_unref(Plot *plot)
{
    g_atomic_rc_box_release_full(plot, plot_clear);
}

Spot plot_point_place(const Plot *plot, const double *point)
{
    double view[VIEW_AXES];
    space_point_to_view(plot->space, point, view);
    Spot spot;
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        spot.at[axis] = plot_place(plot, axis, view[axis]);
    return spot;
}

Spot plot_point_spot(const Plot *plot, const double *point)
{
    return spot_in_box(plot_point_place(plot, point));
}

void plot_spot_to_view(const Plot *plot, Spot spot, double view[VIEW_AXES])
{
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        Range range = plot->ranges[axis];
        view[axis] = range.low + (range.high - range.low) * (spot.at[axis] + 1) / 2;
    }
}
