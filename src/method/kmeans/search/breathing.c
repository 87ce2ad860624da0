#include "method/kmeans/search/search.h"

#include "util/keyed.h"

#include <math.h>

enum {
    FEW_DIMENSIONS = 16,
    SPLIT_STEPS = 2,
    SPLIT_SAMPLE = 128, // about this many of a cluster's rows are enough to judge a split by
};

// How much the sse rises when two groups with these sizes and means become one (Ward's formula).
static double merge_cost(Matrix means, const double *sizes, size_t a, size_t b)
{
    double distance = squared_distance(matrix_row(means, a), matrix_row(means, b), means.columns);
    return distance * (sizes[a] * sizes[b] / MAX(sizes[a] + sizes[b], 1));
}

// Every so many rows of each cluster, from a random first: all of a small one, a few of a large.
static GArray *sample_clusters(const Partition *partition, size_t k, GRand *random)
{
    g_autofree uint32_t *strides = g_new(uint32_t, k);
    g_autofree uint32_t *waits = g_new(uint32_t, k);
    for (size_t cluster = 0; cluster < k; cluster++) {
        strides[cluster] =
            (uint32_t)(cluster_sums_size(&partition->sums, cluster) / SPLIT_SAMPLE + 1);
        waits[cluster] = g_rand_int(random) % strides[cluster] + 1;
    }
    GArray *sample = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t row = 0; row < partition->points.rows; row++) {
        uint32_t cluster = partition->labels[row];
        if (--waits[cluster] == 0) {
            waits[cluster] = strides[cluster];
            g_array_append_val(sample, row);
        }
    }
    return sample;
}

// Cluster c's halves are rows 2c and 2c + 1. One starts at the mean, and the other at a member
// drawn in proportion to its squared distance from there.
static void seed_halves(const Partition *partition, const GArray *sample, Matrix centres,
                        Matrix halves, GRand *random)
{
    g_autofree double *totals = g_new0(double, centres.rows);
    for (size_t half = 0; half < halves.rows; half++)
        matrix_set_row(halves, half, matrix_row(centres, half / 2));
    for (size_t i = 0; i < sample->len; i++) {
        uint32_t row = g_array_index(sample, uint32_t, i);
        size_t cluster = partition->labels[row];
        const double *point = matrix_row(partition->points, row);
        double weight = squared_distance(point, matrix_row(centres, cluster), centres.columns);
        totals[cluster] += weight;
        if (g_rand_int(random) * 0x1p-32 * totals[cluster] < weight)
            matrix_set_row(halves, 2 * cluster + 1, point);
    }
}

// In many dimensions a member is so far from the mean that no other would join it. With its mirror
// image for the mean, the first split goes through the cluster's middle.
static void mirror_halves(Matrix halves)
{
    for (size_t half = 0; half < halves.rows; half += 2) {
        double *mean = matrix_row(halves, half);
        for (size_t column = 0; column < halves.columns; column++)
            mean[column] += mean[column] - matrix_row(halves, half + 1)[column];
    }
}

// One iteration of k-means with k = 2 inside every cluster.
static void refine_halves(const Partition *partition, const GArray *sample, Matrix halves,
                          double *sizes)
{
    size_t dimensions = halves.columns;
    g_auto(Matrix) sums = matrix_new(halves.rows, dimensions);
    memset(sizes, 0, halves.rows * sizeof *sizes);
    for (size_t i = 0; i < sample->len; i++) {
        uint32_t row = g_array_index(sample, uint32_t, i);
        const double *point = matrix_row(partition->points, row);
        size_t half = 2 * (size_t)partition->labels[row];
        half += squared_distance(point, matrix_row(halves, half + 1), dimensions) <
                squared_distance(point, matrix_row(halves, half), dimensions);
        sizes[half]++;
        for (size_t column = 0; column < dimensions; column++)
            matrix_row(sums, half)[column] += point[column];
    }
    for (size_t half = 0; half < halves.rows; half++)
        for (size_t column = 0; sizes[half] > 0 && column < dimensions; column++)
            matrix_row(halves, half)[column] = matrix_row(sums, half)[column] / sizes[half];
}

