#include "task/sweep/shuffled.h"

#include "method/scores/scores.h"
#include "method/trial.h"
#include "space/sample.h"

enum { MOST_ROWS = 2000, MOST_FEATURES = 32, MOST_CLUSTERS = 100, MOST_SHUFFLES = 4, STARTS = 3 };

// A clear lead is CHANCE_LEAD / sqrt(rows), within these limits. That allows for chance, and for
// having picked the best of several k. A few rows get the benefit of the doubt.
static const double CHANCE_LEAD = 0.6;
static const double LEAST_LEAD = 0.025;
static const double MOST_LEAD = 0.06;

static void shuffle_columns(Matrix points, GRand *random)
{
    for (size_t row = 1; row < points.rows; row++) {
        for (size_t column = 0; column < points.columns; column++) {
            double *own = &matrix_row(points, row)[column];
            double *other =
                &matrix_row(points, (size_t)g_rand_int_range(random, 0, (int32_t)row + 1))[column];
            double held = *own;
            *own = *other;
            *other = held;
        }
    }
}

// NaN if the rows cannot be clustered.
static double silhouette_of_trial(Space *space, const Recipe *recipe, Job *job)
{
    trial_autoclear Fit fit = {.recipe = recipe, .space = space};
    size_t rows = space->points.rows;
    double mean = NAN;
    bool measured =
        trial_run(&fit, job, NULL) &&
        silhouette_measure(&mean, &rows, space, &(const Clustering *){fit.result}, 1, job, NULL);
    return measured ? mean : NAN;
}

bool beats_shuffled_rows(double silhouette, size_t k, const Space *space, const Recipe *recipe,
                         Job *job)
{
    size_t count = MIN(space->points.rows, MOST_ROWS);
    g_autofree uint32_t *rows = sample_rows(space->points.rows, count);
    Matrix points;
    if (space->transformed.columns > MOST_FEATURES || k > MOST_CLUSTERS ||
        !space_full_points(space, rows, count, &points, NULL))
        return true;
    g_autoptr(Space) shuffled = space_of_points(points);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    Recipe trial = trial_recipe(recipe, k);
    trial.options.best = false;
    trial.options.restarts = STARTS;
    size_t shuffles = MIN(MOST_ROWS / count, MOST_SHUFFLES);
    double sum = 0;
    for (size_t i = 0; i < shuffles; i++) {
        shuffle_columns(points, random);
        sum += silhouette_of_trial(shuffled, &trial, job);
    }
    double lead = silhouette - sum / (double)shuffles;
    return !(lead < CLAMP(CHANCE_LEAD / sqrt((double)count), LEAST_LEAD, MOST_LEAD));
}
