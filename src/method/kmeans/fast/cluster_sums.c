#include "method/kmeans/fast/cluster_sums.h"

#include "util/blocks.h"
#include "util/memory.h"

enum {
    LINE_DOUBLES = CACHE_LINE / sizeof(double),
    MOST_RECOUNTS = 3, // the first finds a member, the second one near the mean
};

// A cluster is summed afresh once its traffic is this many times its sum of squares about its
// mean. That keeps about twelve good digits.
static const double TRAFFIC_LIMIT = 4096;

// Zeros. Each cluster's offsets start a cache line: a vector that straddles two is slow to load
// just after it was stored.
static Matrix totals_new(size_t clusters, size_t columns)
{
    columns = round_up_to_blocks(columns, LINE_DOUBLES);
    double *block = g_aligned_alloc0(clusters * columns + LINE_DOUBLES, sizeof *block,
                                     LINE_DOUBLES * sizeof *block);
    return (Matrix){block + LINE_DOUBLES - TOTAL_OFFSETS, clusters, columns};
}

static void totals_free(double *values)
{
    g_aligned_free(values + TOTAL_OFFSETS - LINE_DOUBLES);
}

void cluster_sums_init(ClusterSums *sums, Observations observations, const uint32_t *weights,
                       size_t capacity)
{
    size_t dimensions = observations.points.columns;
    *sums = (ClusterSums){.observations = observations, .weights = weights};
    sums->touched = g_new(bool, MOST_ROW_SHARES *capacity);
    sums->anchors = matrix_new(capacity, dimensions);
    sums->totals = totals_new(capacity, TOTAL_OFFSETS + dimensions + observations.class_count);
}

void cluster_sums_clear(ClusterSums *sums)
{
    g_free(sums->touched);
    matrix_clear(&sums->anchors);
    g_clear_pointer(&sums->totals.values, totals_free);
    for (size_t share = 0; share < MOST_ROW_SHARES; share++)
        g_clear_pointer(&sums->parts[share].values, totals_free);
}

void cluster_sums_reset(ClusterSums *sums)
{
    sums->counted = false;
    memset(sums->totals.values, 0, matrix_size(sums->totals) * sizeof(double));
}

static void empty_cluster(ClusterSums *sums, size_t cluster, const double *anchor)
{
    memset(matrix_row(sums->totals, cluster), 0, sums->totals.columns * sizeof(double));
    matrix_set_row(sums->anchors, cluster, anchor);
}

// With many wide clusters, most of a part goes unused in an update, and is not worth clearing.
static void touch(Matrix part, bool *touched, size_t cluster)
{
    if (!touched[cluster])
        memset(matrix_row(part, cluster), 0, part.columns * sizeof(double));
    touched[cluster] = true;
}

void cluster_sums_add(ClusterSums *sums, size_t share, const Change *changes, size_t count,
                      const uint32_t *labels)
{
    Matrix *part = &sums->parts[share];
    if (!part->values)
        *part = totals_new(sums->totals.rows, sums->totals.columns);
    bool *touched = sums->touched + share * part->rows;
    for (size_t cluster = 0; count >= part->rows && cluster < part->rows; cluster++)
        touch(*part, touched, cluster);
    for (size_t i = 0; count < part->rows && i < count; i++) {
        touch(*part, touched, labels[changes[i].row]);
        if (changes[i].former != NO_CLUSTER)
            touch(*part, touched, changes[i].former);
    }
    SIMD_PICK(cluster_sums_kernels)->transfer(sums, changes, count, labels, *part);
}

void cluster_sums_begin(ClusterSums *sums, Matrix centres)
{
    memset(sums->touched, 0, sums->totals.rows * MOST_ROW_SHARES * sizeof(bool));
    for (size_t cluster = 0; cluster < centres.rows; cluster++)
        if (cluster_sums_size(sums, cluster) == 0)
            empty_cluster(sums, cluster, matrix_row(centres, cluster));
}

static bool is_imprecise(const ClusterSums *sums, size_t cluster)
{
    const double *total = matrix_row(sums->totals, cluster);
    if (total[TOTAL_SIZE] == 0)
        return false;
    double scatter = total[TOTAL_SQUARES];
    for (size_t i = 0; i < sums->anchors.columns; i++)
        scatter -= total[TOTAL_OFFSETS + i] * (total[TOTAL_OFFSETS + i] / total[TOTAL_SIZE]);
    return total[TOTAL_TRAFFIC] / TRAFFIC_LIMIT > scatter;
}

