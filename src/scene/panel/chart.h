// A small line chart of a figure against a count.
#pragma once

#include "scene/plot/axes.h"

// A line through (x[i], y[i]). NaN leaves a gap.
typedef struct {
    const double *x, *y;
    size_t count;
} Series;

typedef struct {
    const char *title;
    ShortText reading; // the current value
    const char *note;  // under the title, such as its units; may be NULL
    Series series;
    Series earlier;     // left faintly behind it, for comparison
    double drawn_to;    // the x that the line has reached
    bool counts;        // its values are whole numbers
    bool dotted;        // every value gets a dot, not just the end of the line
    double ringed;      // the x whose dot is ringed
    ShortText baseline; // names a dashed level at `baseline_value`, or is empty
    double baseline_value;
} Chart;

enum { MOST_CHARTS = 2 };

// Each in its area, which may be empty. They share their scale of x, so that where one stands under
// another, a count has one place in both.
void charts_draw(const Canvas *canvas, const Chart *charts, const Rect *areas, size_t count);

// For charts of another kind: as much of `area` as round levels leave, which may be `whole`
// numbers.
Graph chart_graph(const Canvas *canvas, Rect area, Range x, Range y, bool whole);
