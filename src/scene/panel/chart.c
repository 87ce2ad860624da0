#include "scene/panel/chart.h"

#include <math.h>

enum { TITLE_HEIGHT = 20, NOTE_HEIGHT = 16, TITLE_GAP = 12, FOOT_HEIGHT = 22, BASELINE_LABEL = 19 };
enum { FEWEST_LEVELS = 3, MOST_LEVELS = 5, LEVEL_SPACING = 17, LEAST_MARGIN = 34 };

static void widen(Graph *graph, Series series)
{
    for (size_t i = 0; i < series.count; i++) {
        graph->x = range_with(graph->x, series.x[i]);
        graph->y = range_with(graph->y, series.y[i]);
    }
}

// Returns where the line ends. Nothing is drawn to or from NaN.
static Point draw_series(const Canvas *canvas, const Graph *graph, Series series, double drawn_to,
                         Colour colour)
{
    Point from = {NAN, NAN};
    for (size_t i = 0; i < series.count; i++) {
        double x = series.x[i];
        Point to = graph_place(graph, x, series.y[i]);
        bool last = x >= drawn_to || i + 1 == series.count;
        if (x > drawn_to && i > 0) {
            double before = series.x[i - 1];
            to = point_mix(graph_place(graph, before, series.y[i - 1]), to,
                           (float)((drawn_to - before) / (x - before)));
        }
        // A long run has many values to a pixel.
        if (!last && point_distance(from, to) < 1.5F)
            continue;
        draw_line(canvas->list, from, to, px(canvas, 2.4F), colour);
        from = to;
        if (last)
            break;
    }
    return from;
}

static void draw_dots(const Canvas *canvas, const Graph *graph, const Chart *chart)
{
    for (size_t i = 0; i < chart->series.count; i++) {
        double x = chart->series.x[i];
        Point at = graph_place(graph, x, chart->series.y[i]);
        draw_disc(canvas->list, at, px(canvas, 3), canvas->theme->ink);
        if (x == chart->ringed)
            draw_ring(canvas->list, at, px(canvas, 8), px(canvas, 2),
                      theme_cluster(canvas->theme, 1));
    }
}

// It has the finest levels whose labels keep apart.
Graph chart_graph(const Canvas *canvas, Rect area, Range x, Range y, bool whole)
{
    Graph graph = {.frame = area, .x = x, .y = y};
    for (int most = MOST_LEVELS; most >= FEWEST_LEVELS; most--) {
        graph.levels = (whole ? ticks_whole : ticks_within)(y, (float)most);
        double step = graph.levels.places[1] - graph.levels.places[0];
        if (graph.levels.count < 2 ||
            step / (y.high - y.low) * area.height >= px(canvas, LEVEL_SPACING))
            break;
    }
    graph.margin = fmaxf(ticks_widest(&graph.levels, canvas_note(canvas, ALIGN_RIGHT)),
                         px(canvas, LEAST_MARGIN));
    rect_cut_left(&graph.frame, graph.margin + px(canvas, LEVEL_GAP));
    return graph;
}

static void draw_grid(const Canvas *canvas, const Graph *graph)
{
    TextStyle style = canvas_note(canvas, ALIGN_CENTRE);
    graph_draw_levels(canvas, graph);
    float foot = graph->frame.y + graph->frame.height + px(canvas, FOOT_HEIGHT - 9);
    draw_textf(canvas->list, (Point){graph->frame.x, foot}, style, "%.0f", graph->x.low);
    Ticks counts = ticks_whole(graph->x, graph->frame.width / px(canvas, 38));
    for (int i = 0; i < counts.count; i++) {
        float x = graph_place(graph, counts.places[i], 0).x;
        if (x > graph->frame.x + px(canvas, 20))
            draw_text(canvas->list, (Point){x, foot}, style, counts.labels[i].text);
    }
}

static void draw_baseline(const Canvas *canvas, const Graph *graph, const Chart *chart)
{
    Point left = graph_place(graph, graph->x.low, chart->baseline_value);
    Point right = graph_place(graph, graph->x.high, chart->baseline_value);
    draw_dashes(canvas->list, left, right, fmaxf(canvas->scale, 1), canvas->theme->muted);
    TextStyle style = canvas_note(canvas, ALIGN_RIGHT);
    float width = font_width(chart->baseline.text, style) + px(canvas, LEVEL_GAP);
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

// Draws the words above it, and lays out the rest. The frame is empty if there is nothing to draw,
// or no room.
static Graph begin_chart(const Canvas *canvas, const Chart *chart, Rect area)
{
    Graph graph = {.x = NO_RANGE, .y = NO_RANGE};
    if (rect_is_empty(area))
        return graph;
    canvas_header(canvas, rect_cut_top(&area, px(canvas, TITLE_HEIGHT)), chart->title,
                  canvas_body(canvas, ALIGN_RIGHT), chart->reading.text);
    if (chart->note)
        canvas_text(canvas, rect_cut_top(&area, px(canvas, NOTE_HEIGHT)),
                    canvas_note(canvas, ALIGN_LEFT), chart->note);
    rect_cut_top(&area, px(canvas, TITLE_GAP));
    rect_cut_bottom(&area, px(canvas, FOOT_HEIGHT));
    rect_cut_right(&area, px(canvas, 4));

    widen(&graph, chart->series);
    widen(&graph, chart->earlier);
    if (*chart->baseline.text)
        graph.y = range_with(graph.y, chart->baseline_value);
    if (!isfinite(graph.y.low) || area.height < px(canvas, FOOT_HEIGHT))
        return graph;
    return chart_graph(canvas, area, graph.x, padded_levels(canvas, chart, graph.y, area.height),
                       chart->counts);
}

static void finish_chart(const Canvas *canvas, const Chart *chart, const Graph *graph)
{
    draw_grid(canvas, graph);
    if (*chart->baseline.text)
        draw_baseline(canvas, graph, chart);
    draw_series(canvas, graph, chart->earlier, INFINITY,
                colour_mix(canvas->theme->faint, canvas->theme->background, 0.3F));
    Point end = draw_series(canvas, graph, chart->series, chart->drawn_to, canvas->theme->ink);
    if (chart->dotted)
        draw_dots(canvas, graph, chart);
    else
        draw_disc(canvas->list, end, px(canvas, 3.8F), canvas->theme->ink);
}

void charts_draw(const Canvas *canvas, const Chart *charts, const Rect *areas, size_t count)
{
    Graph graphs[MOST_CHARTS];
    Range x = NO_RANGE;
    float margin = 0;
    for (size_t i = 0; i < count; i++) {
        graphs[i] = begin_chart(canvas, &charts[i], areas[i]);
        x = (Range){fmin(x.low, graphs[i].x.low), fmax(x.high, graphs[i].x.high)};
        margin = fmaxf(margin, graphs[i].margin);
    }
    for (size_t i = 0; i < count; i++) {
        graphs[i].x = (Range){x.low, fmax(x.high, x.low + 1)};
        rect_cut_left(&graphs[i].frame, margin - graphs[i].margin);
        if (!rect_is_empty(graphs[i].frame))
            finish_chart(canvas, &charts[i], &graphs[i]);
    }
}
