#include "method/kmeans/fast/partition.h"

#include "method/scores/scores.h"
#include "util/blocks.h"
#include "util/memory.h"
#include "util/stripes.h"

enum {
    SPARE_CENTRES = 5,
    CENTRES_PER_SPARE = 8, // and one more spare for so many
};

bool partition_init(Partition *partition, Observations observations, bool may_merge, Matrix centres,
                    GError **error)
{
    size_t k = centres.rows;
    size_t capacity = k + SPARE_CENTRES + k / CENTRES_PER_SPARE;
    *partition = (Partition){.observations = observations, .capacity = capacity};
    if (may_merge && !observations.classes)
        repeats_find(&partition->repeats, observations.points);
    const uint32_t *weights = partition->repeats.counts;
    Matrix points = partition->points = weights ? partition->repeats.distinct : observations.points;
    size_t slacks = round_up_to_blocks(points.rows, SLACK_RUN);
    if (!(partition->slack = memory_new(float, slacks, error)) ||
        !(partition->labels = memory_new(uint32_t, points.rows, error)))
        return false;
    memset(partition->slack + points.rows, 0, (slacks - points.rows) * sizeof(float));

    partition->centres = matrix_new(capacity, points.columns);
    filter_init(&partition->filter, points, centres, capacity);
    partition->wide = integer_filter_new(&partition->filter, points, capacity);
    partition->block_rows =
        integer_filter_suits(points, capacity) ? INTEGER_BLOCK : filter_block_rows(centres);
    // There are sums for each share and centre, which should not dwarf the rows.
    size_t shares = CLAMP(2 * points.rows / capacity, 2, MOST_ROW_SHARES);
    partition->share_rows =
        round_up_to_blocks(blocks_needed(points.rows, shares), partition->block_rows);
    Observations summed =
        class_counts_fit(observations, k) ? observations : (Observations){.points = points};
    cluster_sums_init(&partition->sums, summed, weights, capacity);
    partition_reset(partition);
    return true;
}

void partition_clear(Partition *partition)
{
    repeats_clear(&partition->repeats);
    matrix_clear(&partition->centres);
    memory_free(partition->labels);
    memory_free(partition->slack);
    cluster_sums_clear(&partition->sums);
    filter_clear(&partition->filter);
    g_clear_pointer(&partition->wide, integer_filter_free);
}

void partition_reset(Partition *partition)
{
    size_t rows = partition->points.rows;
    partition->centres.rows = 0;
#pragma omp parallel for schedule(static) if (pass_wants_threads(matrix_size(partition->points)))
    for (size_t row = 0; row < rows; row++) {
        partition->labels[row] = NO_CLUSTER;
        partition->slack[row] = 0;
    }
    cluster_sums_reset(&partition->sums);
}

size_t *partition_sizes(const Partition *partition)
{
    size_t k = partition->centres.rows;
    size_t *sizes = g_new(size_t, k);
    for (size_t cluster = 0; cluster < k; cluster++)
        sizes[cluster] = cluster_sums_size(&partition->sums, cluster);
    return sizes;
}

uint32_t *partition_class_counts(const Partition *partition)
{
    if (!partition->sums.observations.classes)
        return NULL;
    size_t classes = partition->observations.class_count;
    uint32_t *counts = g_new(uint32_t, classes * partition->centres.rows);
    for (size_t i = 0; i < classes * partition->centres.rows; i++)
        counts[i] = cluster_sums_class_size(&partition->sums, i / classes, i % classes);
    return counts;
}

double partition_purity(const Partition *partition)
{
    g_autofree uint32_t *counts = partition_class_counts(partition);
    size_t k = partition->centres.rows;
    return counts ? purity_of_counts(counts, k, partition->observations.class_count)
                  : agreement_measure(partition->observations, partition->labels, k).purity;
}

double partition_sse(const Partition *partition)
{
    return cluster_sums_sse(&partition->sums, partition->centres);
}

static void add_distances(const void *context, size_t begin, size_t end, double *sums)
{
    const Partition *partition = context;
    const uint32_t *weights = partition->repeats.counts;
    Matrix points = partition->points;
    double sum = 0;
    for (size_t row = begin; row < end; row++) {
        const double *centre = matrix_row(partition->centres, partition->labels[row]);
        double distance = sqrt(squared_distance(matrix_row(points, row), centre, points.columns));
        sum += weights ? weights[row] * distance : distance;
    }
    *sums += sum;
}

double partition_distance_sum(const Partition *partition)
{
    Matrix points = partition->points;
    Stripes stripes = {.rows = points.rows,
                       .row_cost = points.columns,
                       .sum_count = 1,
                       .work = add_distances,
                       .context = partition};
    double sum = 0;
    stripes_sum(&stripes, &sum, NULL);
    return sum;
}

uint32_t *partition_take_labels(Partition *partition)
{
    if (partition->repeats.counts)
        return repeats_take_labels(&partition->repeats, partition->labels);
    return g_steal_pointer(&partition->labels);
}
