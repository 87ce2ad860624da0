#include "kmeans/tally.h"

#include "kmeans/tally_kernel.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <math.h>

enum {
    LINE_DOUBLES = CACHE_LINE / sizeof(double),
    MOST_RECOUNTS = 3, // the first finds a member, the second one near the mean
};

// Squares may pass through a cluster's sums until they are this many times its scatter, which
// leaves that about twelve good digits.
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

void tally_init(Tally *tally, Observations observations, size_t capacity)
{
    size_t dimensions = observations.points.columns;
    *tally = (Tally){.observations = observations};
    tally->anchors = matrix_new(capacity, dimensions);
    tally->totals = totals_new(capacity, TOTAL_OFFSETS + dimensions + observations.class_count);
    tally_reset(tally);
}

void tally_clear(Tally *tally)
{
    matrix_clear(&tally->anchors);
    g_clear_pointer(&tally->totals.values, totals_free);
    for (size_t hand = 0; hand < MOST_HANDS; hand++)
        g_clear_pointer(&tally->parts[hand].values, totals_free);
}

void tally_reset(Tally *tally)
{
    tally->counted = false;
    memset(tally->totals.values, 0, matrix_size(tally->totals) * sizeof(double));
}

static void empty_cluster(Tally *tally, size_t cluster, const double *anchor)
{
    memset(matrix_row(tally->totals, cluster), 0, tally->totals.columns * sizeof(double));
    matrix_set_row(tally->anchors, cluster, anchor);
}

static void hear(void *context, size_t hand, const Change *changes, size_t count,
                 const uint32_t *labels)
{
    Tally *tally = context;
    Matrix *part = &tally->parts[hand];
    if (!part->values)
        *part = totals_new(tally->totals.rows, tally->totals.columns);
    if (!tally->heard[hand]) {
        memset(part->values, 0, matrix_size(*part) * sizeof(double));
        tally->heard[hand] = true;
    }
    SIMD_PICK(tally_kernels)->transfer(tally, changes, count, labels, *part);
}

Listener tally_listen(Tally *tally, Matrix centres)
{
    memset(tally->heard, 0, sizeof tally->heard);
    for (size_t cluster = 0; cluster < centres.rows; cluster++)
        if (tally_size(tally, cluster) == 0)
            empty_cluster(tally, cluster, matrix_row(centres, cluster));
    return (Listener){hear, tally, !tally->counted};
}

static bool is_imprecise(const Tally *tally, size_t cluster)
{
    const double *total = matrix_row(tally->totals, cluster);
    if (total[TOTAL_SIZE] == 0)
        return false;
    double scatter = total[TOTAL_SQUARES];
    for (size_t i = 0; i < tally->anchors.columns; i++)
        scatter -= total[TOTAL_OFFSETS + i] * (total[TOTAL_OFFSETS + i] / total[TOTAL_SIZE]);
    return total[TOTAL_TRAFFIC] / TRAFFIC_LIMIT > scatter;
}

// Empties the chosen clusters, anchoring each at the member nearest its mean. A member, unlike the
// mean, leaves the offsets of whole numbers and of equal rows exact.
static void anchor_afresh(Tally *tally, const uint32_t *labels, const bool *chosen)
{
    Matrix points = tally->observations.points;
    g_auto(Matrix) means = matrix_new(tally->totals.rows, points.columns);
    g_autofree double *least = g_new(double, means.rows);
    for (size_t cluster = 0; cluster < means.rows; cluster++) {
        least[cluster] = INFINITY;
        if (chosen[cluster])
            tally_mean(tally, cluster, matrix_row(means, cluster));
    }
    for (size_t row = 0; row < points.rows; row++) {
        uint32_t cluster = labels[row];
        if (!chosen[cluster])
            continue;
        const double *point = matrix_row(points, row);
        double distance = squared_distance(point, matrix_row(means, cluster), points.columns);
        if (distance < least[cluster]) {
            least[cluster] = distance;
            empty_cluster(tally, cluster, point);
        }
    }
}

// False if every cluster was precise enough.
static bool recount_imprecise(Tally *tally, const uint32_t *labels)
{
    g_autofree bool *chosen = g_new(bool, tally->totals.rows);
    bool any = false;
    for (size_t cluster = 0; cluster < tally->totals.rows; cluster++) {
        chosen[cluster] = is_imprecise(tally, cluster);
        any |= chosen[cluster];
    }
    if (!any)
        return false;
    anchor_afresh(tally, labels, chosen);
    const TallyKernels *kernels = SIMD_PICK(tally_kernels);
    for (uint32_t row = 0; row < tally->observations.points.rows; row++)
        if (chosen[labels[row]])
            kernels->transfer(tally, &(Change){row, NO_CLUSTER}, 1, labels, tally->totals);
    return true;
}

void tally_finish(Tally *tally, const uint32_t *labels)
{
    size_t count = matrix_size(tally->totals);
    bool changed = false;
    for (size_t hand = 0; hand < MOST_HANDS; hand++) {
        if (!tally->heard[hand])
            continue;
        changed = true;
        for (size_t i = 0; i < count; i++)
            tally->totals.values[i] += tally->parts[hand].values[i];
    }
    tally->counted = true;
    for (int round = 0; changed && round < MOST_RECOUNTS; round++)
        changed = recount_imprecise(tally, labels);
}

size_t tally_size(const Tally *tally, size_t cluster)
{
    return (size_t)matrix_row(tally->totals, cluster)[TOTAL_SIZE];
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

void tally_mean(const Tally *tally, size_t cluster, double *mean)
{
    const double *total = matrix_row(tally->totals, cluster);
    const double *anchor = matrix_row(tally->anchors, cluster);
    for (size_t i = 0; i < tally->anchors.columns; i++)
        mean[i] = offset_mean(anchor[i], total[TOTAL_OFFSETS + i], total[TOTAL_SIZE]);
}

double tally_sse(const Tally *tally, Matrix centres)
{
    double sse = 0;
    for (size_t cluster = 0; cluster < centres.rows; cluster++) {
        const double *total = matrix_row(tally->totals, cluster);
        if (total[TOTAL_SIZE] == 0)
            continue;
        double squares = total[TOTAL_SQUARES];
        for (size_t i = 0; i < centres.columns; i++) {
            double step = matrix_row(tally->anchors, cluster)[i] - matrix_row(centres, cluster)[i];
            squares += step * (2 * total[TOTAL_OFFSETS + i] + total[TOTAL_SIZE] * step);
        }
        sse += squares;
    }
    return sse;
}

void tally_class_counts(const Tally *tally, size_t k, uint32_t *counts)
{
    for (size_t cluster = 0; cluster < k; cluster++) {
        const double *total = matrix_row(tally->totals, cluster);
        for (size_t i = 0; i < tally->observations.class_count; i++)
            *counts++ = (uint32_t)total[TOTAL_OFFSETS + tally->anchors.columns + i];
    }
}
