#include "scene/panel/chart.h"

#include <math.h>

enum { TITLE_HEIGHT = 20, TITLE_GAP = 12, FOOT_HEIGHT = 22, TICK_GAP = 8, LEAST_LEFT = 42 };
enum {
    NOTE_HEIGHT = 16,
    BASELINE_LABEL = 19,
    FEWEST_LEVELS = 3,
    MOST_LEVELS = 5,
    LEVEL_SPACING = 17
};

typedef struct {
    Rect frame;
    Range x, y;
    Ticks levels;
} Grid;

static void widen(Grid *grid, Series series)
{
    for (size_t i = 0; i < series.count; i++) {
        grid->x = (Range){fmin(grid->x.low, series.x[i]), fmax(grid->x.high, series.x[i])};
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
        double x = series.x[i];
        Point to = place(grid, x, series.y[i]);
        bool last = x >= drawn_to || i + 1 == series.count;
        if (x > drawn_to && i > 0) {
            double before = series.x[i - 1];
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
        double x = chart->series.x[i];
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

static void draw_grid(const Canvas *canvas, const Grid *grid)
{
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    chart_levels_draw(canvas, grid->levels, grid->y, grid->frame);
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
    float width = font_width(chart->baseline.text, style) + px(canvas, TICK_GAP);
    Rect label = {right.x - width, right.y + px(canvas, 2), width, px(canvas, BASELINE_LABEL - 2)};
    draw_rect(canvas->list, label, 0, canvas->theme->background);
    draw_text(canvas->list, rect_anchor(label, ALIGN_RIGHT), style, chart->baseline.text);
}

// A figure that is never negative gets no negative ticks, and a baseline gets room for its name.
static Range padded_levels(const Canvas *canvas, const Chart *chart, Range values, float height)
{
    Range levels = range_padded(values, 0.08);
    if (values.low >= 0)
        levels.low = fmax(levels.low, -0.08 * levels.high);
    if (*chart->baseline.text) {
        double label = fmin(px(canvas, BASELINE_LABEL - 3) / height, 0.4);
        levels.low = levels.high - (levels.high - values.low) / (1 - label);
    }
    return levels;
}

// Draws the words above it, and lays out the rest but for the room of the levels' labels. The frame
// is empty if there is nothing to draw, or no room.
static Grid begin_chart(const Canvas *canvas, const Chart *chart, Rect area)
{
    Grid grid = {.x = {INFINITY, -INFINITY}, .y = {INFINITY, -INFINITY}};
    if (rect_is_empty(area))
        return grid;
    canvas_header(canvas, rect_cut_top(&area, px(canvas, TITLE_HEIGHT)), chart->title,
                  canvas_body(canvas, ALIGN_RIGHT), chart->reading.text);
    if (chart->note)
        canvas_text(canvas, rect_cut_top(&area, px(canvas, NOTE_HEIGHT)),
                    canvas_note(canvas, ALIGN_LEFT), chart->note);
    rect_cut_top(&area, px(canvas, TITLE_GAP));
    rect_cut_bottom(&area, px(canvas, FOOT_HEIGHT));
    rect_cut_right(&area, px(canvas, 4));

    widen(&grid, chart->series);
    widen(&grid, chart->earlier);
    if (*chart->baseline.text)
        grid.y = (Range){fmin(grid.y.low, chart->baseline_value),
                         fmax(grid.y.high, chart->baseline_value)};
    if (!isfinite(grid.y.low) || area.height < px(canvas, FOOT_HEIGHT))
        return grid;
    grid.frame = area;
    grid.y = padded_levels(canvas, chart, grid.y, area.height);
    grid.levels = chart_levels(canvas, grid.y, area.height, chart->counts);
    return grid;
}

static void finish_chart(const Canvas *canvas, const Chart *chart, const Grid *grid)
{
    draw_grid(canvas, grid);
    if (*chart->baseline.text)
        draw_baseline(canvas, grid, chart);
    draw_series(canvas, grid, chart->earlier, INFINITY,
                colour_mix(canvas->theme->faint, canvas->theme->background, 0.3F));
    Point end = draw_series(canvas, grid, chart->series, chart->drawn_to, canvas->theme->ink);
    if (chart->dotted)
        draw_dots(canvas, grid, chart);
    else
        draw_disc(canvas->list, end, px(canvas, 3.8F), canvas->theme->ink);
}

void charts_draw(const Canvas *canvas, const Chart *charts, const Rect *areas, size_t count)
{
    Grid grids[MOST_CHARTS];
    Range x = {INFINITY, -INFINITY};
    float labels = 0;
    for (size_t i = 0; i < count; i++) {
        grids[i] = begin_chart(canvas, &charts[i], areas[i]);
        x = (Range){fmin(x.low, grids[i].x.low), fmax(x.high, grids[i].x.high)};
        labels = fmaxf(labels, chart_levels_width(canvas, grids[i].levels));
    }
    for (size_t i = 0; i < count; i++) {
        grids[i].x = (Range){x.low, fmax(x.high, x.low + 1)};
        rect_cut_left(&grids[i].frame, labels);
        if (!rect_is_empty(grids[i].frame))
            finish_chart(canvas, &charts[i], &grids[i]);
    }
}
