#include "method/iterative/run.h"

#include "util/equal_rows.h"
#include "util/text.h"

#include <math.h>

static bool check_k(size_t k, Matrix points, const Job *job, GError **error)
{
    if (k == 0)
        return fail_as(error, ERROR_USAGE, "k must be at least 1");
    size_t distinct = distinct_rows(points, k, job);
    if (!job_continues(job, error))
        return false;
    return distinct == k ||
           fail(error, "k is %s, but the data has only %s: choose k up to %s", text_count(k).text,
                text_counted(distinct, "distinct row").text, text_count(distinct).text);
}

static bool check_initial_rows(const GArray *rows, size_t k, Matrix points, GError **error)
{
    if (rows->len != k)
        return fail_as(error, ERROR_USAGE, "k is %zu, so give %zu initial row%s, not %u", k, k,
                       text_plural(k), rows->len);
    for (size_t i = 0; i < k; i++)
        if (g_array_index(rows, size_t, i) >= points.rows)
            return fail_as(error, ERROR_USAGE,
                           "there is no row %zu to start from: choose rows from 1 to %zu",
                           g_array_index(rows, size_t, i) + 1, points.rows);
    return true;
}

static bool check_position(const double *values, size_t count, Matrix points, GError **error)
{
    double limit = largest_coordinate(points);
    for (size_t i = 0; i < count; i++)
        if (!(fabs(values[i]) <= limit))
            return fail(error,
                        "a centre is too far away to measure: keep its coordinates within %s",
                        text_number(limit, 2).text);
    return true;
}

static bool check_initial_centres(const GArray *centres, size_t k, Matrix points, GError **error)
{
    if (centres->len != k * points.columns)
        return fail_as(error, ERROR_USAGE,
                       "give %zu initial centre%s of %zu number%s each, not %u in all", k,
                       text_plural(k), points.columns, text_plural(points.columns), centres->len);
    return check_position(&g_array_index(centres, double, 0), centres->len, points, error);
}

static bool check_moves(const GPtrArray *moves, size_t k, Matrix points, GError **error)
{
    size_t iteration = 0;
    for (size_t i = 0; i < moves->len; i++) {
        const CentreMove *move = moves->pdata[i];
        if (move->cluster >= k || move->dimensions != points.columns || move->iteration < iteration)
            return fail_as(error, ERROR_USAGE,
                           "a moved centre does not fit this run: give moves in order of "
                           "iteration, for clusters 1 to %zu, with %zu coordinate%s each",
                           k, points.columns, text_plural(points.columns));
        if (!check_position(move->position, move->dimensions, points, error))
            return false;
        iteration = move->iteration;
    }
    return true;
}

bool run_options_check(const MethodOptions *options, Matrix points, const Job *job, GError **error)
{
    size_t k = options->k;
    Start start = options->start;
    if (points.rows == 0 || points.columns == 0)
        return fail(error, "there is nothing to cluster: give at least one row and one feature");
    if (points.rows > INT32_MAX)
        return fail(error, "too many rows to cluster: use at most %s", text_count(INT32_MAX).text);
    return check_k(k, points, job, error) &&
           (start.kind != START_ROWS || check_initial_rows(start.values, k, points, error)) &&
           (start.kind != START_CENTRES || check_initial_centres(start.values, k, points, error)) &&
           (!options->moves || check_moves(options->moves, k, points, error));
}
