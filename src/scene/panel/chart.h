// A small line chart of a figure against a count.
#pragma once

#include "scene/canvas.h"
#include "scene/plot/ticks.h"

// A line through (x[i], y[i]), with x from 1 upwards if it is NULL. NaN leaves a gap.
typedef struct {
    const double *x, *y;
    size_t count;
} Series;

typedef struct {
    const char *title;
    const char *reading; // the current value, as text
    Series series;
    Series earlier;       // left faintly behind it, for comparison
    double drawn_to;      // the x that the line has reached
    bool counts;          // its values are whole numbers
    bool dotted;          // every value gets a dot, not just the end of the line
    double ringed;        // the x whose dot is ringed
    const char *baseline; // names a dashed level at `baseline_value`, or is NULL
    double baseline_value;
} Chart;

void chart_draw(const Canvas *canvas, const Chart *chart, Rect area);

// For charts of another kind: round values for an axis of this height, a line across `frame` at
// each with its label on the left, and the room that those labels need.
Ticks chart_levels(const Canvas *canvas, Range range, float height, bool whole);
void chart_levels_draw(const Canvas *canvas, Ticks levels, Range range, Rect frame);
float chart_levels_width(const Canvas *canvas, Ticks levels);