// Empties the chosen clusters, anchoring each at the member nearest its mean. A member, unlike the
// mean, leaves the offsets of whole numbers and of equal rows exact.
static void anchor_afresh(ClusterSums *sums, const uint32_t *labels, const bool *chosen)
{
    Matrix points = sums->observations.points;
    g_auto(Matrix) means = matrix_new(sums->totals.rows, points.columns);
    g_autofree double *least = g_new(double, means.rows);
    for (size_t cluster = 0; cluster < means.rows; cluster++) {
        least[cluster] = INFINITY;
        if (chosen[cluster])
            cluster_sums_mean(sums, cluster, matrix_row(means, cluster));
    }
    for (size_t row = 0; row < points.rows; row++) {
        uint32_t cluster = labels[row];
        if (!chosen[cluster])
            continue;
        const double *point = matrix_row(points, row);
        double distance = squared_distance(point, matrix_row(means, cluster), points.columns);
        if (distance < least[cluster]) {
            least[cluster] = distance;
            empty_cluster(sums, cluster, point);
        }
    }
}

// False if every cluster was precise enough.
static bool recount_imprecise(ClusterSums *sums, const uint32_t *labels)
{
    g_autofree bool *chosen = g_new(bool, sums->totals.rows);
    bool any = false;
    for (size_t cluster = 0; cluster < sums->totals.rows; cluster++) {
        chosen[cluster] = is_imprecise(sums, cluster);
        any |= chosen[cluster];
    }
    if (!any)
        return false;
    anchor_afresh(sums, labels, chosen);
    const ClusterSumsKernels *kernels = SIMD_PICK(cluster_sums_kernels);
    for (uint32_t row = 0; row < sums->observations.points.rows; row++)
        if (chosen[labels[row]])
            kernels->transfer(sums, &(Change){row, NO_CLUSTER}, 1, labels, sums->totals);
    return true;
}

void cluster_sums_finish(ClusterSums *sums, const uint32_t *labels)
{
    Matrix totals = sums->totals;
    bool changed = false;
    bool large = pass_wants_threads(MOST_ROW_SHARES * matrix_size(totals));
#pragma omp parallel for reduction(| : changed) if (large)
    for (size_t cluster = 0; cluster < totals.rows; cluster++) {
        for (size_t share = 0; share < MOST_ROW_SHARES; share++) {
            if (!sums->touched[share * totals.rows + cluster])
                continue;
            changed = true;
            for (size_t i = cluster * totals.columns; i < (cluster + 1) * totals.columns; i++)
                totals.values[i] += sums->parts[share].values[i];
        }
    }
    sums->counted = true;
    for (int round = 0; changed && round < MOST_RECOUNTS; round++)
        changed = recount_imprecise(sums, labels);
}

// anchor + offsets / size, with both roundings put back. Where a plain sum of the rows is exact, as
// for whole numbers, this is then the textbook's mean, and ties fall as they do there.
static double offset_mean(double anchor, double offsets, double size)
{
    double offset = offsets / size;
    double mean = anchor + offset;
    double added = mean - anchor;
    double lost_in_sum = (anchor - (mean - added)) + (offset - added);
    double lost_in_division = fma(-offset, size, offsets) / size;
    return mean + (lost_in_sum + lost_in_division);
}

void cluster_sums_mean(const ClusterSums *sums, size_t cluster, double *mean)
{
    const double *total = matrix_row(sums->totals, cluster);
    const double *anchor = matrix_row(sums->anchors, cluster);
    for (size_t i = 0; i < sums->anchors.columns; i++)
        mean[i] = offset_mean(anchor[i], total[TOTAL_OFFSETS + i], total[TOTAL_SIZE]);
}

double cluster_sums_sse(const ClusterSums *sums, Matrix centres)
{
    double sse = 0;
    for (size_t cluster = 0; cluster < centres.rows; cluster++) {
        const double *total = matrix_row(sums->totals, cluster);
        if (total[TOTAL_SIZE] == 0)
            continue;
        double squares = total[TOTAL_SQUARES];
        for (size_t i = 0; i < centres.columns; i++) {
            double step = matrix_row(sums->anchors, cluster)[i] - matrix_row(centres, cluster)[i];
            squares += step * (2 * total[TOTAL_OFFSETS + i] + total[TOTAL_SIZE] * step);
        }
        sse += squares;
    }
    return sse;
}