void breathe_in(const Partition *partition, Matrix *centres, size_t count, GRand *random)
{
    size_t k = centres->rows;
    g_autoptr(GArray) sample = sample_clusters(partition, k, random);
    g_auto(Matrix) halves = matrix_new(2 * k, centres->columns);
    g_autofree double *sizes = g_new0(double, 2 * k);
    seed_halves(partition, sample, *centres, halves, random);
    if (halves.columns > FEW_DIMENSIONS)
        mirror_halves(halves);
    for (int step = 0; step < SPLIT_STEPS; step++)
        refine_halves(partition, sample, halves, sizes);

    g_autofree Keyed *splits = g_new(Keyed, k);
    for (uint32_t cluster = 0; cluster < k; cluster++) {
        double sampled = MAX(sizes[2 * cluster] + sizes[2 * cluster + 1], 1);
        double weight = (double)cluster_sums_size(&partition->sums, cluster) / sampled;
        double gain = weight * merge_cost(halves, sizes, 2 * cluster, 2 * cluster + 1);
        splits[cluster] = (Keyed){.value = -gain, .index = cluster};
    }
    keyed_rank(splits, k);
    for (size_t i = 0; i < count; i++) {
        size_t cluster = splits[i].index;
        matrix_set_row(*centres, cluster, matrix_row(halves, 2 * cluster));
        matrix_set_row(*centres, centres->rows++, matrix_row(halves, 2 * cluster + 1));
    }
}

// Gives the cost and the cluster, and sets its partner.
static Keyed cheapest_merge(Matrix centres, const double *sizes, size_t cluster, size_t *partner)
{
    Keyed best = {.value = INFINITY, .index = (uint32_t)cluster};
    for (size_t other = 0; other < centres.rows; other++) {
        double cost = merge_cost(centres, sizes, cluster, other);
        if (cost < best.value && other != cluster) {
            best.value = cost;
            *partner = other;
        }
    }
    return best;
}

// Into the lower number, which disturbs the fewest labels. The other is left with a negative size.
static void merge_pair(Matrix centres, double *sizes, size_t one, size_t other)
{
    size_t kept = MIN(one, other);
    size_t gone = MAX(one, other);
    sizes[kept] += sizes[gone];
    double share = sizes[gone] / MAX(sizes[kept], 1);
    double *centre = matrix_row(centres, kept);
    for (size_t column = 0; column < centres.columns; column++)
        centre[column] += share * (matrix_row(centres, gone)[column] - centre[column]);
    sizes[gone] = -1;
}

// Up to `count` merges, no two of which share a cluster, since each would spoil the other's cost.
static void merge_cheapest(Matrix *centres, double *sizes, size_t count, const Job *job)
{
    size_t k = centres->rows;
    g_autofree Keyed *merges = g_new0(Keyed, k);
    g_autofree size_t *partners = g_new0(size_t, k);
#pragma omp parallel for schedule(static) if (filter_wants_threads(*centres, k))
    for (size_t cluster = 0; cluster < k; cluster++)
        if (!job_cancelled(job))
            merges[cluster] = cheapest_merge(*centres, sizes, cluster, &partners[cluster]);
    keyed_rank(merges, k);

    g_autofree bool *merged = g_new0(bool, k);
    for (size_t i = 0; i < k && count > 0; i++) {
        size_t cluster = merges[i].index;
        if (merged[cluster] || merged[partners[cluster]])
            continue;
        merged[cluster] = true;
        merged[partners[cluster]] = true;
        merge_pair(*centres, sizes, cluster, partners[cluster]);
        count--;
    }
    for (size_t cluster = k; cluster-- > 0;)
        if (sizes[cluster] < 0) {
            centres->rows--;
            sizes[cluster] = sizes[centres->rows];
            matrix_set_row(*centres, cluster, matrix_row(*centres, centres->rows));
        }
}

void breathe_out(const Partition *partition, Matrix *centres, size_t k, const Job *job)
{
    g_autofree double *sizes = g_new0(double, centres->rows);
    for (size_t cluster = 0; cluster < centres->rows; cluster++)
        sizes[cluster] = (double)cluster_sums_size(&partition->sums, cluster);
    while (centres->rows > k && !job_cancelled(job))
        merge_cheapest(centres, sizes, centres->rows - k, job);
}
