#include "method/kmeans/line_search.h"

enum { ENDS = 2, AT_ONCE = 8 }; // searches, so that their loads overlap

static const double BELOW = 1 - 0x1p-20;

Keyed *line_new(Matrix centres)
{
    Keyed *line = g_new(Keyed, centres.rows + 2 * (size_t)ENDS);
    for (uint32_t centre = 0; centre < centres.rows; centre++)
        line[ENDS + centre] = (Keyed){.value = centres.values[centre], .index = centre};
    keyed_sort(line + ENDS, centres.rows);
    for (size_t i = 0; i < ENDS; i++) {
        line[i] = (Keyed){.value = -INFINITY};
        line[ENDS + centres.rows + i] = (Keyed){.value = INFINITY};
    }
    return line;
}

// `below` is the last centre that is not above the value.
static float gap_at(const FloatFilter *filter, const Keyed *below, double value, uint32_t *nearest)
{
    const Keyed *chosen = below + (below[1].value - value < value - below[0].value);
    double other = MIN(value - chosen[-1].value, chosen[1].value - value);
    *nearest = chosen->index;
    return (float)((other * BELOW - fabs(value - chosen->value)) * filter->scale) -
           filter->underflow;
}

bool line_measure(Batch *batch, const FloatFilter *filter, const double *values)
{
    bool certain = true;
    for (size_t first = 0; first < batch->count; first += AT_ONCE) {
        const uint32_t *rows = batch->rows + first;
        size_t below[AT_ONCE] = {0};
        const Keyed *line = filter->line + ENDS - 1;
        for (size_t count = filter->centres.rows + 1; count > 1; count -= count / 2)
            for (size_t i = 0; i < AT_ONCE; i++)
                below[i] += count / 2 * (line[below[i] + count / 2].value <= values[rows[i]]);
        for (size_t i = 0; i < AT_ONCE; i++) {
            batch->gaps[first + i] =
                gap_at(filter, line + below[i], values[rows[i]], &batch->nearest[first + i]);
            certain &= batch->gaps[first + i] > 0;
        }
    }
    return certain;
}
