// A lane is a row, so each row meets the same operations whatever the width of a vector.
#include "method/mixture/row_block.h"

#include "method/mixture/em.h"
#include "method/mixture/exp_log.h"

enum {
    VECTORS = ROW_BLOCK / DOUBLE_LANES,
    GROUP = 8,   // vectors whose sums are kept in registers together
    STRANDS = 8, // partial sums over rows: the same number for every width of vector
};

// A share below e to this power is nothing, which keeps subnormal numbers out of the sums.
static const double LEAST_LOG_SHARE = -60;

// Squared distances stop here, so that a row beyond every bell still has finite figures.
static const double FARTHEST = 1e290;

ALWAYS_INLINE Doubles *vectors(const RowValues *values)
{
    return (Doubles *)values->of;
}

// The sum over rows of a times b.
ALWAYS_INLINE double dot(const RowValues *a, const RowValues *b)
{
    enum { PARTS = STRANDS / DOUBLE_LANES };
    Doubles strands[PARTS] = {0};
#pragma GCC unroll 16
    for (size_t v = 0; v < VECTORS; v += PARTS)
        for (size_t part = 0; part < PARTS; part++)
            strands[part] += vectors(a)[v + part] * vectors(b)[v + part];

    typedef double Pair __attribute__((vector_size(2 * sizeof(double))));
    Pair pairs[STRANDS / 2];
    memcpy(pairs, strands, sizeof pairs);
    Pair sum = (pairs[0] + pairs[2]) + (pairs[1] + pairs[3]);
    return sum[0] + sum[1];
}

ALWAYS_INLINE void set_offsets(RowValues *offsets, const RowValues *feature, double origin)
{
    for (size_t v = 0; v < VECTORS; v++)
        vectors(offsets)[v] = vectors(feature)[v] - origin;
}

// Adds the square of the sum of weights[i] * offsets[i].
ALWAYS_INLINE void add_square(RowValues *squares, const RowValues *offsets, const double *weights,
                              size_t count)
{
    for (size_t first = 0; first < VECTORS; first += GROUP) {
        Doubles sums[GROUP];
        for (size_t v = 0; v < GROUP; v++)
            sums[v] = weights[0] * vectors(offsets)[first + v];
        for (size_t i = 1; i < count; i++)
            for (size_t v = 0; v < GROUP; v++)
                sums[v] += weights[i] * vectors(&offsets[i])[first + v];
        for (size_t v = 0; v < GROUP; v++)
            vectors(squares)[first + v] += sums[v] * sums[v];
    }
}

static void set_log_densities(RowBlock *block, const Mixture *mixture, size_t cluster)
{
    size_t dimensions = block->dimensions;
    const double *mean = matrix_row(mixture->means, cluster);
    const double *whitening = matrix_row(mixture->whitening, cluster);
    bool full = covariance_is_matrix(mixture->kind);
    RowValues *offsets = block->offsets;
    RowValues squares = {0};
    for (size_t i = 0; i < dimensions; i++) {
        set_offsets(&offsets[full ? i : 0], &block->features[i], mean[i]);
        if (full)
            add_square(&squares, offsets, &whitening[i * dimensions], i + 1);
        else
            add_square(&squares, offsets, &whitening[i], 1);
    }
    double log_peak = mixture->log_peaks[cluster];
    Doubles *log_densities = vectors(&block->shares[cluster]);
    for (size_t v = 0; v < VECTORS; v++) // the minimum of NaN and a number is the second
        log_densities[v] = log_peak - doubles_min(vectors(&squares)[v], doubles_all(FARTHEST)) / 2;
}

ALWAYS_INLINE void rank_vector(RowBlock *block, size_t v)
{
    Doubles greatest = doubles_all(-INFINITY);
    Doubles leader = {0};
    Doubles cluster = {0};
    for (size_t i = 0; i < block->k; i++, cluster += 1) {
        Doubles log_density = vectors(&block->shares[i])[v];
        leader = doubles_select((Longs)(log_density > greatest), cluster, leader);
        greatest = doubles_max(log_density, greatest);
    }
    vectors(&block->greatest)[v] = greatest;
    vectors(&block->clusters)[v] = leader;
}

static void rank(RowBlock *block, const Mixture *mixture)
{
    for (size_t cluster = 0; cluster < block->k; cluster++)
        set_log_densities(block, mixture, cluster);
    for (size_t v = 0; v < VECTORS; v++)
        rank_vector(block, v);
}

// As a fraction of the greatest, which cannot overflow.
ALWAYS_INLINE Doubles relative_density(Doubles log_density, Doubles greatest)
{
    Doubles least = doubles_all(LEAST_LOG_SHARE);
    Doubles power = doubles_max(log_density - greatest, least);
    return doubles_select((Longs)(power > least), doubles_exp(power), doubles_all(0));
}

static double share(RowBlock *block)
{
    const Doubles *greatest = vectors(&block->greatest);
    RowValues totals = {0};
    for (size_t cluster = 0; cluster < block->k; cluster++) {
        Doubles *densities = vectors(&block->shares[cluster]);
        for (size_t v = 0; v < VECTORS; v++) {
            densities[v] = relative_density(densities[v], greatest[v]);
            vectors(&totals)[v] += densities[v];
        }
    }

    RowValues log_likelihoods;
    for (size_t v = 0; v < VECTORS; v++) {
        Doubles scale = vectors(&block->present)[v] / vectors(&totals)[v];
        for (size_t cluster = 0; cluster < block->k; cluster++)
            vectors(&block->shares[cluster])[v] *= scale;
        vectors(&log_likelihoods)[v] = greatest[v] + doubles_log(vectors(&totals)[v]);
    }
    return dot(&log_likelihoods, &block->present);
}

static void add_component_moments(RowBlock *block, const RowValues *shares, bool full,
                                  const double *anchor, double *moments)
{
    double total = dot(shares, &block->present);
    if (total == 0)
        return;
    moments[MOMENT_TOTAL] += total;
    size_t dimensions = block->dimensions;
    double *products = moments + MOMENT_OFFSETS + dimensions;
    RowValues *offsets = block->offsets;
    for (size_t i = 0; i < dimensions; i++) {
        size_t last = full ? i : 0;
        set_offsets(&offsets[last], &block->features[i], anchor[i]);
        moments[MOMENT_OFFSETS + i] += dot(shares, &offsets[last]);
        RowValues weighted;
        for (size_t v = 0; v < VECTORS; v++)
            vectors(&weighted)[v] = vectors(shares)[v] * vectors(&offsets[last])[v];
        for (size_t j = 0; j <= last; j++)
            *products++ += dot(&weighted, &offsets[j]);
    }
}

static void add_moments(RowBlock *block, CovarianceKind kind, Matrix anchors, Matrix moments)
{
    for (size_t cluster = 0; cluster < block->k; cluster++)
        add_component_moments(block, &block->shares[cluster], covariance_is_matrix(kind),
                              matrix_row(anchors, cluster), matrix_row(moments, cluster));
}

static double logarithm(double value)
{
    return doubles_log(doubles_all(value))[0];
}

const RowBlockKernels SIMD_NAME(row_block_kernels) = {
    .rank = rank, .share = share, .add_moments = add_moments, .log = logarithm};
