#include "method/kmeans/fast/partition.h"

#include "method/scores/scores.h"
#include "util/stripes.h"

#include <math.h>

enum {
    SPARE_CENTRES = 5,
    CENTRES_PER_SPARE = 8, // and one more spare for so many
};

static bool init_with(Partition *partition, Observations observations, Repeats repeats,
                      Matrix centres, GError **error)
{
    size_t k = centres.rows;
    Matrix points = repeats.counts ? repeats.distinct : observations.points;
    *partition = (Partition){
        .observations = observations,
        .capacity = k + SPARE_CENTRES + k / CENTRES_PER_SPARE,
        .repeats = repeats,
    };
    if (!bounds_init(&partition->bounds, points, centres, partition->capacity, error)) {
        partition_clear(partition);
        return false;
    }
    Observations summed =
        class_counts_fit(observations, k) ? observations : (Observations){.points = points};
    cluster_sums_init(&partition->sums, summed, partition->capacity);
    partition->bounds.weights = partition->sums.weights = repeats.counts;
    return true;
}

bool partition_init(Partition *partition, Observations observations, Matrix centres, GError **error)
{
    return init_with(partition, observations, (Repeats){0}, centres, error);
}

bool partition_init_merged(Partition *partition, Observations observations, Matrix centres,
                           GError **error)
{
    Repeats repeats = {0};
    if (!observations.classes)
        repeats_find(&repeats, observations.points);
    return init_with(partition, observations, repeats, centres, error);
}

void partition_clear(Partition *partition)
{
    bounds_clear(&partition->bounds);
    cluster_sums_clear(&partition->sums);
    repeats_clear(&partition->repeats);
    *partition = (Partition){0};
}

void partition_reset(Partition *partition)
{
    bounds_reset(&partition->bounds);
    cluster_sums_reset(&partition->sums);
}

bool partition_assign(Partition *partition, Matrix centres, const Job *job, GError **error)
{
    bounds_update(&partition->bounds, centres, NULL, cluster_sums_listen(&partition->sums, centres),
                  job);
    if (!job_continues(job, error))
        return false;
    cluster_sums_finish(&partition->sums, partition->bounds.labels);
    return true;
}

void partition_set_labels(Partition *partition, Matrix centres, const uint32_t *labels)
{
    bounds_update(&partition->bounds, centres, labels,
                  cluster_sums_listen(&partition->sums, centres), NULL);
    cluster_sums_finish(&partition->sums, labels);
}

size_t *partition_sizes(const Partition *partition)
{
    size_t k = partition->bounds.centres.rows;
    size_t *sizes = g_new(size_t, k);
    for (size_t cluster = 0; cluster < k; cluster++)
        sizes[cluster] = cluster_sums_size(&partition->sums, cluster);
    return sizes;
}

uint32_t *partition_class_counts(const Partition *partition)
{
    if (!partition->sums.observations.classes)
        return NULL;
    size_t k = partition->bounds.centres.rows;
    uint32_t *counts = g_new(uint32_t, partition->observations.class_count * k);
    cluster_sums_class_counts(&partition->sums, k, counts);
    return counts;
}

double partition_purity(const Partition *partition)
{
    g_autofree uint32_t *counts = partition_class_counts(partition);
    size_t k = partition->bounds.centres.rows;
    return counts ? purity_of_counts(counts, k, partition->observations.class_count)
                  : agreement_measure(partition->observations, partition->bounds.labels, k).purity;
}

double partition_sse(const Partition *partition)
{
    return cluster_sums_sse(&partition->sums, partition->bounds.centres);
}

static void add_distances(const void *context, size_t begin, size_t end, double *sums)
{
    const Bounds *bounds = context;
    Matrix points = bounds->points;
    double sum = 0;
    for (size_t row = begin; row < end; row++) {
        const double *centre = matrix_row(bounds->centres, bounds->labels[row]);
        double distance = sqrt(squared_distance(matrix_row(points, row), centre, points.columns));
        sum += bounds->weights ? bounds->weights[row] * distance : distance;
    }
    *sums += sum;
}

double partition_distance_sum(const Partition *partition)
{
    Matrix points = partition->bounds.points;
    Stripes stripes = {.rows = points.rows,
                       .row_cost = points.columns,
                       .sum_count = 1,
                       .work = add_distances,
                       .context = &partition->bounds};
    double sum = 0;
    stripes_sum(&stripes, &sum, NULL);
    return sum;
}

uint32_t *partition_take_labels(Partition *partition)
{
    if (partition->repeats.counts)
        return repeats_take_labels(&partition->repeats, partition->bounds.labels);
    return g_steal_pointer(&partition->bounds.labels);
}
