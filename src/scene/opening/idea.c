// What PCA is for. An axis turns through the cloud, from where the rows spread least along it to
// where they spread most.
#include "scene/opening/steps.h"
#include "scene/panel/chart.h"
#include "scene/plot/marks.h"

enum { PEAK_DEGREES = 90, CHART_POINTS = 2 * PEAK_DEGREES + 1, CHART_HEIGHT = 240 };
enum { MOST_DROP_LINES = 60 };

static double spread_at(const Opening *opening, double degrees)
{
    double rise = pow(sin(degrees * G_PI / 180), 2);
    return rise * opening->spreads[0] +
           (1 - rise) * fmax(opening->spreads[opening->directions.rows - 1], 0);
}

// On the axis, but no farther out than the box.
static Spot spot_along(const Plot *plot, const double *direction, double distance)
{
    for (size_t axis = 0; axis < plot->axes; axis++) {
        Range range = range_padded(plot->ranges[axis], (PLOT_EDGE - 1) / 2);
        double along = distance * direction[axis];
        if (along != 0)
            distance *= CLAMP(along, range.low, range.high) / along;
    }
    Spot spot = {0};
    for (size_t axis = 0; axis < plot->axes; axis++)
        spot.at[axis] = plot_place(plot, axis, distance * direction[axis]);
    return spot;
}

void idea_axis_draw(const Canvas *canvas, const OpeningMoment *moment, const Viewport *viewport)
{
    const Opening *opening = moment->opening;
    const Plot *plot = viewport->plot;
    double angle = moment->amount * G_PI / 2;
    double direction[VIEW_AXES] = {0};
    for (size_t axis = 0; axis < plot->axes; axis++)
        direction[axis] = cos(angle) * matrix_row(opening->directions, plot->axes - 1)[axis] +
                          sin(angle) * matrix_row(opening->directions, 0)[axis];

    Viewport shadows = *viewport;
    Plot *draft = plot_draft(canvas->list, plot, NULL, plot->rows);
    shadows.plot = draft;
    Colour colour = theme_cluster(canvas->theme, 0);
    for (uint32_t row = 0; row < plot->rows; row++) {
        double distance = 0;
        for (size_t axis = 0; axis < plot->axes; axis++)
            distance += matrix_row(opening->standard, row)[axis] * direction[axis];
        plot_draft_place(draft, row, spot_along(plot, direction, distance));
        if (row % (plot->rows / MOST_DROP_LINES + 1) == 0)
            draw_line(canvas->list, viewport_row(viewport, row), viewport_row(&shadows, row),
                      canvas_hairline(canvas), colour_fade(colour, 0.3F));
    }
    double reach = 2 * (plot->ranges[0].high - plot->ranges[0].low);
    draw_line(canvas->list, viewport_project(viewport, spot_along(plot, direction, -reach)),
              viewport_project(viewport, spot_along(plot, direction, reach)), px(canvas, 1.5F),
              canvas->theme->ink);
    Cloud cloud = marks_cloud(canvas, &shadows);
    cloud.before = cloud.after =
        (CloudColours){.palette = marks_palette(canvas, 1, 0), .palette_size = 1};
    draw_cloud(canvas->list, &cloud);
}

void idea_panel_draw(const Canvas *canvas, const OpeningMoment *moment, Rect area)
{
    double degrees[CHART_POINTS], spreads[CHART_POINTS];
    for (int i = 0; i < CHART_POINTS; i++) {
        degrees[i] = i;
        spreads[i] = spread_at(moment->opening, i);
    }
    double turned = PEAK_DEGREES * moment->amount;
    Series series = {degrees, spreads, CHART_POINTS};
    Chart chart = {.title = "Variance along it",
                   .note = "by degrees turned",
                   .reading = text_number(spread_at(moment->opening, turned), 3),
                   .series = series,
                   .earlier = series,
                   .drawn_to = turned};
    area.height = fminf(area.height, px(canvas, CHART_HEIGHT));
    charts_draw(canvas, &chart, &area, 1);
}
