// How far a plot's box reaches.
#include "scene/plot/plot.h"

#include "space/sample.h"
#include "util/blocks.h"
#include "util/keyed.h"

#include <math.h>

enum { SAMPLE_ROWS = 8192 };
enum { FEWEST_FENCED = 1001 }; // in a small table, every row matters;

static const Range everything = {-INFINITY, INFINITY};
static const double margin = 0.025;
static const float filled_margin = 1.06F;
// Rows are moved to the edge only if that shortens their axis by this share of what is left.
static const double least_gain = 0.25;
static const double shortest_side = 0.3; // of a box, beside its longest
static const double narrowest_flat = 1.3, widest_flat = 2.4;

// With `trimmed` values off each end and `slack` times the span of the rest on either side. Values
// that are nearly all the same set no bounds.
static Range trimmed_range(const Keyed *sorted, size_t count, double trimmed, double slack)
{
    size_t first = MAX((size_t)trimmed, 1);
    Range core = {sorted[first].value, sorted[count - 1 - first].value};
    return core.low < core.high ? range_padded(core, slack) : everything;
}

// Beyond the fence, a row is far out: it is one of a very few and stands a little apart, or one in
// a hundred and stands far apart. So the tails of a normal cloud of any size stay in.
static Range fence_of(Keyed *values, size_t count, size_t rows)
{
    if (count < FEWEST_FENCED)
        return everything;
    keyed_sort(values, count);
    double very_few = (double)count / sqrt((double)rows) / 4;
    Range near = trimmed_range(values, count, very_few, 0.15 + 25 / (double)rows);
    Range far = trimmed_range(values, count, (double)count / 100, 3);
    return (Range){fmax(near.low, far.low), fmin(near.high, far.high)};
}

static void measure_fences(const Space *space, Range fences[VIEW_AXES])
{
    size_t rows = space->points.rows;
    size_t count = MIN(rows, SAMPLE_ROWS);
    g_autofree uint32_t *sample = sample_rows(rows, count);
    g_autofree Keyed *values = g_new0(Keyed, VIEW_AXES * count);
    for (size_t i = 0; i < count; i++) {
        double view[VIEW_AXES];
        space_point_to_view(space, matrix_row(space->points, sample[i]), view);
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            values[axis * count + i].value = view[axis];
    }
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        fences[axis] = fence_of(values + axis * count, count, rows);
}

static Range worth_showing(Range fenced, Range all)
{
    Range near = range_padded(fenced, least_gain);
    return (Range){all.low >= near.low ? all.low : fenced.low,
                   all.high <= near.high ? all.high : fenced.high};
}

static void measure_bulk(const Space *space, const Range fences[VIEW_AXES], Range bulk[VIEW_AXES],
                         Range all[VIEW_AXES])
{
    Matrix points = space->points;
    double low[VIEW_AXES] = {INFINITY, INFINITY, INFINITY};
    double high[VIEW_AXES] = {-INFINITY, -INFINITY, -INFINITY};
    double lowest[VIEW_AXES] = {INFINITY, INFINITY, INFINITY};
    double highest[VIEW_AXES] = {-INFINITY, -INFINITY, -INFINITY};
    bool threaded = pass_wants_threads(matrix_size(points));
#pragma omp parallel for reduction(min : low, lowest) reduction(max : high, highest) if (threaded)
    for (size_t row = 0; row < points.rows; row++) {
        double view[VIEW_AXES];
        space_point_to_view(space, matrix_row(points, row), view);
        for (size_t axis = 0; axis < VIEW_AXES; axis++) {
            lowest[axis] = MIN(lowest[axis], view[axis]);
            highest[axis] = MAX(highest[axis], view[axis]);
            if (view[axis] < fences[axis].low || view[axis] > fences[axis].high)
                continue;
            low[axis] = MIN(low[axis], view[axis]);
            high[axis] = MAX(high[axis], view[axis]);
        }
    }
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        // A component with no variance holds only rounding noise, which must not be stretched.
        bool noise = space->loadings && high[axis] - low[axis] < 1e-9 * (high[0] - low[0]);
        all[axis] = noise ? (Range){0, 0} : (Range){lowest[axis], highest[axis]};
        Range fenced = {low[axis], high[axis]};
        bulk[axis] = noise ? all[axis] : worth_showing(fenced, all[axis]);
    }
}

// Lengthens short sides, so that the box is no sliver. Returns the longest.
static double fill_out(double sides[VIEW_AXES], size_t axes)
{
    if (axes == 2) {
        sides[0] = fmax(sides[0], narrowest_flat * sides[1]);
        sides[1] = fmax(sides[1], sides[0] / widest_flat);
    }
    double longest = fmax(sides[0], fmax(sides[1], sides[2]));
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        sides[axis] = fmax(sides[axis], shortest_side * longest);
    return longest;
}

void plot_measure_box(Plot *plot)
{
    const Space *space = plot->space;
    if (space_is_picture(space)) {
        for (size_t axis = 0; axis < VIEW_AXES; axis++) {
            plot->ranges[axis] = range_padded((Range){0, UINT8_MAX}, margin);
            plot->shape[axis] = plot->filled[axis] = 1;
        }
        return;
    }
    Range fences[VIEW_AXES];
    Range bulk[VIEW_AXES];
    Range all[VIEW_AXES];
    measure_fences(space, fences);
    measure_bulk(space, fences, bulk, all);
    double units[VIEW_AXES] = {0};
    double sides[VIEW_AXES] = {0};
    for (size_t axis = 0; axis < space->axes; axis++) {
        units[axis] = space_axis_unit(space, axis);
        if (units[axis] > 0)
            sides[axis] = (bulk[axis].high - bulk[axis].low) / units[axis];
    }
    double longest = fill_out(sides, space->axes);

    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        // Where a side has been lengthened, there may be room for every row after all.
        if (all[axis].high - all[axis].low <= sides[axis] * units[axis])
            bulk[axis] = all[axis];
        double middle = bulk[axis].low / 2 + bulk[axis].high / 2;
        double half = sides[axis] * units[axis] / 2;
        plot->ranges[axis] = range_padded((Range){middle - half, middle + half}, margin);
        plot->shape[axis] = longest > 0 ? (float)(sides[axis] / longest) : 1;
        float out =
            fmaxf(-plot_place(plot, axis, all[axis].low), plot_place(plot, axis, all[axis].high));
        plot->filled[axis] = out > 1e-7F ? fminf(filled_margin * out, 1) : 1;
    }
}
