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
} Survey;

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

static bool is_noise(const Survey *survey, size_t row)
{
    for (size_t i = 0; i < survey->count; i++)
        if (survey->clusterings[i]->labels[row] == survey->clusterings[i]->k)
            return true;
    return false;
}

static void choose_rows(Survey *survey, size_t rows, size_t most)
{
    size_t clustered = 0;
    for (size_t row = 0; row < rows; row++)
        clustered += !is_noise(survey, row);
    survey->row_count = MIN(clustered, most);
    survey->rows = sample_rows(clustered, survey->row_count);
    // So far they count only the rows that are not noise.
    for (size_t row = 0, seen = 0, next = 0; next < survey->row_count; row++)
        if (!is_noise(survey, row) && survey->rows[next] == seen++)
            survey->rows[next++] = (uint32_t)row;
}

static int compare_clusters(const void *a, const void *b, void *data)
{
    const Survey *survey = data;
    for (size_t i = 0; i < survey->count; i++) {
        uint32_t label_a = survey->clusterings[i]->labels[*(const uint32_t *)a];
        uint32_t label_b = survey->clusterings[i]->labels[*(const uint32_t *)b];
        if (label_a != label_b)
            return label_a < label_b ? -1 : 1;
    }
    return 0;
}

static void find_places(Survey *survey)
{
    survey->places = g_new0(uint32_t, survey->row_count * survey->count);
    for (size_t i = 0; i < survey->count; i++) {
        for (size_t row = 0; row < survey->row_count; row++)
            survey->places[row * survey->count + i] =
                (uint32_t)survey->place_count + survey->clusterings[i]->labels[survey->rows[row]];
        survey->place_count += survey->clusterings[i]->k;
    }
    survey->sizes = g_new0(size_t, survey->place_count + 1);
    for (size_t i = 0; i < survey->row_count * survey->count; i++)
        survey->sizes[survey->places[i]]++;
}

static void find_bunches(Survey *survey)
{
    survey->bunch_starts = g_array_new(false, false, sizeof(size_t));
    for (size_t row = 0; row < survey->row_count; row++)
        if (row % BUNCH_LIMIT == 0 ||
            compare_clusters(&survey->rows[row - 1], &survey->rows[row], survey) != 0)
            g_array_append_val(survey->bunch_starts, row);
    g_array_append_val(survey->bunch_starts, survey->row_count);
}

static void survey_clear(Survey *survey)
{
    g_free(survey->rows);
    memory_free(survey->points.values);
    g_free(survey->places);
    g_free(survey->sizes);
    g_array_unref(survey->bunch_starts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

// By place, the sum of the distances from each row of the tile to that cluster.
static void total_distances(const Survey *survey, TileValues *tile, TileValues *totals, Job *job)
{
    const SilhouetteKernels *kernels = SIMD_PICK(silhouette_kernels);
    const size_t *starts = &g_array_index(survey->bunch_starts, size_t, 0);
    for (size_t i = 0; i + 1 < survey->bunch_starts->len && !job_cancelled(job); i++) {
        TileValues sums;
        kernels->sum_distances(
            tile, matrix_slice(survey->points, starts[i], starts[i + 1] - starts[i]), sums);
        kernels->add_to_totals(sums, survey->places + starts[i] * survey->count, survey->count,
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
static void score_tile(const Survey *survey, size_t first, double *sums, Job *job)
{
    size_t dimensions = survey->points.columns;
    size_t lanes = MIN(TILE_ROWS, survey->row_count - first);
    TileValues *tile = g_aligned_alloc0(dimensions + survey->place_count, sizeof *tile, CACHE_LINE);
    TileValues *totals = tile + dimensions;
    for (size_t lane = 0; lane < lanes; lane++)
        tile_set_lane(tile, lane, matrix_row(survey->points, first + lane), dimensions);
    total_distances(survey, tile, totals, job);

    size_t place = 0;
    for (size_t i = 0; i < survey->count; i++) {
        const Clustering *clustering = survey->clusterings[i];
        for (size_t lane = 0; lane < lanes; lane++)
            sums[i] += row_silhouette(totals + place, lane, survey->sizes + place, clustering->k,
                                      clustering->labels[survey->rows[first + lane]]);
        place += clustering->k;
    }
    g_aligned_free(tile);
}

static void take_means(const Survey *survey, Matrix tile_sums, double *means)
{
    const size_t *sizes = survey->sizes;
    for (size_t i = 0; i < survey->count; i++) {
        double sum = 0;
        for (size_t tile = 0; tile < tile_sums.rows; tile++)
            sum += matrix_row(tile_sums, tile)[i];
        size_t k = survey->clusterings[i]->k;
        means[i] = clusters_can_be_scored(sizes, k) ? sum / (double)survey->row_count : NAN;
        sizes += k;
    }
}

bool silhouette_measure(double *means, size_t *rows, const Space *space,
                        const Clustering *const *clusterings, size_t count, Job *job,
                        GError **error)
{
    g_auto(Survey) survey = {.clusterings = clusterings, .count = count};
    choose_rows(&survey, space->points.rows, *rows);
    *rows = survey.row_count;
    g_qsort_with_data(survey.rows, (int)*rows, sizeof *survey.rows, compare_clusters, &survey);
    find_places(&survey);
    find_bunches(&survey);
    if (!space_full_points(space, survey.rows, *rows, &survey.points, error))
        return false;

    size_t tiles = blocks_needed(*rows, TILE_ROWS);
    g_auto(Matrix) sums = matrix_new(tiles, count);
    atomic_size_t done = 0;
    size_t differences = *rows * matrix_size(survey.points);
#pragma omp parallel for schedule(dynamic) if (differences >= THREADED_DIFFERENCES)
    for (size_t tile = 0; tile < tiles; tile++)
        if (!job_cancelled(job)) {
            score_tile(&survey, tile * TILE_ROWS, matrix_row(sums, tile), job);
            done++;
            job_report(job, done, tiles);
        }
    take_means(&survey, sums, means);
    return job_continues(job, error);
}
