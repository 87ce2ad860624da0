#include "method/neighbours/distinct.h"

#include "space/sample.h"
#include "util/keyed.h"

// Steps too fine to repeat among so many rows are about a five-hundredth of the range, or less.
enum { SAMPLE_ROWS = 512 };

// Takes the values in rising order, and overwrites them.
static double median_gap(Keyed *values, size_t count)
{
    double below = -INFINITY;
    for (size_t first = 0, end = 0; first < count; first = end) {
        double value = values[first].value;
        while (end < count && values[end].value == value)
            end++;
        double gap = fmin(value - below, end < count ? values[end].value - value : INFINITY);
        for (size_t i = first; i < end; i++)
            values[i].value = end - first > 1 && isfinite(gap) ? gap : 0;
        below = value;
    }
    return keyed_select(values, count, count / 2);
}

double *resolution(Matrix points)
{
    size_t count = MIN(points.rows, SAMPLE_ROWS);
    g_autofree uint32_t *rows = sample_rows(points.rows, count);
    double *steps = g_new(double, points.columns);
    for (size_t column = 0; column < points.columns; column++) {
        Keyed values[SAMPLE_ROWS];
        for (size_t i = 0; i < count; i++)
            values[i] = (Keyed){.value = matrix_row(points, rows[i])[column]};
        keyed_sort(values, count);
        steps[column] = median_gap(values, count);
    }
    return steps;
}
