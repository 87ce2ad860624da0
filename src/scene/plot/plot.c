#include "scene/plot/plot.h"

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
                                     ? (uint32_t)plot->class_count
                                     : (uint32_t)dataset->classes[row];
    }
    for (uint32_t row = 0; row < plot->rows; row++)
        if (spot_edge_axis(plot_row_spot(plot, row), VIEW_AXES) < VIEW_AXES)
            g_array_append_val(plot->outliers, row);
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

Plot *plot_new(Space *space, const Plot *like, GError **error)
{
    g_autoptr(Plot) plot = g_atomic_rc_box_new0(Plot);
    plot->space = space_ref(space);
    plot->rows = space->points.rows;
    plot->axes = space->axes;
    plot->class_count = space->dataset->table->class_count;
    plot->is_fixed = like != NULL;
    plot->outliers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    plot->id = id_new();
    if (!allocate_rows(plot, error))
        return NULL;

    name_axes(plot);
    if (like) {
        memcpy(plot->ranges, like->ranges, sizeof plot->ranges);
        memcpy(plot->shape, like->shape, sizeof plot->shape);
        memcpy(plot->filled, like->filled, sizeof plot->filled);
    } else {
        plot_measure_box(plot);
    }
    if (space_is_picture(space) && !plot->classes)
        place_pixels(plot);
    else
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

double plot_value(const Plot *plot, size_t axis, float place)
{
    Range range = plot->ranges[axis];
    return range.low + (range.high - range.low) * (place + 1.0) / 2;
}

double plot_unit(const Plot *plot, size_t axis)
{
    return 2 * space_axis_unit(plot->space, axis) /
           (plot->ranges[axis].high - plot->ranges[axis].low);
}

GStrv plot_row_names(const Plot *plot, const size_t *rows, size_t count, size_t longest)
{
    const Dataset *dataset = plot->space->dataset;
    g_auto(GStrv) names = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        GString *name = g_string_new(NULL);
        table_append_row_name(dataset->table, dataset_table_row(dataset, rows[i]), name);
        names[i] = g_string_free(name, FALSE);
    }
    return text_shorten((const char *const *)names, count, longest);
}

Plot *plot_draft(DrawList *list, const Plot *plot, const uint32_t *rows, size_t count)
{
    Plot *draft = draw_list_copy(list, plot, sizeof *plot);
    draft->rows = count;
    draft->outliers = draw_list_keep(list, g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                     (GDestroyNotify)g_array_unref);
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        draft->spots[axis] = draw_list_alloc(list, count * sizeof(float));
        for (size_t i = 0; i < count; i++)
            draft->spots[axis][i] = plot->spots[axis][rows ? rows[i] : i];
    }
    if (rows && plot->classes) {
        draft->classes = draw_list_alloc(list, count * sizeof *draft->classes);
        for (size_t i = 0; i < count; i++)
            draft->classes[i] = plot->classes[rows[i]];
    }
    return draft;
}

void plot_draft_place(Plot *draft, uint32_t row, Spot spot)
{
    spot = spot_in_box(spot);
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        draft->spots[axis][row] = spot.at[axis];
    if (spot_edge_axis(spot, VIEW_AXES) < VIEW_AXES)
        g_array_append_val(draft->outliers, row);
}
