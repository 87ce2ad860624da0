// The rows are sorted so that those which every clustering keeps together form a bunch. A row's
// distances to a bunch are summed once, and the sum is added to one cluster of each clustering.
#include "method/scores/silhouette.h"

#include "method/scores/silhouette_kernel.h"
#include "space/sample.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <math.h>
#include <string.h>

enum {
    BUNCH_LIMIT = 512, // rows between looks at the job
    THREADED_DIFFERENCES = 1 << 22,
};

// The clusters of all the clusterings are numbered in one sequence, and a number is a place.
typedef struct {
    const Clustering *const *clusterings;
    size_t count;
    size_t row_count;
    uint32_t *rows;
    Matrix points; // of those rows
    size_t place_count;
    uint32_t *places;     // row_count x count
    size_t *sizes;        // by place
    GArray *bunch_starts; // of size_t, then row_count
} Sample;

bool clusters_can_be_scored(const size_t *sizes, size_t k)
{
    size_t occupied = 0;
    size_t rows = 0;
    for (size_t cluster = 0; cluster < k; cluster++) {
        occupied += sizes[cluster] > 0;
        rows += sizes[cluster];
    }
    return occupied > 1 && occupied < rows;
}

static bool is_noise(const Sample *sample, size_t row)
{
    for (size_t i = 0; i < sample->count; i++)
        if (sample->clusterings[i]->labels[row] == sample->clusterings[i]->k)
            return true;
    return false;
}

static void choose_rows(Sample *sample, size_t rows, size_t most)
{
    size_t clustered = 0;
    for (size_t row = 0; row < rows; row++)
        clustered += !is_noise(sample, row);
    sample->row_count = MIN(clustered, most);
    sample->rows = sample_rows(clustered, sample->row_count);
    // So far they count only the rows that are not noise.
    for (size_t row = 0, seen = 0, next = 0; next < sample->row_count; row++)
        if (!is_noise(sample, row) && sample->rows[next] == seen++)
            sample->rows[next++] = (uint32_t)row;
}

static int compare_clusters(const void *a, const void *b, void *data)
{
    const Sample *sample = data;
    for (size_t i = 0; i < sample->count; i++) {
        uint32_t label_a = sample->clusterings[i]->labels[*(const uint32_t *)a];
        uint32_t label_b = sample->clusterings[i]->labels[*(const uint32_t *)b];
        if (label_a != label_b)
            return label_a < label_b ? -1 : 1;
    }
    return 0;
}

static void find_places(Sample *sample)
{
    sample->places = g_new0(uint32_t, sample->row_count * sample->count);
    for (size_t i = 0; i < sample->count; i++) {
        for (size_t row = 0; row < sample->row_count; row++)
            sample->places[row * sample->count + i] =
                (uint32_t)sample->place_count + sample->clusterings[i]->labels[sample->rows[row]];
        sample->place_count += sample->clusterings[i]->k;
    }
    sample->sizes = g_new0(size_t, sample->place_count + 1);
    for (size_t i = 0; i < sample->row_count * sample->count; i++)
        sample->sizes[sample->places[i]]++;
}

static void find_bunches(Sample *sample)
{
    sample->bunch_starts = g_array_new(false, false, sizeof(size_t));
    for (size_t row = 0; row < sample->row_count; row++)
        if (row % BUNCH_LIMIT == 0 ||
            compare_clusters(&sample->rows[row - 1], &sample->rows[row], sample) != 0)
            g_array_append_val(sample->bunch_starts, row);
    g_array_append_val(sample->bunch_starts, sample->row_count);
}

