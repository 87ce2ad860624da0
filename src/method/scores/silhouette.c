// Rows are measured against reference rows: all of them, or a sample. Those are sorted so that the
// ones which every clustering keeps together form a bunch. A row's distances to a bunch are summed
// once, and the sum is added to one cluster of each clustering.
#include "method/scores/scores.h"

#include "method/neighbours/tile.h"
#include "space/sample.h"
#include "util/blocks.h"
#include "util/memory.h"
#include "util/stripes.h"

enum {
    BUNCH_LIMIT = 512,       // rows between looks at the job
    ROOT_COST = 8,           // of a square root, in differences
    FEWEST_OF_A_CLUSTER = 8, // among the references, however many clusters there are
};

// For every row's silhouette. In differences, of which two cores take about this many in a second.
static const double MOST_WORK = 1.6e10;

// The clusters of all the clusterings are numbered in one sequence, and a number is a place.
typedef struct {
    const Space *space;
    const Clustering *const *clusterings;
    size_t count;
    Job *job;

    size_t row_count; // of references
    uint32_t *rows;
    bool *is_reference; // by row of the space
    Matrix points;      // of those rows
    size_t place_count;
    size_t *sizes;        // by place
    GArray *bunch_starts; // of size_t, then row_count

    double *values; // If set, every row is scored into this. Else only the references are, in sum.
} ReferenceRows;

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

static bool is_noise(const ReferenceRows *sample, size_t row)
{
    for (size_t i = 0; i < sample->count; i++)
        if (sample->clusterings[i]->labels[row] == sample->clusterings[i]->k)
            return true;
    return false;
}

static void choose_rows(ReferenceRows *sample, size_t rows, size_t most)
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

// Up to the same number from each cluster of the one clustering, so that a small one is not missed.
static void choose_rows_by_cluster(ReferenceRows *sample)
{
    const Clustering *clustering = sample->clusterings[0];
    size_t rows = sample->space->points.rows;
    size_t features = sample->space->transformed.columns;
    size_t affordable = (size_t)(MOST_WORK / (double)rows / (double)(features + ROOT_COST));
    size_t quota = rows <= affordable ? rows : MAX(affordable / clustering->k, FEWEST_OF_A_CLUSTER);

    // Each cluster has a stretch of `wanted`, which says whether each of its rows is.
    g_autofree bool *wanted = g_new0(bool, rows);
    g_autofree size_t *next = g_new0(size_t, clustering->k + 1);
    for (size_t cluster = 0; cluster < clustering->k; cluster++) {
        size_t size = clustering->sizes[cluster];
        g_autofree uint32_t *members = sample_rows(size, MIN(size, quota));
        for (size_t i = 0; i < MIN(size, quota); i++)
            wanted[next[cluster] + members[i]] = true;
        next[cluster + 1] = next[cluster] + size;
    }
    sample->rows = g_new(uint32_t, rows);
    for (uint32_t row = 0; row < rows; row++)
        if (wanted[next[clustering->labels[row]]++])
            sample->rows[sample->row_count++] = row;
}

static int compare_clusters(const void *a, const void *b, void *data)
{
    const ReferenceRows *sample = data;
    for (size_t i = 0; i < sample->count; i++) {
        uint32_t label_a = sample->clusterings[i]->labels[*(const uint32_t *)a];
        uint32_t label_b = sample->clusterings[i]->labels[*(const uint32_t *)b];
        if (label_a != label_b)
            return label_a < label_b ? -1 : 1;
    }
    return 0;
}

