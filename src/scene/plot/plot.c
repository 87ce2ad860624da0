#include "scene/plot/plot.h"

#include "scene/plot/extent.h"
#include "util/blocks.h"
#include "util/id.h"
#include "util/memory.h"

#include <math.h>

enum { LONGEST_FLAT_NAME = 56, LONGEST_BOX_NAME = 22 };

static void name_axes(Plot *plot)
{
    const Space *space = plot->space;
    const char *features[VIEW_AXES];
    for (size_t axis = 0; axis < plot->axes; axis++)
        features[axis] = dataset_feature_name(space->dataset, axis);
    g_auto(GStrv) names = text_shorten(
        features, plot->axes, plot->axes == VIEW_AXES ? LONGEST_BOX_NAME : LONGEST_FLAT_NAME);
    for (size_t axis = 0; axis < plot->axes; axis++) {
        bool logged = log_scale_used(space_axis_scale(space, axis));
        plot->names[axis] =
            space->loadings
                ? g_strdup_printf("PC%zu · %.0f%%", axis + 1, 100 * space->explained[axis])
                : g_strconcat(names[axis], logged ? " (log)" : "", NULL);
    }
}

static void measure(Plot *plot)
{
    Extent extent = extent_measure(plot->space);
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        plot->ranges[axis] = extent.ranges[axis];
        plot->shape[axis] = extent.shape[axis];
        plot->walls[axis] = (Range){plot_place(plot, axis, extent.walls[axis].low),
                                    plot_place(plot, axis, extent.walls[axis].high)};
    }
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

// Every colour lies inside the cube, at one of a few places along each axis.
static void place_pixels(Plot *plot)
{
    float places[UINT8_MAX + 1];
    for (int level = 0; level <= UINT8_MAX; level++)
        places[level] = plot_place(plot, 0, level);
    Matrix points = plot->space->points;
#pragma omp parallel for if (pass_wants_threads(matrix_size(points)))
    for (size_t row = 0; row < points.rows; row++)
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            plot->spots[axis][row] = places[(uint8_t)matrix_row(points, row)[axis]];
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        plot->filled[axis] = 1;
}

static void survey_spots(Plot *plot)
{
    static const float margin = 1.06F;
    float farthest[VIEW_AXES] = {0};
    for (uint32_t row = 0; row < plot->rows; row++) {
        bool at_edge = false;
        for (size_t axis = 0; axis < VIEW_AXES; axis++) {
            float out = fabsf(plot->spots[axis][row]);
            farthest[axis] = MAX(farthest[axis], out);
            at_edge |= out >= PLOT_EDGE;
        }
        if (at_edge)
            g_array_append_val(plot->outliers, row);
    }
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        plot->filled[axis] = farthest[axis] > 1e-7F ? fminf(margin * farthest[axis], 1) : 1;
}

static bool is_walled_in(const Plot *plot, Spot spot)
{
    bool inside = true;
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        inside &= spot.at[axis] >= plot->walls[axis].low && spot.at[axis] <= plot->walls[axis].high;
    return inside;
}

// Directions are told apart by the cell of the box's surface that they pass through.
static void find_rim(Plot *plot)
{
    enum { CELLS = 8, DIRECTIONS = 2 * VIEW_AXES * CELLS * CELLS };
    Spot farthest[DIRECTIONS];
    float lengths[DIRECTIONS] = {0};
    for (size_t row = 0; row < plot->rows; row++) {
        Spot spot = plot_row_spot(plot, row);
        if (is_walled_in(plot, spot))
            continue;
        size_t face = fabsf(spot.at[1]) > fabsf(spot.at[0]);
        face = fabsf(spot.at[2]) > fabsf(spot.at[face]) ? 2 : face;
        if (spot.at[face] == 0)
            continue;
        size_t direction = 2 * face + (spot.at[face] > 0);
        for (size_t turn = 1; turn < VIEW_AXES; turn++) {
            float slope = spot.at[(face + turn) % VIEW_AXES] / spot.at[face];
            direction = direction * CELLS + MIN((size_t)((slope + 1) * CELLS / 2), CELLS - 1);
        }
        float length = hypotf(hypotf(spot.at[0], spot.at[1]), spot.at[2]);
        if (length > lengths[direction]) {
            lengths[direction] = length;
            farthest[direction] = spot;
        }
    }
    for (size_t direction = 0; direction < DIRECTIONS; direction++)
        if (lengths[direction] > 0)
            g_array_append_val(plot->rim, farthest[direction]);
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

static void copy_extent(Plot *plot, const Plot *like)
{
    memcpy(plot->ranges, like->ranges, sizeof like->ranges);
    memcpy(plot->walls, like->walls, sizeof like->walls);
    memcpy(plot->shape, like->shape, sizeof like->shape);
}

Plot *plot_new(Space *space, GError **error)
{
    return plot_new_like(space, NULL, error);
}

Plot *plot_new_like(Space *space, const Plot *like, GError **error)
{
    g_autoptr(Plot) plot = g_atomic_rc_box_new0(Plot);
    plot->space = space_ref(space);
    plot->rows = space->points.rows;
    plot->axes = space->axes;
    plot->rim = g_array_new(FALSE, FALSE, sizeof(Spot));
    plot->outliers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    plot->spots_id = id_new();
    plot->classes_id = id_new();
    if (!allocate_rows(plot, error))
        return NULL;

    name_axes(plot);
    if (like)
        copy_extent(plot, like);
    else
        measure(plot);
    if (space_is_picture(space) && !plot->classes) {
        place_pixels(plot);
        return g_steal_pointer(&plot);
    }
    place_rows(plot);
    survey_spots(plot);
    if (like)
        memcpy(plot->filled, like->filled, sizeof like->filled);
    if (plot->axes == VIEW_AXES)
        find_rim(plot);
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
    g_array_unref(plot->rim);
    g_array_unref(plot->outliers);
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
        view[axis] = range.low + (range.high - range.low) * (spot.at[axis] + 1.0) / 2;
    }
}
