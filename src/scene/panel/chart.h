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
