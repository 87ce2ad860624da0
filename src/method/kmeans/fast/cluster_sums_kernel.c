#include "method/kmeans/fast/cluster_sums.h"

#include "util/vector.h"

#include <string.h>

enum {
    STRANDS = 8, // partial sums of squares: the same number for every width of vector
    LOOK_AHEAD = 24,
};

// Adds weight * (point - anchor) to `offsets`, and returns that difference's squared length.
ALWAYS_INLINE double add_offsets(double *offsets, const double *point, const double *anchor,
                                 double weight, size_t dimensions)
{
    double squares = 0;
    size_t column = 0;
    if (dimensions >= STRANDS) {
        Doubles strands[STRANDS / DOUBLE_LANES] = {0};
        while (column + STRANDS <= dimensions)
            for (size_t v = 0; v < G_N_ELEMENTS(strands); v++, column += DOUBLE_LANES) {
                Doubles step = *(const Doubles *)&point[column] - *(const Doubles *)&anchor[column];
                *(Doubles *)&offsets[column] += weight * step;
                strands[v] += step * step;
            }
        double folded[STRANDS];
        memcpy(folded, strands, sizeof folded);
        for (size_t half = STRANDS / 2; half > 0; half /= 2)
            for (size_t strand = 0; strand < half; strand++)
                folded[strand] += folded[strand + half];
        squares = folded[0];
    }
    for (; column < dimensions; column++) {
        double step = point[column] - anchor[column];
        offsets[column] += weight * step;
        squares += step * step;
    }
    return squares;
}

ALWAYS_INLINE void add_row(const ClusterSums *sums, Matrix totals, size_t row, size_t cluster,
                           double sign, size_t dimensions)
{
    const Observations *observations = &sums->observations;
    double *total = matrix_row(totals, cluster);
    double count = sums->weights ? sums->weights[row] : 1;
    double weight = sign * count;
    double squares =
        add_offsets(total + TOTAL_OFFSETS, observations->points.values + row * dimensions,
                    sums->anchors.values + cluster * dimensions, weight, dimensions);
    total[TOTAL_SIZE] += weight;
    total[TOTAL_SQUARES] += weight * squares;
    total[TOTAL_TRAFFIC] += count * squares;
    if (observations->classes && observations->classes[row] >= 0)
        total[TOTAL_OFFSETS + dimensions + (size_t)observations->classes[row]] += sign;
}

ALWAYS_INLINE void transfer_in(const ClusterSums *sums, const Change *changes, size_t count,
                               const uint32_t *labels, Matrix totals, size_t dimensions)
{
    for (size_t i = 0; i < MIN(count, LOOK_AHEAD); i++)
        __builtin_prefetch(matrix_row(sums->observations.points, changes[i].row));
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count)
            __builtin_prefetch(matrix_row(sums->observations.points, changes[i + LOOK_AHEAD].row));
        Change change = changes[i];
        if (change.former != NO_CLUSTER)
            add_row(sums, totals, change.row, change.former, -1, dimensions);
        add_row(sums, totals, change.row, labels[change.row], 1, dimensions);
    }
}

static void transfer(const ClusterSums *shared, const Change *changes, size_t count,
                     const uint32_t *labels, Matrix totals)
{
    const ClusterSums copy = *shared; // which the compiler can see that no store changes
    const ClusterSums *sums = &copy;
    size_t dimensions = sums->anchors.columns;
    if (dimensions == 2)
        transfer_in(sums, changes, count, labels, totals, 2);
    else if (dimensions == 3)
        transfer_in(sums, changes, count, labels, totals, 3);
    else
        transfer_in(sums, changes, count, labels, totals, dimensions);
}

const ClusterSumsKernels SIMD_NAME(cluster_sums_kernels) = {transfer};
