// The box has one scale on every axis throughout, so what moves in it has truly changed.
#include "scene/plot/plot.h"
#include "scene/opening/steps.h"
#include "util/id.h"
#include "util/memory.h"

enum { LONGEST_NAME = 22 };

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
} Units;

// Moves the box's ranges from standard units to those of the moment.
static void unscale(const OpeningMoment *moment, Plot *plot, Units units[VIEW_AXES])
{
    const Standardiser *standardiser = &moment->space->preparation.standardiser;
    double amount = opening_progress(moment, OPENING_STANDARDISE);
    double widest = 0;
    for (size_t axis = 0; axis < plot->axes; axis++)
        widest = fmax(widest, standardiser->deviations[opening_feature(moment, axis)]);
    for (size_t axis = 0; axis < plot->axes && amount < 1 && widest > 0; axis++) {
        size_t feature = opening_feature(moment, axis);
        double deviation = standardiser->deviations[feature];
        double unit = pow(widest, 1 - amount);
        double factor = unit * between(deviation / widest, 1, amount);
        double offset =
            (1 - amount) * standardiser->means[feature] * (deviation > 0 ? factor / deviation : 1);
        units[axis] = (Units){offset, factor};

        Range range = plot->ranges[axis];
        double middle = offset + factor * (range.low + range.high) / 2;
        double half = unit * (range.high - range.low) / 2;
        plot->ranges[axis] = (Range){middle - half, middle + half};
    }
}

static double along_axis(const OpeningMoment *moment, const double *standard, size_t axis)
{
    if (!moment->axes.values)
        return standard[axis];
    double sum = 0;
    for (size_t i = 0; i < moment->axes.columns; i++)
        sum += matrix_row(moment->axes, axis)[i] * standard[i];
    return sum;
}

static void place_rows(const OpeningMoment *moment, Plot *plot, const Plot *last,
                       const Units units[VIEW_AXES])
{
    const Opening *opening = moment->opening;
    for (uint32_t row = 0; row < plot->rows; row++) {
        Spot spot = plot_row_spot(last, opening->rows[row]); // for the heights in a strip
        for (size_t axis = 0; axis < plot->axes; axis++) {
            double value = along_axis(moment, matrix_row(opening->standard, row), axis);
            spot.at[axis] = plot_place(plot, axis, units[axis].offset + units[axis].factor * value);
        }
        plot_draft_place(plot, row, spot);
    }
}

static void take_classes(const Canvas *canvas, const Opening *opening, Plot *plot, const Plot *last)
{
    plot->classes = labels_new(plot->rows);
    plot->classes_id = id_new();
    draw_list_keep(canvas->list, plot->classes, memory_free);
    for (size_t row = 0; row < plot->rows; row++)
        plot->classes[row] = last->classes[opening->rows[row]];
}

// An axis has its feature's name until it is turned.
static void name_axes(const Canvas *canvas, const OpeningMoment *moment, Plot *plot)
{
    const Space *space = moment->space;
    const char *features[VIEW_AXES];
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        features[axis] = dataset_feature_name(space->dataset, opening_feature(moment, axis));
    g_auto(GStrv) names = text_shorten(features, VIEW_AXES, LONGEST_NAME);
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        bool logged = log_scale_used(space->preparation.logs[opening_feature(moment, axis)]);
        plot->names[axis] = matrix_row(moment->axes, axis)[axis] == 1
                                ? g_strconcat(names[axis], logged ? " (log)" : "", NULL)
                                : g_strdup_printf("axis %zu", axis + 1);
        draw_list_keep(canvas->list, plot->names[axis], g_free);
    }
}

const Plot *opening_plot(const Canvas *canvas, const OpeningMoment *moment, const Plot *last)
{
    if (moment->step.kind == OPENING_HAND_OVER)
        return last;
    const Opening *opening = moment->opening;
    Plot *plot = plot_draft(canvas->list, last, opening->standard.rows);
    plot->space = opening->plain;
    if (moment->space->loadings)
        fit_to_turns(plot, opening_progress(moment, OPENING_SCREE));
    else
        fit_to_standard_units(plot, &moment->space->preparation.standardiser);
    if (moment->space->loadings && moment->step.kind < OPENING_SCREE)
        name_axes(canvas, moment, plot);

    Units units[VIEW_AXES] = {{.factor = 1}, {.factor = 1}, {.factor = 1}};
    unscale(moment, plot, units);
    place_rows(moment, plot, last, units);
    if (canvas->view.by_class && last->classes)
        take_classes(canvas, opening, plot, last);
    return plot;
}
