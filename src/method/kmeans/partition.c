#include "method/kmeans/partition.h"

#include "method/kmeans/contents.h"
#include "util/memory.h"
#include "util/stripes.h"

#include <math.h>

enum {
    MOST_CLASS_COUNTS = 1 << 16, // each iteration keeps a table of them
    SPARE_CENTRES = 5,
    CENTRES_PER_SPARE = 8, // and one more spare for so many
};

static bool sort_rows_by_class(Partition *partition, GError **error)
{
    Observations observations = partition->observations;
    g_autofree size_t *starts = g_new0(size_t, observations.class_count + 1);
    for (size_t row = 0; row < observations.points.rows; row++)
        if (observations.classes[row] >= 0)
            starts[observations.classes[row] + 1]++;
    for (size_t i = 0; i < observations.class_count; i++)
        starts[i + 1] += starts[i];
    partition->classed_rows = starts[observations.class_count];
    partition->rows_by_class = memory_new(uint32_t, partition->classed_rows, error);
    if (!partition->rows_by_class)
        return false;
    for (uint32_t row = 0; row < observations.points.rows; row++)
        if (observations.classes[row] >= 0)
            partition->rows_by_class[starts[observations.classes[row]]++] = row;
    return true;
}

bool partition_init(Partition *partition, Observations observations, Matrix centres, GError **error)
{
    size_t k = centres.rows;
    *partition = (Partition){
        .observations = observations,
        .capacity = k + SPARE_CENTRES + k / CENTRES_PER_SPARE,
    };
    bool huge = observations.classes && k * observations.class_count > MOST_CLASS_COUNTS;
    if ((huge && !sort_rows_by_class(partition, error)) ||
        !bounds_init(&partition->bounds, observations.points, centres, partition->capacity,
                     error)) {
        partition_clear(partition);
        return false;
    }
    Observations tallied = observations.classes && !huge
                               ? observations
                               : (Observations){.points = observations.points};
    cluster_sums_init(&partition->sums, tallied, partition->capacity);
    return true;
}

void partition_clear(Partition *partition)
{
    bounds_clear(&partition->bounds);
    cluster_sums_clear(&partition->sums);
    memory_free(partition->rows_by_class);
    *partition = (Partition){0};
}

void partition_reset(Partition *partition)
{
    bounds_reset(&partition->bounds);
    cluster_sums_reset(&partition->sums);
}

bool partition_assign(Partition *partition, Matrix centres, const Job *job, GError **error)
{
    bounds_update(&partition->bounds, centres, cluster_sums_listen(&partition->sums, centres), job);
    if (!job_continues(job, error))
        return false;
    cluster_sums_finish(&partition->sums, partition->bounds.labels);
    return true;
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

// Takes the classes in turn, so that each cluster needs one running count and not a table.
static double purity_of_sorted_rows(const Partition *partition)
{
    typedef struct {
        int32_t class;
        uint32_t count;
        uint32_t largest;
    } Streak;
    g_autofree Streak *streaks = g_new0(Streak, partition->bounds.centres.rows);
    size_t agreeing = 0;
    for (size_t i = 0; i < partition->classed_rows; i++) {
        uint32_t row = partition->rows_by_class[i];
        Streak *streak = &streaks[partition->bounds.labels[row]];
        int32_t class = partition->observations.classes[row];
        streak->count = streak->class == class ? streak->count + 1 : 1;
        streak->class = class;
        agreeing += streak->count > streak->largest;
        streak->largest = MAX(streak->largest, streak->count);
    }
    return (double)agreeing / (double)partition->classed_rows;
}

double partition_purity(const Partition *partition)
{
    if (partition->rows_by_class)
        return purity_of_sorted_rows(partition);
    g_autofree uint32_t *counts = partition_class_counts(partition);
    size_t k = partition->bounds.centres.rows;
    return counts ? purity_of_counts(counts, k, partition->observations.class_count) : NAN;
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
        sum += sqrt(squared_distance(matrix_row(points, row), centre, points.columns));
    }
    *sums += sum;
}

double partition_error(const Partition *partition)
{
    Matrix points = partition->observations.points;
    Stripes stripes = {points.rows, points.columns, 1, add_distances, &partition->bounds};
    double error = 0;
    stripes_sum(&stripes, &error, NULL);
    return error;
}
