// The box has one scale on every axis throughout, so what moves in it has truly changed.
#include "scene/opening/steps.h"

static double between(double from, double to, double amount)
{
    return from + (to - from) * amount;
}

// A cube that has room for every turn, which then closes in on the components.
static void fit_to_turns(Plot *plot, float closed)
{
    double reach = 0;
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        reach = fmax(reach, fmax(-plot->ranges[axis].low, plot->ranges[axis].high));
    double longest = 0;
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        Range *range = &plot->ranges[axis];
        *range = (Range){between(-reach, range->low, closed), between(reach, range->high, closed)};
        longest = fmax(longest, range->high - range->low);
    }
    for (size_t axis = 0; closed < 1 && axis < VIEW_AXES; axis++) {
        plot->shape[axis] = (float)((plot->ranges[axis].high - plot->ranges[axis].low) / longest);
        plot->filled[axis] = mix(1, plot->filled[axis], closed);
    }
}

static void fit_to_standard_units(Plot *plot, const Standardiser *standardiser)
{
    for (size_t axis = 0; axis < plot->axes; axis++) {
        Range range = plot->ranges[axis];
        plot->ranges[axis] = standardiser->deviations[axis] > 0
                                 ? (Range){standard_from_value(standardiser, axis, range.low),
                                           standard_from_value(standardiser, axis, range.high)}
                                 : (Range){-1, 1};
    }
}

// Part of the way from the file's units, a value is offset + factor * the standard one.
typedef struct {
    double offset, factor;
} Rescaling;

// Moves the box's ranges from standard units to those of the moment.
static void unscale(const OpeningMoment *moment, Plot *plot, Rescaling units[VIEW_AXES])
{
    const Standardiser *standardiser = &moment->space->preparation.standardiser;
    double amount = opening_progress(moment, OPENING_STANDARDISE);
    double widest = 0;
    for (size_t axis = 0; axis < plot->axes; axis++)
        widest = fmax(widest, standardiser->deviations[moment->opening->features[axis]]);
    for (size_t axis = 0; axis < plot->axes && amount < 1 && widest > 0; axis++) {
        size_t feature = moment->opening->features[axis];
        double deviation = standardiser->deviations[feature];
        double unit = pow(widest, 1 - amount);
        double factor = unit * between(deviation / widest, 1, amount);
        double offset =
            (1 - amount) * standardiser->means[feature] * (deviation > 0 ? factor / deviation : 1);
        units[axis] = (Rescaling){offset, factor};

        Range range = plot->ranges[axis];
        double middle = offset + factor * (range.low + range.high) / 2;
        double half = unit * (range.high - range.low) / 2;
        plot->ranges[axis] = (Range){middle - half, middle + half};
    }
}

// The rest of the solver's work takes each row straight to its components.
static void place_rows(const OpeningMoment *moment, Plot *plot, const Plot *last,
                       const Rescaling units[VIEW_AXES])
{
    const Opening *opening = moment->opening;
    double finished = moment->space->loadings ? opening_progress(moment, OPENING_FINISH) : 0;
    g_auto(Matrix) turned = matrix_new(opening->standard.columns, 1);
    for (uint32_t row = 0; row < plot->rows; row++) {
        memcpy(turned.values, matrix_row(opening->standard, row), turned.rows * sizeof(double));
        opening_turn(moment, turned);
        Spot spot = plot_row_spot(plot, row); // as in the last plot, with the heights in a strip
        for (size_t axis = 0; axis < plot->axes; axis++) {
            double value = units[axis].offset + units[axis].factor * turned.values[axis];
            value = between(value, plot_value(last, axis, spot.at[axis]), finished);
            spot.at[axis] = plot_place(plot, axis, value);
        }
        plot_draft_place(plot, row, spot);
    }
}

Plot *opening_plot(const Canvas *canvas, const OpeningMoment *moment, const Plot *last)
{
    Plot *plot = plot_draft(canvas->list, last, moment->opening->rows, moment->opening->shown);
    plot->space = moment->opening->plain;
    if (moment->space->loadings)
        fit_to_turns(plot, opening_progress(moment, OPENING_SCREE));
    else
        fit_to_standard_units(plot, &moment->space->preparation.standardiser);
    bool turning = moment->space->loadings && moment->kind < OPENING_SCREE;
    for (size_t axis = 0; turning && axis < VIEW_AXES; axis++)
        plot->names[axis] = opening_axis_name(canvas, moment, axis, moment->rotations);
    Rescaling units[VIEW_AXES] = {{.factor = 1}, {.factor = 1}, {.factor = 1}};
    unscale(moment, plot, units);
    place_rows(moment, plot, last, units);
    return plot;
}
