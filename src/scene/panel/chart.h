// A small line chart of a figure against a count.
#pragma once

#include "scene/canvas.h"
#include "scene/plot/ticks.h"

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

// For charts of another kind: round values for an axis of this height, a line across `frame` at
// each with its label on the left, and the room that those labels need.
Ticks chart_levels(const Canvas *canvas, Range range, float height, bool whole);
void chart_levels_draw(const Canvas *canvas, Ticks levels, Range range, Rect frame);
float chart_levels_width(const Canvas *canvas, Ticks levels);
