// Every row is measured against the same reference rows: all of each cluster, or a sample of it.
#include "method/scores/silhouette.h"

#include "method/scores/silhouette_kernel.h"
#include "space/sample.h"
#include "util/blocks.h"
#include "util/memory.h"
#include "util/stripes.h"

enum {
    ROOT_COST = 8,         // of a square root, in differences
    FEWEST_REFERENCES = 8, // from a cluster, however many clusters there are
};

// In differences, of which two cores take about this many in a second.
static const double MOST_WORK = 1.6e10;

typedef struct {
    const Space *space;
    const Clustering *clustering;
    size_t *starts;     // k + 1: where each cluster's references begin
    Matrix references;  // as full points
    bool *is_reference; // by row
    double *values;
    Job *job;
} Pass;

static void pass_clear(Pass *pass)
{
    g_free(pass->starts);
    memory_free(pass->references.values);
    g_free(pass->is_reference);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pass, pass_clear)

static size_t *share_references(const Clustering *clustering, size_t rows, size_t features)
{
    size_t affordable = (size_t)(MOST_WORK / (double)rows / (double)(features + ROOT_COST));
    size_t quota = rows <= affordable ? rows : MAX(affordable / clustering->k, FEWEST_REFERENCES);
    size_t *starts = g_new0(size_t, clustering->k + 1);
    for (size_t cluster = 0; cluster < clustering->k; cluster++)
        starts[cluster + 1] = starts[cluster] + MIN(clustering->sizes[cluster], quota);
    return starts;
}

static bool choose_references(Pass *pass, GError **error)
{
    const Clustering *clustering = pass->clustering;
    const size_t *starts = pass->starts;
    size_t k = clustering->k;
    size_t rows = pass->space->points.rows;

    // First as places within their clusters, and then as rows.
    g_autofree uint32_t *chosen = g_new0(uint32_t, starts[k]);
    for (size_t cluster = 0; cluster < k; cluster++) {
        size_t count = starts[cluster + 1] - starts[cluster];
        g_autofree uint32_t *places = sample_rows(clustering->sizes[cluster], count);
        for (size_t i = 0; i < count; i++)
            chosen[starts[cluster] + i] = places[i];
    }
    g_autofree size_t *seen = g_new0(size_t, k);
    g_autofree size_t *next = g_memdup2(starts, k * sizeof *starts);
    pass->is_reference = g_new0(bool, rows);
    for (size_t row = 0; row < rows; row++) {
        uint32_t label = clustering->labels[row];
        if (label < k && next[label] < starts[label + 1] && chosen[next[label]] == seen[label]++) {
            chosen[next[label]++] = (uint32_t)row;
            pass->is_reference[row] = true;
        }
    }
    return space_full_points(pass->space, chosen, starts[k], &pass->references, error);
}

static void score_tile(const Pass *pass, TileValues *tile, size_t first, size_t lanes)
{
    const Clustering *clustering = pass->clustering;
    TileValues within = {0};
    TileValues nearest;
    for (size_t lane = 0; lane < TILE_ROWS; lane++)
        nearest[lane] = INFINITY;
    for (size_t cluster = 0; cluster < clustering->k; cluster++) {
        size_t start = pass->starts[cluster];
        size_t count = pass->starts[cluster + 1] - start;
        TileValues sums;
        SIMD_PICK(silhouette_kernels)
            ->sum_distances(tile, matrix_slice(pass->references, start, count), sums);
        for (size_t lane = 0; lane < lanes && count > 0; lane++)
            if (clustering->labels[first + lane] == cluster)
                within[lane] = sums[lane] / (double)(count - pass->is_reference[first + lane]);
            else
                nearest[lane] = MIN(nearest[lane], sums[lane] / (double)count);
    }
    for (size_t lane = 0; lane < lanes; lane++) {
        uint32_t label = clustering->labels[first + lane];
        if (label < clustering->k)
            pass->values[first + lane] =
                silhouette_of(within[lane], nearest[lane], clustering->sizes[label]);
    }
}

static void score_tiles(const void *context, size_t begin, size_t end, double *sums G_GNUC_UNUSED)
{
    const Pass *pass = context;
    size_t features = pass->references.columns;
    g_autofree double *buffer = g_new(double, features);
    TileValues *tile = g_aligned_alloc0(features, sizeof *tile, CACHE_LINE);
    for (size_t index = begin; index < end && !job_cancelled(pass->job); index++) {
        size_t first = index * TILE_ROWS;
        size_t lanes = MIN(TILE_ROWS, pass->space->points.rows - first);
        for (size_t lane = 0; lane < lanes; lane++)
            tile_set_lane(tile, lane, space_full_point(pass->space, first + lane, buffer),
                          features);
        score_tile(pass, tile, first, lanes);
    }
    g_aligned_free(tile);
}

static bool score_rows(RowSilhouettes *silhouettes, const Space *space,
                       const Clustering *clustering, Job *job, GError **error)
{
    size_t rows = space->points.rows;
    g_auto(Pass) pass = {
        .space = space,
        .clustering = clustering,
        .starts = share_references(clustering, rows, space->transformed.columns),
        .values = silhouettes->values,
        .job = job,
    };
    if (!choose_references(&pass, error))
        return false;
    silhouettes->compared_rows = pass.references.rows;
    silhouettes->exact = pass.references.rows == rows - clustering->noise;
    Stripes tiles = {.rows = blocks_needed(rows, TILE_ROWS),
                     .row_cost = matrix_size(pass.references),
                     .work = score_tiles,
                     .context = &pass};
    stripes_sum(&tiles, NULL, job);
    return job_continues(job, error);
}

static void take_means(RowSilhouettes *silhouettes, const Clustering *clustering, size_t rows)
{
    double *means = silhouettes->cluster_means = g_new0(double, clustering->k + 1);
    for (size_t row = 0; row < rows; row++)
        means[clustering->labels[row]] += silhouettes->values[row];
    double sum = 0;
    for (size_t cluster = 0; cluster < clustering->k; cluster++) {
        sum += means[cluster];
        means[cluster] /= (double)clustering->sizes[cluster];
    }
    silhouettes->mean = sum / (double)(rows - clustering->noise);
}

bool row_silhouettes_measure(RowSilhouettes *silhouettes, const Space *space,
                             const Clustering *clustering, Job *job, GError **error)
{
    size_t rows = space->points.rows;
    *silhouettes = (RowSilhouettes){.values = memory_new(double, rows, error), .exact = true};
    if (!silhouettes->values)
        return false;
    for (size_t row = 0; row < rows; row++)
        silhouettes->values[row] = NAN;
    if (clusters_can_be_scored(clustering->sizes, clustering->k) &&
        !score_rows(silhouettes, space, clustering, job, error)) {
        row_silhouettes_clear(silhouettes);
        return false;
    }
    take_means(silhouettes, clustering, rows);
    return true;
}

void row_silhouettes_clear(RowSilhouettes *silhouettes)
{
    memory_free(silhouettes->values);
    g_free(silhouettes->cluster_means);
    *silhouettes = (RowSilhouettes){0};
}