static void sample_clear(ReferenceRows *sample)
{
    g_free(sample->rows);
    g_free(sample->is_reference);
    memory_free(sample->points.values);
    g_free(sample->sizes);
    g_array_unref(sample->bunch_starts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReferenceRows, sample_clear)

static bool arrange_references(ReferenceRows *sample, GError **error)
{
    g_qsort_with_data(sample->rows, (int)sample->row_count, sizeof *sample->rows, compare_clusters,
                      sample);
    for (size_t i = 0; i < sample->count; i++)
        sample->place_count += sample->clusterings[i]->k;
    sample->sizes = g_new0(size_t, sample->place_count + 1);
    sample->is_reference = g_new0(bool, sample->space->points.rows);
    sample->bunch_starts = g_array_new(false, false, sizeof(size_t));
    for (size_t at = 0; at < sample->row_count; at++) {
        const uint32_t *row = &sample->rows[at];
        sample->is_reference[*row] = true;
        for (size_t i = 0, place = 0; i < sample->count; place += sample->clusterings[i++]->k)
            sample->sizes[place + sample->clusterings[i]->labels[*row]]++;
        if (at % BUNCH_LIMIT == 0 || compare_clusters(row - 1, row, sample) != 0)
            g_array_append_val(sample->bunch_starts, at);
    }
    g_array_append_val(sample->bunch_starts, sample->row_count);
    return space_full_points(sample->space, sample->rows, sample->row_count, &sample->points,
                             error);
}

// By place, the sum of the distances from each row of the tile to that cluster.
static void total_distances(const ReferenceRows *sample, TileValues *tile, TileValues *totals)
{
    const TileKernels *kernels = SIMD_PICK(tile_kernels);
    const size_t *starts = &g_array_index(sample->bunch_starts, size_t, 0);
    for (size_t i = 0; i + 1 < sample->bunch_starts->len && !job_cancelled(sample->job); i++) {
        TileValues sums;
        kernels->sum_distances(
            tile, matrix_slice(sample->points, starts[i], starts[i + 1] - starts[i]), NULL, sums);
        for (size_t j = 0, place = 0; j < sample->count; place += sample->clusterings[j++]->k) {
            double *total = totals[place + sample->clusterings[j]->labels[sample->rows[starts[i]]]];
            for (size_t lane = 0; lane < TILE_ROWS; lane++)
                total[lane] += sums[lane];
        }
    }
}

// `totals` and `sizes` begin at the clustering's first place.
static double row_silhouette(const ReferenceRows *sample, const Clustering *clustering, size_t row,
                             TileValues *totals, size_t lane, const size_t *sizes)
{
    size_t own = clustering->labels[row];
    if (own == clustering->k)
        return NAN;
    size_t others = sizes[own] - sample->is_reference[row];
    double within = totals[own][lane] / (double)others;
    double nearest = INFINITY;
    for (size_t cluster = 0; cluster < clustering->k; cluster++)
        if (cluster != own && sizes[cluster] > 0)
            nearest = MIN(nearest, totals[cluster][lane] / (double)sizes[cluster]);
    return others == 0 || nearest == within ? 0 : (nearest - within) / MAX(nearest, within);
}

static size_t scored_count(const ReferenceRows *sample)
{
    return sample->values ? sample->space->points.rows : sample->row_count;
}

// Adds the silhouettes of a tile of rows to one sum for each clustering.
static void score_tile(const ReferenceRows *sample, size_t first, double *sums)
{
    size_t dimensions = sample->points.columns;
    size_t lanes = MIN(TILE_ROWS, scored_count(sample) - first);
    TileValues *tile = g_aligned_alloc0(dimensions + sample->place_count, sizeof *tile, CACHE_LINE);
    TileValues *totals = tile + dimensions;
    g_autofree double *buffer = g_new(double, dimensions);
    size_t rows[TILE_ROWS];
    for (size_t lane = 0; lane < lanes; lane++) {
        rows[lane] = sample->values ? first + lane : sample->rows[first + lane];
        const double *point = space_full_point(sample->space, rows[lane], buffer);
        for (size_t i = 0; i < dimensions; i++)
            tile[i][lane] = point[i];
    }
    total_distances(sample, tile, totals);

    for (size_t i = 0, place = 0; i < sample->count; place += sample->clusterings[i++]->k)
        for (size_t lane = 0; lane < lanes; lane++) {
            double value = row_silhouette(sample, sample->clusterings[i], rows[lane],
                                          totals + place, lane, sample->sizes + place);
            sums[i] += value;
            if (sample->values)
                sample->values[rows[lane]] = value;
        }
    g_aligned_free(tile);
}

static void score_tiles(const void *context, size_t begin, size_t end, double *sums)
{
    const ReferenceRows *sample = context;
    for (size_t tile = begin; tile < end && !job_cancelled(sample->job); tile++)
        score_tile(sample, tile * TILE_ROWS, sums);
}

static bool score_rows(ReferenceRows *sample, double *sums, GError **error)
{
    if (!arrange_references(sample, error))
        return false;
    Stripes tiles = {.rows = blocks_needed(scored_count(sample), TILE_ROWS),
                     .row_cost = matrix_size(sample->points) + 1,
                     .sum_count = sample->count,
                     .work = score_tiles,
                     .context = sample};
    stripes_sum(&tiles, sums, sample->job);
    return job_continues(sample->job, error);
}

bool silhouette_measure(Scores *scores, size_t most, const Space *space,
                        const Clustering *const *clusterings, size_t count, Job *job,
                        GError **error)
{
    g_auto(ReferenceRows) sample = {
        .space = space, .clusterings = clusterings, .count = count, .job = job};
    choose_rows(&sample, space->points.rows, most);
    g_autofree double *sums = g_new(double, count);
    if (!score_rows(&sample, sums, error))
        return false;
    for (size_t i = 0, place = 0; i < count; place += clusterings[i++]->k) {
        bool defined = clusters_can_be_scored(sample.sizes + place, clusterings[i]->k);
        scores[i] = (Scores){.silhouette = defined ? sums[i] / (double)sample.row_count : NAN,
                             .silhouette_rows = sample.row_count};
    }
    return true;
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
    if (clusters_can_be_scored(clustering->sizes, clustering->k)) {
        g_auto(ReferenceRows) sample = {.space = space,
                                        .clusterings = &clustering,
                                        .count = 1,
                                        .job = job,
                                        .values = silhouettes->values};
        choose_rows_by_cluster(&sample);
        if (!score_rows(&sample, &silhouettes->mean, error))
            return false;
        silhouettes->compared_rows = sample.row_count;
        silhouettes->exact = sample.row_count == rows - clustering->noise;
    }
    take_means(silhouettes, clustering, rows);
    return true;
}

void row_silhouettes_clear(RowSilhouettes *silhouettes)
{
    memory_free(silhouettes->values);
    g_free(silhouettes->cluster_means);
}
