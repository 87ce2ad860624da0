#include "scene/panel/chart.h"

#include <math.h>

enum { TITLE_HEIGHT = 20, TITLE_GAP = 12, FOOT_HEIGHT = 22, TICK_GAP = 8, LEAST_LEFT = 42 };
enum { BASELINE_LABEL = 19, FEWEST_LEVELS = 3, MOST_LEVELS = 5, LEVEL_SPACING = 17 };

typedef struct {
    Rect frame;
    Range x, y;
} Grid;

static double series_x(Series series, size_t index)
{
    return series.x ? series.x[index] : (double)index + 1;
}

static void widen(Grid *grid, Series series)
{
    for (size_t i = 0; i < series.count; i++) {
        grid->x = (Range){fmin(grid->x.low, series_x(series, i)),
                          fmax(grid->x.high, series_x(series, i))};
        grid->y = (Range){fmin(grid->y.low, series.y[i]), fmax(grid->y.high, series.y[i])};
    }
}

static Point place(const Grid *grid, double x, double y)
{
    return (Point){grid->frame.x + grid->frame.width * range_part(grid->x, x),
                   grid->frame.y + grid->frame.height * (1 - range_part(grid->y, y))};
}

// Returns where the line ends.
static Point draw_series(const Canvas *canvas, const Grid *grid, Series series, double drawn_to,
                         Colour colour)
{
    Point from = {NAN, NAN};
    for (size_t i = 0; i < series.count; i++) {
        double x = series_x(series, i);
        Point to = place(grid, x, series.y[i]);
        bool last = x >= drawn_to || i + 1 == series.count;
        if (x > drawn_to && i > 0) {
            double before = series_x(series, i - 1);
            to = point_mix(place(grid, before, series.y[i - 1]), to,
                           (float)((drawn_to - before) / (x - before)));
        }
        // A long run has many values to a pixel.
        if (!last && point_distance(from, to) < 1.5F)
            continue;
        if (!isnan(from.y) && !isnan(to.y))
            draw_line(canvas->list, from, to, px(canvas, 2.4F), colour);
        from = to;
        if (last)
            break;
    }
    return from;
}

static void draw_dots(const Canvas *canvas, const Grid *grid, const Chart *chart)
{
    for (size_t i = 0; i < chart->series.count; i++) {
        double x = series_x(chart->series, i);
        if (isnan(chart->series.y[i]))
            continue;
        Point at = place(grid, x, chart->series.y[i]);
        draw_disc(canvas->list, at, px(canvas, 3), canvas->theme->ink);
        if (x == chart->ringed)
            draw_ring(canvas->list, at, px(canvas, 8), px(canvas, 2),
                      theme_cluster(canvas->theme, 1));
    }
}

// The finest levels whose labels keep apart.
Ticks chart_levels(const Canvas *canvas, Range range, float height, bool whole)
{
    Ticks levels = {0};
    for (int most = MOST_LEVELS; most >= FEWEST_LEVELS; most--) {
        levels = (whole ? ticks_whole : ticks_within)(range, (float)most);
        if (levels.step / (range.high - range.low) * height >= px(canvas, LEVEL_SPACING))
            break;
    }
    return levels;
}

float chart_levels_width(const Canvas *canvas, Ticks levels)
{
    float width = px(canvas, LEAST_LEFT);
    for (int i = 0; i < levels.count; i++)
        width = fmaxf(width, px(canvas, TICK_GAP) + font_width(ticks_label(levels, i).text,
                                                               canvas_note(canvas, ALIGN_RIGHT)));
    return width;
}

void chart_levels_draw(const Canvas *canvas, Ticks levels, Range range, Rect frame)
{
    for (int i = 0; i < levels.count; i++) {
        float y = frame.y + frame.height * (1 - range_part(range, ticks_value(levels, i)));
        canvas_rule(canvas, (Point){frame.x, y}, frame.width, canvas->theme->grid);
        draw_text(canvas->list, (Point){frame.x - px(canvas, TICK_GAP), y},
                  canvas_note(canvas, ALIGN_RIGHT), ticks_label(levels, i).text);
    }
}

