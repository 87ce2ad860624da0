#include "space/map/tsne.h"

#include "space/sample.h"
#include "util/equal_rows.h"
#include "util/keyed.h"
#include "util/memory.h"

enum { PLACING_NEIGHBOURS = 4 };

// Beyond so many times the perplexity, neighbours would have shares too small to matter.
enum { NEIGHBOURS_PER_PERPLEXITY = 3 };

// The median point starts this far from the middle, and no outlier more than so many times as far.
static const double START_RADIUS = 0.01, START_REACH = 10;

static void start_from(Matrix plane, float *places)
{
    g_autofree Keyed *items = g_new0(Keyed, plane.rows);
    double middle[MAP_AXES];
    for (size_t axis = 0; axis < MAP_AXES; axis++) {
        for (size_t row = 0; row < plane.rows; row++)
            items[row].value = matrix_row(plane, row)[axis];
        middle[axis] = keyed_select(items, plane.rows, plane.rows / 2);
    }
    for (size_t row = 0; row < plane.rows; row++)
        items[row].value = squared_distance(matrix_row(plane, row), middle, MAP_AXES);
    double radius = sqrt(fmax(keyed_select(items, plane.rows, plane.rows / 2), DBL_MIN));
    for (size_t i = 0; i < matrix_size(plane); i++) {
        double offset = (plane.values[i] - middle[i % MAP_AXES]) / radius;
        places[i] = (float)(START_RADIUS * CLAMP(offset, -START_REACH, START_REACH));
    }
}

static bool measure_kept(const Neighbours *truth, Matrix plane, double *share, Job *job,
                         GError **error)
{
    g_auto(Neighbours) shown = {0};
    if (!neighbours_find(&shown, plane, plane, MAP_KEPT_NEIGHBOURS, job, error))
        return false;
    size_t kept = 0, count = plane.rows * shown.each;
    for (size_t i = 0; i < count; i++)
        for (size_t place = 0; place < shown.each; place++)
            kept += shown.rows[i] == truth->rows[i / shown.each * truth->each + place];
    *share = (double)kept / (double)count;
    return true;
}

// Sets the map's frames and measures, and `plane` to the places of `points`, which all differ.
static bool map_points(Map *map, Matrix points, Matrix plane, Job *job, GError **error)
{
    // With over half of all the points for neighbours, there would be little to part.
    size_t most = points.rows / 2 / NEIGHBOURS_PER_PERPLEXITY;
    map->perplexity = fmin(map->perplexity, (double)most);
    size_t each = MAX((size_t)(NEIGHBOURS_PER_PERPLEXITY * map->perplexity), MAP_KEPT_NEIGHBOURS);
    g_auto(Neighbours) neighbours = {0};
    g_auto(Affinities) affinities = {0};
    map->frames = memory_new(float, MAP_FRAMES *matrix_size(plane), error);
    if (!map->frames ||
        !neighbours_find(&neighbours, points, points, each, job_part(job, 0, 0.2), error) ||
        !affinities_init(&affinities, &neighbours, map->perplexity, error))
        return false;

    for (size_t row = 0; row < points.rows; row++)
        for (size_t axis = 0; axis < MIN(MAP_AXES, points.columns); axis++)
            matrix_row(plane, row)[axis] = matrix_row(points, row)[axis];
    start_from(plane, map->frames);
    if (!measure_kept(&neighbours, plane, &map->kept_by_pca, job_part(job, 0.2, 0.25), error) ||
        !tsne_descend(&affinities, map->frames, job_part(job, 0.25, 0.95), error))
        return false;
    for (size_t i = 0; i < matrix_size(plane); i++)
        plane.values[i] = map->frames[(MAP_FRAMES - 1) * matrix_size(plane) + i];
    return measure_kept(&neighbours, plane, &map->kept, job_part(job, 0.95, 1), error);
}

// Between its nearest neighbour and whichever other lies closest to that on the map, so never in a
// gap between clusters. A point that was mapped gets its own place.
static void place_beside(Matrix plane, const uint32_t *rows, const double *distances, double *place)
{
    const double *nearest = matrix_row(plane, rows[0]);
    size_t best = 1;
    for (size_t i = 2; i < PLACING_NEIGHBOURS; i++)
        if (squared_distance(matrix_row(plane, rows[i]), nearest, MAP_AXES) <
            squared_distance(matrix_row(plane, rows[best]), nearest, MAP_AXES))
            best = i;
    double share = distances[0] > 0 ? distances[0] / (distances[0] + distances[best]) : 0;
    for (size_t axis = 0; axis < MAP_AXES; axis++)
        place[axis] = nearest[axis] + share * (matrix_row(plane, rows[best])[axis] - nearest[axis]);
}

bool map_init(Map *map, Matrix components, double perplexity, size_t most_rows, Job *job,
              GError **error)
{
    *map = (Map){.perplexity = perplexity};
    g_autofree uint32_t *set_of = g_new(uint32_t, components.rows);
    g_autofree uint32_t *firsts = g_new(uint32_t, components.rows);
    size_t distinct = equal_rows_find(components, set_of, firsts);
    if (distinct < MAP_FEWEST_ROWS)
        return fail(error, "a map needs %d different rows, and this has %zu: use --space pca",
                    MAP_FEWEST_ROWS, distinct);
    map->mapped = MIN(distinct, most_rows);
    map->sampled = distinct > most_rows;
    map->rows = sample_rows(distinct, map->mapped);
    for (size_t i = 0; i < map->mapped; i++)
        map->rows[i] = firsts[map->rows[i]];

    g_auto(Matrix) mapped = matrix_new(map->mapped, components.columns);
    g_auto(Matrix) plane = matrix_new(map->mapped, MAP_AXES);
    matrix_gather(mapped, components, map->rows);
    map->places = matrix_alloc(components.rows, MAP_AXES, error);
    double mapping = map->sampled ? 0.7 : 1; // of the work
    if (!map->places.values || !map_points(map, mapped, plane, job_part(job, 0, mapping), error))
        return false;
    if (!map->sampled) {
        matrix_gather(map->places, plane, set_of);
        return true;
    }
    g_auto(Neighbours) near = {0};
    if (!neighbours_find(&near, components, mapped, PLACING_NEIGHBOURS, job_part(job, mapping, 1),
                         error))
        return false;
    for (size_t row = 0; row < components.rows; row++)
        place_beside(plane, near.rows + row * near.each, near.distances + row * near.each,
                     matrix_row(map->places, row));
    return true;
}

void map_clear(Map *map)
{
    memory_free(map->places.values);
    memory_free(map->frames);
    g_free(map->rows);
}
