#include "method/dbscan/dbscan.h"

#include "method/dbscan/internal.h"

enum { EPS_DIGITS = 3, LEAST_MIN_ROWS = 2 };

// The chance clumps of a single cloud seldom score more than this, divided by the dimensions and by
// the logarithm of the rows: with more of either, core distances vary less by chance.
static const double CHANCE_SCORE = 2.4;

// If no eps scores more, it makes this share of the rows core.
static const double MOST_ROWS = 0.95;

// Steps of a grid that should be equal differ by rounding.
static const double JUST_OVER_ONE = 1 + 1e-9;

// Evenly spread rows hang together once each has about log(rows) neighbours.
size_t dbscan_default_min_rows(size_t rows)
{
    return MIN(MAX(g_bit_storage(rows) - 1, LEAST_MIN_ROWS), rows);
}

static double to_digits(double value, double (*to_whole)(double))
{
    double places = EPS_DIGITS - 1 - floor(log10(value));
    double scale = pow(10, fabs(places)); // exact, as its inverse would not be
    return places > 0 ? to_whole(value * scale) / scale : to_whole(value / scale) * scale;
}

double dbscan_round_eps(double eps)
{
    return to_digits(eps, round);
}

// An eps is 0 until one is found.
typedef struct {
    double persistent, score;
    double for_most_rows;
} EpsChoice;

// Of equal scores the last wins, since it takes in more border rows.
static void consider(void *context, EpsRange range)
{
    EpsChoice *choice = context;
    if (range.share >= MOST_ROWS && choice->for_most_rows == 0 && range.low > 0)
        choice->for_most_rows = to_digits(range.low * JUST_OVER_ONE, ceil);
    if (range.score < choice->score)
        return;
    double eps = dbscan_round_eps((range.low + range.high) / 2);
    if (range.low <= eps && eps < range.high) {
        choice->persistent = eps;
        choice->score = range.score;
    }
}

bool dbscan_default_eps(const Density *density, double *eps, Job *job, GError **error)
{
    if (density->min_rows > density->rows)
        return fail(error,
                    "a core row needs %zu rows near it, and there are only %zu in all: "
                    "lower --min-rows",
                    density->min_rows, density->rows);
    size_t dimensions = density->tree->points.columns;
    EpsChoice choice = {.score = CHANCE_SCORE /
                                 (double)(dimensions * dbscan_default_min_rows(density->rows))};
    if (!score_every_eps(density, consider, &choice, job, error))
        return false;
    *eps = choice.persistent > 0 ? choice.persistent : choice.for_most_rows;
    return true;
}