// Takes the room for the labels off the frame.
static void draw_grid(const Canvas *canvas, Grid *grid, bool whole)
{
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    rect_cut_bottom(&grid->frame, px(canvas, FOOT_HEIGHT));
    rect_cut_right(&grid->frame, px(canvas, 4));
    Ticks levels = chart_levels(canvas, grid->y, grid->frame.height, whole);
    rect_cut_left(&grid->frame, chart_levels_width(canvas, levels));
    chart_levels_draw(canvas, levels, grid->y, grid->frame);
    float foot = grid->frame.y + grid->frame.height + px(canvas, FOOT_HEIGHT - 9);
    draw_textf(canvas->list, (Point){grid->frame.x, foot}, style, "%.0f", grid->x.low);
    Ticks counts = ticks_whole(grid->x, grid->frame.width / px(canvas, 38));
    for (int i = 0; i < counts.count; i++) {
        float x = place(grid, ticks_value(counts, i), 0).x;
        if (x > grid->frame.x + px(canvas, 20))
            draw_text(canvas->list, (Point){x, foot}, style, ticks_label(counts, i).text);
    }
}

static void draw_baseline(const Canvas *canvas, const Grid *grid, const Chart *chart)
{
    Point left = place(grid, grid->x.low, chart->baseline_value);
    Point right = place(grid, grid->x.high, chart->baseline_value);
    draw_dashes(canvas->list, left, right, fmaxf(canvas->scale, 1), canvas->theme->muted);
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    float width = font_width(chart->baseline, style) + px(canvas, TICK_GAP);
    Rect label = {right.x - width, right.y + px(canvas, 2), width, px(canvas, BASELINE_LABEL - 2)};
    draw_rect(canvas->list, label, 0, canvas->theme->background);
    draw_text(canvas->list, rect_anchor(label, ALIGN_RIGHT), style, chart->baseline);
}

// A figure that is never negative gets no negative ticks, and a baseline gets room for its name.
static Range padded_levels(const Canvas *canvas, const Chart *chart, Range values, float height)
{
    Range levels = range_padded(values, 0.08);
    if (values.low >= 0)
        levels.low = fmax(levels.low, -0.08 * levels.high);
    if (chart->baseline) {
        double label = fmin(px(canvas, BASELINE_LABEL - 3) / height, 0.4);
        levels.low = levels.high - (levels.high - values.low) / (1 - label);
    }
    return levels;
}

void chart_draw(const Canvas *canvas, const Chart *chart, Rect area)
{
    if (rect_is_empty(area))
        return;
    canvas_header(canvas, rect_cut_top(&area, px(canvas, TITLE_HEIGHT)), chart->title,
                  canvas_body(canvas, ALIGN_RIGHT), chart->reading);
    rect_cut_top(&area, px(canvas, TITLE_GAP));

    Grid grid = {.frame = area, .x = {INFINITY, -INFINITY}, .y = {INFINITY, -INFINITY}};
    widen(&grid, chart->series);
    widen(&grid, chart->earlier);
    if (chart->baseline)
        grid.y = (Range){fmin(grid.y.low, chart->baseline_value),
                         fmax(grid.y.high, chart->baseline_value)};
    if (!isfinite(grid.y.low) || area.height < px(canvas, 2 * FOOT_HEIGHT))
        return;
    grid.x.high = fmax(grid.x.high, grid.x.low + 1);
    grid.y = padded_levels(canvas, chart, grid.y, area.height - px(canvas, FOOT_HEIGHT));

    draw_grid(canvas, &grid, chart->counts);
    if (chart->baseline)
        draw_baseline(canvas, &grid, chart);
    draw_series(canvas, &grid, chart->earlier, INFINITY,
                colour_mix(canvas->theme->faint, canvas->theme->background, 0.3F));
    Point end = draw_series(canvas, &grid, chart->series, chart->drawn_to, canvas->theme->ink);
    if (chart->dotted)
        draw_dots(canvas, &grid, chart);
    else
        draw_disc(canvas->list, end, px(canvas, 3.8F), canvas->theme->ink);
}
