#include "method/kmeans/contents.h"

#include "util/stripes.h"

#include <math.h>
#include <string.h>

typedef struct {
    Matrix values;
    const uint32_t *labels;
    const double *origins;
} Offsets;

static void sum_offsets(const void *context, size_t begin, size_t end, double *restrict sums)
{
    const Offsets *offsets = context;
    size_t columns = offsets->values.columns;
    for (size_t row = begin; row < end; row++) {
        const double *value = matrix_row(offsets->values, row);
        size_t start = offsets->labels[row] * columns;
        for (size_t column = 0; column < columns; column++)
            sums[start + column] += value[column] - offsets->origins[start + column];
    }
}

// Summing offsets from each cluster's first row keeps the digits of values that are far from zero.
void cluster_means(Matrix values, const uint32_t *labels, size_t k, double *means)
{
    size_t cells = k * values.columns;
    g_autofree size_t *sizes = g_new0(size_t, k);
    for (size_t row = 0; row < values.rows; row++)
        if (sizes[labels[row]]++ == 0)
            matrix_set_row((Matrix){means, k, values.columns}, labels[row],
                           matrix_row(values, row));

    g_autofree double *sums = g_new(double, cells);
    Offsets offsets = {values, labels, means};
    stripes_sum(&(Stripes){values.rows, values.columns, cells, sum_offsets, &offsets}, sums, NULL);
    for (size_t cell = 0; cell < cells; cell++) {
        size_t size = sizes[cell / values.columns];
        means[cell] = size > 0 ? means[cell] + sums[cell] / (double)size : NAN;
    }
}

void cluster_class_counts(Observations observations, const uint32_t *labels, size_t k,
                          uint32_t *counts)
{
    if (!observations.classes || observations.class_count == 0)
        return;
    memset(counts, 0, k * observations.class_count * sizeof *counts);
    for (size_t row = 0; row < observations.points.rows; row++)
        if (observations.classes[row] >= 0)
            counts[labels[row] * observations.class_count + (size_t)observations.classes[row]]++;
}

double purity_of_counts(const uint32_t *counts, size_t k, size_t class_count)
{
    size_t in_largest = 0;
    size_t with_class = 0;
    for (size_t cluster = 0; cluster < k; cluster++) {
        uint32_t largest = 0;
        for (size_t i = cluster * class_count; i < (cluster + 1) * class_count; i++) {
            largest = MAX(largest, counts[i]);
            with_class += counts[i];
        }
        in_largest += largest;
    }
    return with_class > 0 ? (double)in_largest / (double)with_class : NAN;
}

double purity_baseline(Observations observations)
{
    if (!observations.classes)
        return NAN;
    g_autofree uint32_t *counts = g_new0(uint32_t, observations.class_count);
    for (size_t row = 0; row < observations.points.rows; row++)
        if (observations.classes[row] >= 0)
            counts[observations.classes[row]]++;
    return purity_of_counts(counts, 1, observations.class_count);
}
