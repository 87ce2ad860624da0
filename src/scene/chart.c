#include "scene/chart.h"

#include <math.h>

enum { TITLE_HEIGHT = 20, TITLE_GAP = 12, FOOT_HEIGHT = 22, TICK_GAP = 8, LEAST_LEFT = 42 };
enum { BASELINE_LABEL = 17 };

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
static Point draw_series(const Stage *stage, const Grid *grid, Series series, double drawn_to,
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
            draw_line(stage->list, from, to, px(stage, 2), colour);
        from = to;
        if (last)
            break;
    }
    return from;
}

static void draw_dots(const Stage *stage, const Grid *grid, const Chart *chart)
{
    for (size_t i = 0; i < chart->series.count; i++) {
        double x = series_x(chart->series, i);
        if (isnan(chart->series.y[i]))
            continue;
        Point at = place(grid, x, chart->series.y[i]);
        draw_disc(stage->list, at, px(stage, 3), stage->theme->ink);
        if (x == chart->ringed)
            draw_ring(stage->list, at, px(stage, 8), px(stage, 2), theme_cluster(stage->theme, 1));
    }
}

// Takes the room for the labels off the frame.
static void draw_grid(const Stage *stage, Grid *grid, bool whole)
{
    TextStyle style = stage_note(stage, ALIGN_RIGHT);
    style.size = px(stage, TEXT_SMALL - 1);
    rect_cut_bottom(&grid->frame, px(stage, FOOT_HEIGHT));
    Ticks levels = (whole ? ticks_whole
                          : ticks_within)(grid->y, CLAMP(grid->frame.height / px(stage, 19), 3, 5));
    float widest = font_width(ticks_label(levels, levels.count - 1).text, style);
    rect_cut_left(&grid->frame, fmaxf(widest + px(stage, TICK_GAP), px(stage, LEAST_LEFT)));
    rect_cut_right(&grid->frame, px(stage, 4));

    for (int i = 0; i < levels.count; i++) {
        Point at = place(grid, grid->x.low, ticks_value(levels, i));
        stage_rule(stage, at, grid->frame.width, stage->theme->grid);
        at.x -= px(stage, TICK_GAP);
        draw_text(stage->list, at, style, ticks_label(levels, i).text);
    }

    style.align = ALIGN_CENTRE;
    float foot = grid->frame.y + grid->frame.height + px(stage, FOOT_HEIGHT - 9);
    draw_textf(stage->list, (Point){grid->frame.x, foot}, style, "%.0f", grid->x.low);
    Ticks counts = ticks_whole(grid->x, grid->frame.width / px(stage, 34));
    for (int i = 0; i < counts.count; i++) {
        float x = place(grid, ticks_value(counts, i), 0).x;
        if (x > grid->frame.x + px(stage, 20))
            draw_text(stage->list, (Point){x, foot}, style, ticks_label(counts, i).text);
    }
}

static void draw_baseline(const Stage *stage, const Grid *grid, const Chart *chart)
{
    Point left = place(grid, grid->x.low, chart->baseline_value);
    Point right = place(grid, grid->x.high, chart->baseline_value);
    stage_dashes(stage, left, right, fmaxf(stage->scale, 1), stage->theme->muted);
    TextStyle style = stage_note(stage, ALIGN_RIGHT);
    style.size = px(stage, TEXT_SMALL - 1);
    float width = font_width(chart->baseline, style) + px(stage, TICK_GAP);
    Rect label = {right.x - width, right.y + px(stage, 2), width, px(stage, BASELINE_LABEL - 2)};
    draw_rect(stage->list, label, 0, stage->theme->background);
    draw_text(stage->list, rect_anchor(label, ALIGN_RIGHT), style, chart->baseline);
}

// A figure that is never negative gets no negative ticks, and a baseline gets room for its name.
static Range padded_levels(const Stage *stage, const Chart *chart, Range values, float height)
{
    Range levels = range_padded(values, 0.08);
    if (values.low >= 0)
        levels.low = fmax(levels.low, -0.08 * levels.high);
    if (chart->baseline) {
        double label = fmin(px(stage, BASELINE_LABEL - 3) / height, 0.4);
        levels.low = levels.high - (levels.high - values.low) / (1 - label);
    }
    return levels;
}

void chart_draw(const Stage *stage, const Chart *chart, Rect area)
{
    Rect header = rect_cut_top(&area, px(stage, TITLE_HEIGHT));
    TextStyle reading = stage_body(stage, ALIGN_RIGHT);
    TextStyle title = stage_strong(stage, ALIGN_LEFT);
    title.max_width = header.width - font_width(chart->reading, reading) - px(stage, TICK_GAP);
    draw_text(stage->list, rect_anchor(header, ALIGN_LEFT), title, chart->title);
    draw_text(stage->list, rect_anchor(header, ALIGN_RIGHT), reading, chart->reading);
    rect_cut_top(&area, px(stage, TITLE_GAP));

    Grid grid = {.frame = area, .x = {INFINITY, -INFINITY}, .y = {INFINITY, -INFINITY}};
    widen(&grid, chart->series);
    widen(&grid, chart->earlier);
    if (chart->baseline)
        grid.y = (Range){fmin(grid.y.low, chart->baseline_value),
                         fmax(grid.y.high, chart->baseline_value)};
    if (!isfinite(grid.y.low) || area.height < px(stage, 2 * FOOT_HEIGHT))
        return;
    grid.x.high = fmax(grid.x.high, grid.x.low + 1);
    grid.y = padded_levels(stage, chart, grid.y, area.height - px(stage, FOOT_HEIGHT));

    draw_grid(stage, &grid, chart->counts);
    if (chart->baseline)
        draw_baseline(stage, &grid, chart);
    draw_series(stage, &grid, chart->earlier, INFINITY,
                colour_mix(stage->theme->faint, stage->theme->background, 0.3F));
    Point end = draw_series(stage, &grid, chart->series, chart->drawn_to, stage->theme->ink);
    if (chart->dotted)
        draw_dots(stage, &grid, chart);
    else
        draw_disc(stage->list, end, px(stage, 3.8F), stage->theme->ink);
}
