// The rows are sorted so that those which every clustering keeps together form a bunch. A row's
// distances to a bunch are summed once, and the sum is added to one cluster of each clustering.
#include "method/scores/silhouette.h"

#include "method/scores/silhouette_kernel.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLE_SEED = 1,
    BUNCH_LIMIT = 512, // rows between looks at the job
    THREADED_DIFFERENCES = 1 << 22,
};

// The clusters of all the clusterings are numbered in one sequence, and a number is a place.
typedef struct {
    Matrix points;
    const Labelling *labellings;
    size_t count;
    size_t row_count;
    uint32_t *rows;
    size_t place_count;
    uint32_t *places;     // row_count x count
    size_t *sizes;        // by place
    GArray *bunch_starts; // of size_t, then row_count
} Survey;

// One row from each of `count` equal stretches, so that a sorted file is sampled fairly.
static uint32_t *sample_rows(size_t rows, size_t count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SAMPLE_SEED);
    uint32_t *sample = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        sample[i] = (uint32_t)g_rand_int_range(random, (int32_t)(rows * i / count),
                                               (int32_t)(rows * (i + 1) / count));
    return sample;
}

static int compare_clusters(const void *a, const void *b, void *data)
{
    const Survey *survey = data;
    for (size_t i = 0; i < survey->count; i++) {
        uint32_t label_a = survey->labellings[i].labels[*(const uint32_t *)a];
        uint32_t label_b = survey->labellings[i].labels[*(const uint32_t *)b];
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
                (uint32_t)survey->place_count + survey->labellings[i].labels[survey->rows[row]];
        survey->place_count += survey->labellings[i].k;
    }
    survey->sizes = g_new0(size_t, survey->place_count);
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
        kernels->sum_distances(tile, survey->points, survey->rows + starts[i],
                               starts[i + 1] - starts[i], sums);
        kernels->add_to_totals(sums, survey->places + starts[i] * survey->count, survey->count,
                               totals);
    }
}

// A row that is alone in its cluster scores 0.
static double row_silhouette(TileValues *totals, size_t lane, const size_t *sizes, size_t k,
                             size_t own)
{
    if (sizes[own] == 1)
        return 0;
    double within = totals[own][lane] / (double)(sizes[own] - 1);
    double nearest = INFINITY;
    for (size_t cluster = 0; cluster < k; cluster++)
        if (cluster != own && sizes[cluster] > 0)
            nearest = MIN(nearest, totals[cluster][lane] / (double)sizes[cluster]);
    return nearest == within ? 0 : (nearest - within) / MAX(nearest, within);
}

// Adds the silhouettes of a tile of rows to one sum for each clustering.
static void score_tile(const Survey *survey, size_t first, double *sums, Job *job)
{
    size_t dimensions = survey->points.columns;
    size_t lanes = MIN(TILE_ROWS, survey->row_count - first);
    TileValues *tile = g_aligned_alloc0(dimensions + survey->place_count, sizeof *tile, CACHE_LINE);
    TileValues *totals = tile + dimensions;
    for (size_t lane = 0; lane < lanes; lane++)
        for (size_t i = 0; i < dimensions; i++)
            tile[i][lane] = matrix_row(survey->points, survey->rows[first + lane])[i];
    total_distances(survey, tile, totals, job);

    size_t place = 0;
    for (size_t i = 0; i < survey->count; i++) {
        const Labelling *labelling = &survey->labellings[i];
        for (size_t lane = 0; lane < lanes; lane++)
            sums[i] += row_silhouette(totals + place, lane, survey->sizes + place, labelling->k,
                                      labelling->labels[survey->rows[first + lane]]);
        place += labelling->k;
    }
    g_aligned_free(tile);
}

static void store_scores(const Survey *survey, Matrix tile_sums)
{
    const size_t *size = survey->sizes;
    for (size_t i = 0; i < survey->count; i++) {
        size_t occupied = 0;
        for (size_t cluster = 0; cluster < survey->labellings[i].k; cluster++)
            occupied += *size++ > 0;
        double sum = 0;
        for (size_t tile = 0; tile < tile_sums.rows; tile++)
            sum += matrix_row(tile_sums, tile)[i];
        bool defined = occupied > 1 && occupied < survey->row_count;
        survey->labellings[i].scores->silhouette = defined ? sum / (double)survey->row_count : NAN;
        survey->labellings[i].scores->silhouette_rows = survey->row_count;
    }
}

bool silhouette_measure(Matrix points, const Labelling *labellings, size_t count, size_t limit,
                        Job *job, GError **error)
{
    size_t rows = MIN(points.rows, limit);
    g_auto(Survey) survey = {points, labellings, count, rows,
                             .rows = sample_rows(points.rows, rows)};
    g_qsort_with_data(survey.rows, (int)rows, sizeof *survey.rows, compare_clusters, &survey);
    find_places(&survey);
    find_bunches(&survey);

    size_t tiles = blocks_needed(rows, TILE_ROWS);
    g_auto(Matrix) sums = matrix_new(tiles, count);
    atomic_size_t done = 0;
#pragma omp parallel for schedule(dynamic) if (rows * rows * points.columns >= THREADED_DIFFERENCES)
    for (size_t tile = 0; tile < tiles; tile++)
        if (!job_cancelled(job)) {
            score_tile(&survey, tile * TILE_ROWS, matrix_row(sums, tile), job);
            done++;
            job_report(job, done, tiles);
        }
    store_scores(&survey, sums);
    return job_continues(job, error);
}
