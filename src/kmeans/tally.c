#include "kmeans/tally.h"

#include "kmeans/tally_kernel.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <math.h>

enum {
    MOST_SHARES = 16,
    SHARE_WORK = 1 << 13, // values summed in a share that pays for waking a thread
    CHANGE_OVERHEAD = 16, // what fetching a row costs, in values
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
    tally->observations = observations;
    tally->anchors = matrix_new(capacity, dimensions);
    tally->totals = totals_new(capacity, TOTAL_OFFSETS + dimensions + observations.class_count);
    tally_reset(tally);
}

void tally_clear(Tally *tally)
{
    matrix_clear(&tally->anchors);
    g_clear_pointer(&tally->totals.values, totals_free);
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

// A share is every so many of the tracker's hands, so that a thread sums the rows it measured.
static void transfer_share(const Tally *tally, const Tracker *tracker, size_t share, size_t shares,
                           Matrix totals)
{
    const TallyKernels *kernels = SIMD_PICK(tally_kernels);
    size_t hand = tracker->hand_blocks;
    for (size_t first = share * hand; first < tracker->block_count; first += shares * hand)
        for (size_t block = first; block < MIN(first + hand, tracker->block_count); block++)
            kernels->transfer(tally, tracker->changes + block * tracker->block_rows,
                              tracker->change_counts[block], tracker->labels, totals);
}

// Each share of the blocks is summed alone, and the shares are then added in order.
static void transfer_in_shares(Tally *tally, const Tracker *tracker, size_t shares)
{
    Matrix totals = tally->totals;
    size_t count = matrix_size(totals);
    size_t stride = count + totals.columns; // so that no two threads write to one cache line
    double *parts = totals_new((totals.rows + 1) * shares, totals.columns).values;
#pragma omp parallel for schedule(static, 1)
    for (size_t share = 0; share < shares; share++)
        transfer_share(tally, tracker, share, shares,
                       (Matrix){parts + share * stride, totals.rows, totals.columns});
    for (size_t share = 0; share < shares; share++)
        for (size_t i = 0; i < count; i++)
            totals.values[i] += parts[share * stride + i];
    totals_free(parts);
}

static size_t share_count(const Tally *tally, size_t changes, size_t blocks)
{
    size_t by_work = changes * (tally->anchors.columns + CHANGE_OVERHEAD) / SHARE_WORK;
    size_t limit = MIN(by_work, changes / tally->totals.rows);
    return even_parts(MIN(limit, MIN(blocks, MOST_SHARES)));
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

void tally_update(Tally *tally, Tracker *tracker)
{
    size_t changes = tally->counted ? tracker->moved : tracker->points.rows;
    if (changes == 0)
        return;
    if (!tally->counted && !tracker->was_reset)
        tracker_list_all(tracker);
    tally->counted = true;
    for (size_t cluster = 0; cluster < tracker->centres.rows; cluster++)
        if (tally_size(tally, cluster) == 0)
            empty_cluster(tally, cluster, matrix_row(tracker->centres, cluster));

    size_t shares = share_count(tally, changes, tracker->block_count);
    if (shares > 1)
        transfer_in_shares(tally, tracker, shares);
    else
        transfer_share(tally, tracker, 0, 1, tally->totals);

    for (int round = 0; round < MOST_RECOUNTS; round++)
        if (!recount_imprecise(tally, tracker->labels))
            break;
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
