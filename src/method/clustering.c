#include "method/clustering.h"

#include "method/scores/scores.h"
#include "util/memory.h"
#include "util/stripes.h"

Clustering *clustering_new(Clustering parts)
{
    parts.centres.values =
        g_memdup2(parts.centres.values, matrix_size(parts.centres) * sizeof(double));
    return g_atomic_rc_box_dup(sizeof parts, &parts);
}

static void measure_rows(Clustering *clustering, Matrix points)
{
    for (size_t row = 0; row < points.rows; row++) {
        uint32_t label = clustering->labels[row];
        if (label == clustering->k) {
            clustering->noise++;
            continue;
        }
        double square = squared_distance(matrix_row(points, row),
                                         matrix_row(clustering->centres, label), points.columns);
        clustering->sizes[label]++;
        clustering->sse += square;
        clustering->distance_sum += sqrt(square);
    }
}

Clustering *clustering_of_labels(Observations observations, uint32_t *labels, size_t k,
                                 const Matrix *centres)
{
    g_auto(Matrix) means = centres ? (Matrix){0} : cluster_means(observations.points, labels, k);
    Clustering parts = {
        .k = k,
        .labels = labels,
        .sizes = g_new0(size_t, k),
        .centres = centres ? *centres : means,
        .centres_are_means = !centres,
        .converged = true,
        .class_counts = cluster_class_counts(observations, labels, k),
    };
    measure_rows(&parts, observations.points);
    if (k == 0)
        parts.sse = parts.distance_sum = NAN;
    parts.purity = parts.class_counts && parts.noise == 0
                       ? purity_of_counts(parts.class_counts, k, observations.class_count)
                       : agreement_measure(observations, labels, k).purity;
    return clustering_new(parts);
}

Clustering *clustering_of_sample(const Clustering *whole, const uint32_t *rows, Matrix points)
{
    uint32_t *labels = labels_new(points.rows);
    for (size_t i = 0; i < points.rows; i++)
        labels[i] = whole->labels[rows[i]];
    return clustering_of_labels((Observations){.points = points}, labels, whole->k, NULL);
}

Clustering *clustering_ref(Clustering *clustering)
{
    return g_atomic_rc_box_acquire(clustering);
}

static void clustering_clear(void *data)
{
    Clustering *clustering = data;
    memory_free(clustering->labels);
    g_free(clustering->sizes);
    matrix_clear(&clustering->centres);
    g_free(clustering->class_counts);
}

void clustering_unref(Clustering *clustering)
{
    g_atomic_rc_box_release_full(clustering, clustering_clear);
}

uint32_t *labels_new(size_t rows)
{
    g_autoptr(GError) error = NULL;
    uint32_t *labels = memory_new(uint32_t, rows, &error);
    if (!labels)
        g_error("%s", error->message);
    return labels;
}

typedef struct {
    Matrix values;
    const uint32_t *labels;
    Matrix origins;
} Offsets;

static void sum_offsets(const void *context, size_t begin, size_t end, double *restrict sums)
{
    const Offsets *offsets = context;
    size_t columns = offsets->values.columns;
    for (size_t row = begin; row < end; row++) {
        if (offsets->labels[row] >= offsets->origins.rows)
            continue;
        const double *value = matrix_row(offsets->values, row);
        size_t start = offsets->labels[row] * columns;
        for (size_t column = 0; column < columns; column++)
            sums[start + column] += value[column] - offsets->origins.values[start + column];
    }
}

// Summing offsets from each cluster's first row keeps the digits of values that are far from zero.
Matrix cluster_means(Matrix values, const uint32_t *labels, size_t k)
{
    Matrix means = matrix_new(k, values.columns);
    g_autofree size_t *sizes = g_new0(size_t, k);
    for (size_t row = 0; row < values.rows; row++)
        if (labels[row] < k && sizes[labels[row]]++ == 0)
            matrix_set_row(means, labels[row], matrix_row(values, row));

    size_t cells = matrix_size(means);
    g_autofree double *sums = g_new(double, cells);
    Stripes stripes = {
        .rows = values.rows,
        .row_cost = values.columns,
        .sum_count = cells,
        .work = sum_offsets,
        .context = &(Offsets){.values = values, .labels = labels, .origins = means},
    };
    stripes_sum(&stripes, sums, NULL);
    for (size_t cell = 0; cell < cells; cell++) {
        size_t size = sizes[cell / values.columns];
        means.values[cell] = size > 0 ? means.values[cell] + sums[cell] / (double)size : NAN;
    }
    return means;
}

uint32_t *cluster_class_counts(Observations observations, const uint32_t *labels, size_t k)
{
    if (!class_counts_fit(observations, k))
        return NULL;
    uint32_t *counts = g_new0(uint32_t, observations.class_count * k);
    for (size_t row = 0; row < observations.points.rows; row++)
        if (labels[row] < k && observations.classes[row] >= 0)
            counts[labels[row] * observations.class_count + (size_t)observations.classes[row]]++;
    return counts;
}
