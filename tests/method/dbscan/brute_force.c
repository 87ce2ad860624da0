#include "brute_force.h"

#include <stdlib.h>

static double distance(Matrix points, size_t a, size_t b)
{
    return sqrt(squared_distance(matrix_row(points, a), matrix_row(points, b), points.columns));
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool is_lower(Matrix points, size_t a, size_t b)
{
    size_t i = 0;
    while (i + 1 < points.columns && matrix_row(points, a)[i] == matrix_row(points, b)[i])
        i++;
    return matrix_row(points, a)[i] < matrix_row(points, b)[i];
}

double brute_force_core_distance(Matrix points, size_t row, size_t min_rows)
{
    g_autofree double *distances = g_new(double, points.rows);
    for (size_t other = 0; other < points.rows; other++)
        distances[other] = distance(points, row, other);
    qsort(distances, points.rows, sizeof *distances, by_value);
    return min_rows <= points.rows ? distances[min_rows - 1] : INFINITY;
}

size_t brute_force_nearest_core(Matrix points, const Dbscan *dbscan, const double *point)
{
    size_t nearest = points.rows;
    double least = INFINITY;
    for (size_t row = 0; row < points.rows; row++) {
        double gap = squared_distance(point, matrix_row(points, row), points.columns);
        if (dbscan->kinds[row] == ROW_CORE && sqrt(gap) <= dbscan->eps &&
            (gap < least || (gap == least && is_lower(points, row, nearest)))) {
            nearest = row;
            least = gap;
        }
    }
    return nearest;
}

static void check_cores(const Dbscan *dbscan, Matrix points)
{
    size_t cores = 0;
    for (size_t row = 0; row < points.rows; row++) {
        size_t near = 0;
        for (size_t other = 0; other < points.rows; other++)
            near += distance(points, row, other) <= dbscan->eps;
        g_assert_cmpint(dbscan->kinds[row] == ROW_CORE, ==, near >= dbscan->min_rows);
        cores += near >= dbscan->min_rows;
    }
    g_assert_cmpuint(dbscan->core, ==, cores);
}

// Walks breadth first from a cluster's first core row, and returns its lowest one.
static size_t check_cluster(const Dbscan *dbscan, Matrix points, size_t first, bool *seen)
{
    g_autofree size_t *queue = g_new(size_t, points.rows);
    size_t count = 0;
    size_t lowest = queue[count++] = first;
    seen[first] = true;
    g_assert_cmpuint(dbscan->waves[first], ==, 0);
    for (size_t i = 0; i < count; i++) {
        lowest = is_lower(points, queue[i], lowest) ? queue[i] : lowest;
        for (size_t row = 0; row < points.rows; row++) {
            double length = distance(points, queue[i], row);
            if (seen[row] || dbscan->kinds[row] != ROW_CORE || length > dbscan->eps)
                continue;
            seen[row] = true;
            queue[count++] = row;
            g_assert_cmpuint(dbscan->labels[row], ==, dbscan->labels[first]);
            g_assert_cmpuint(dbscan->waves[row], ==, dbscan->waves[queue[i]] + (length > 0));
        }
    }
    return lowest;
}

static void check_clusters(const Dbscan *dbscan, Matrix points, const size_t *sizes)
{
    g_autofree bool *seen = g_new0(bool, points.rows);
    g_autofree size_t *lowest = g_new0(size_t, dbscan->k + 1);
    size_t found = 0;
    for (size_t row = 0; row < points.rows; row++) {
        if (dbscan->kinds[row] == ROW_CORE && !seen[row]) {
            g_assert_cmpuint(dbscan->labels[row], <, dbscan->k);
            lowest[dbscan->labels[row]] = check_cluster(dbscan, points, row, seen);
            found++;
        }
    }
    g_assert_cmpuint(dbscan->k, ==, found);
    for (size_t label = 0; label < dbscan->k; label++) {
        g_assert_cmpuint(sizes[label], >, 0);
        if (label > 0 && sizes[label] >= sizes[label - 1]) {
            g_assert_cmpuint(sizes[label], ==, sizes[label - 1]);
            g_assert_true(is_lower(points, lowest[label - 1], lowest[label]));
        }
    }
}

static void check_other_row(const Dbscan *dbscan, Matrix points, size_t row)
{
    size_t core = brute_force_nearest_core(points, dbscan, matrix_row(points, row));
    bool noise = core == points.rows;
    g_assert_cmpint(dbscan->kinds[row], ==, noise ? ROW_NOISE : ROW_BORDER);
    g_assert_cmpuint(dbscan->labels[row], ==, noise ? dbscan->k : dbscan->labels[core]);
    g_assert_cmpuint(dbscan->waves[row], ==, noise ? 0 : dbscan->waves[core] + 1);
}

void assert_is_dbscan(const Dbscan *dbscan, Matrix points)
{
    check_cores(dbscan, points);
    g_autofree size_t *sizes = g_new0(size_t, dbscan->k + 1);
    for (size_t row = 0; row < points.rows; row++) {
        if (dbscan->kinds[row] != ROW_CORE)
            check_other_row(dbscan, points, row);
        sizes[dbscan->labels[row]]++;
    }
    check_clusters(dbscan, points, sizes);
    g_assert_cmpuint(dbscan->noise, ==, sizes[dbscan->k]);
}
