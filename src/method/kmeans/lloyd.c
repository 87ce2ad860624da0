// Lloyd's algorithm: assign each row to its nearest centre, and move each centre to the mean of its
// rows. A Partition keeps each cluster's sum and size as rows join and leave.
#include "method/kmeans/lloyd.h"

#include "util/equal_rows.h"

// Up to this many differences, the plain loop takes about a tenth of a millisecond.
enum { PLAIN_WORK = 1 << 17 };

bool lloyd_assign(Partition *partition, Matrix centres, const Job *job, GError **error)
{
    // Large data gets the same labels, but only the rows that may have changed are measured.
    Matrix points = partition->observations.points;
    if (matrix_size(points) * centres.rows > PLAIN_WORK || partition->wide)
        return partition_assign(partition, centres, NULL, job, error);

    g_autofree uint32_t *labels = g_new(uint32_t, points.rows);
    for (size_t row = 0; row < points.rows; row++)
        labels[row] = nearest_centre(matrix_row(points, row), centres);
    return partition_assign(partition, centres, labels, job, error);
}

// Returns how many clusters are empty. Their centres stay put.
static size_t move_to_means(const ClusterSums *sums, Matrix from, Matrix centres)
{
    size_t empty = 0;
    for (size_t cluster = 0; cluster < centres.rows; cluster++) {
        if (cluster_sums_size(sums, cluster) > 0) {
            cluster_sums_mean(sums, cluster, matrix_row(centres, cluster));
        } else {
            matrix_set_row(centres, cluster, matrix_row(from, cluster));
            empty++;
        }
    }
    return empty;
}

// Each goes to a random row that is not a centre already. With k distinct rows, there is one.
static void reseed_empty(const Partition *partition, Matrix centres, GRand *random, const Job *job)
{
    const ClusterSums *sums = &partition->sums;
    Matrix points = partition->observations.points;
    g_auto(PointSet) taken;
    point_set_init(&taken, centres.rows, centres.columns);
    for (size_t cluster = 0; cluster < centres.rows; cluster++)
        if (cluster_sums_size(sums, cluster) > 0)
            point_set_add(&taken, matrix_row(centres, cluster));

    for (size_t cluster = 0; cluster < centres.rows; cluster++) {
        if (cluster_sums_size(sums, cluster) > 0)
            continue;
        const double *row;
        do
            row = matrix_row(points, (size_t)g_rand_int_range(random, 0, (int32_t)points.rows));
        while (!point_set_add(&taken, row) && !job_cancelled(job));
        matrix_set_row(centres, cluster, row);
    }
}

static double summed_shift(Matrix from, Matrix to)
{
    double shift = 0;
    for (size_t i = 0; i < matrix_size(from); i++)
        shift += fabs(to.values[i] - from.values[i]);
    return shift;
}

bool lloyd_move(const Partition *partition, Iteration *iteration, GRand *random, const Job *job,
                GError **error)
{
    size_t empty = move_to_means(&partition->sums, iteration->from, iteration->centres);
    iteration->reseeded = random ? empty : 0;
    if (iteration->reseeded > 0)
        reseed_empty(partition, iteration->centres, random, job);
    iteration->shift = summed_shift(iteration->from, iteration->centres);
    return job_continues(job, error);
}