static void sample_clear(Sample *sample)
{
    g_free(sample->rows);
    memory_free(sample->points.values);
    g_free(sample->places);
    g_free(sample->sizes);
    g_array_unref(sample->bunch_starts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

// By place, the sum of the distances from each row of the tile to that cluster.
static void total_distances(const Sample *sample, TileValues *tile, TileValues *totals, Job *job)
{
    const SilhouetteKernels *kernels = SIMD_PICK(silhouette_kernels);
    const size_t *starts = &g_array_index(sample->bunch_starts, size_t, 0);
    for (size_t i = 0; i + 1 < sample->bunch_starts->len && !job_cancelled(job); i++) {
        TileValues sums;
        kernels->sum_distances(
            tile, matrix_slice(sample->points, starts[i], starts[i + 1] - starts[i]), sums);
        kernels->add_to_totals(sums, sample->places + starts[i] * sample->count, sample->count,
                               totals);
    }
}

static double row_silhouette(TileValues *totals, size_t lane, const size_t *sizes, size_t k,
                             size_t own)
{
    double within = totals[own][lane] / (double)(sizes[own] - 1);
    double nearest = INFINITY;
    for (size_t cluster = 0; cluster < k; cluster++)
        if (cluster != own && sizes[cluster] > 0)
            nearest = MIN(nearest, totals[cluster][lane] / (double)sizes[cluster]);
    return silhouette_of(within, nearest, sizes[own]);
}

// Adds the silhouettes of a tile of rows to one sum for each clustering.
static void score_tile(const Sample *sample, size_t first, double *sums, Job *job)
{
    size_t dimensions = sample->points.columns;
    size_t lanes = MIN(TILE_ROWS, sample->row_count - first);
    TileValues *tile = g_aligned_alloc0(dimensions + sample->place_count, sizeof *tile, CACHE_LINE);
    TileValues *totals = tile + dimensions;
    for (size_t lane = 0; lane < lanes; lane++)
        tile_set_lane(tile, lane, matrix_row(sample->points, first + lane), dimensions);
    total_distances(sample, tile, totals, job);

    size_t place = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const Clustering *clustering = sample->clusterings[i];
        for (size_t lane = 0; lane < lanes; lane++)
            sums[i] += row_silhouette(totals + place, lane, sample->sizes + place, clustering->k,
                                      clustering->labels[sample->rows[first + lane]]);
        place += clustering->k;
    }
    g_aligned_free(tile);
}

static void take_means(const Sample *sample, Matrix tile_sums, double *means)
{
    const size_t *sizes = sample->sizes;
    for (size_t i = 0; i < sample->count; i++) {
        double sum = 0;
        for (size_t tile = 0; tile < tile_sums.rows; tile++)
            sum += matrix_row(tile_sums, tile)[i];
        size_t k = sample->clusterings[i]->k;
        means[i] = clusters_can_be_scored(sizes, k) ? sum / (double)sample->row_count : NAN;
        sizes += k;
    }
}

bool silhouette_measure(double *means, size_t *rows, const Space *space,
                        const Clustering *const *clusterings, size_t count, Job *job,
                        GError **error)
{
    g_auto(Sample) sample = {.clusterings = clusterings, .count = count};
    choose_rows(&sample, space->points.rows, *rows);
    *rows = sample.row_count;
    g_qsort_with_data(sample.rows, (int)*rows, sizeof *sample.rows, compare_clusters, &sample);
    find_places(&sample);
    find_bunches(&sample);
    if (!space_full_points(space, sample.rows, *rows, &sample.points, error))
        return false;

    size_t tiles = blocks_needed(*rows, TILE_ROWS);
    g_auto(Matrix) sums = matrix_new(tiles, count);
    atomic_size_t done = 0;
    size_t differences = *rows * matrix_size(sample.points);
#pragma omp parallel for schedule(dynamic) if (differences >= THREADED_DIFFERENCES)
    for (size_t tile = 0; tile < tiles; tile++)
        if (!job_cancelled(job)) {
            score_tile(&sample, tile * TILE_ROWS, matrix_row(sums, tile), job);
            done++;
            job_report(job, done, tiles);
        }
    take_means(&sample, sums, means);
    return job_continues(job, error);
}
