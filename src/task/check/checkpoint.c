// The stages before k-means, where clusters alone seldom show what went wrong.
#include "task/check/search.h"
#include "util/memory.h"

enum { DIGITS = 5 };

// Two decimals or four digits pass, and so does single precision. No slip is as slight.
static const double absolute_slack = 0.0051, relative_slack = 0.001;

// How many of the first rows agree in two columns, with either ddof and perhaps either sign.
static size_t rows_agreeing(Matrix given, size_t column, Matrix ours, size_t our_column,
                            bool reduced)
{
    double ratio = sqrt(1 - 1 / (double)given.rows);
    const double factors[] = {1, ratio, 1 / ratio, -1, -ratio, -1 / ratio};
    size_t most = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(factors) && (factors[i] > 0 || reduced); i++) {
        size_t row = 0;
        for (; row < given.rows; row++) {
            double value = factors[i] * matrix_row(ours, row)[our_column];
            if (!(fabs(matrix_row(given, row)[column] - value) <=
                  absolute_slack + relative_slack * fabs(value)))
                break;
        }
        most = MAX(most, row);
    }
    return most;
}

// For g_free, or NULL if there is none. Components past the third are not looked at.
static char *find_difference(Matrix given, Matrix points, bool reduced, bool reversed)
{
    if (given.rows != points.rows || given.columns < points.columns ||
        (given.columns > points.columns && !reduced))
        return g_strdup_printf("It has %zu rows of %zu numbers, but should have %zu rows of %zu.",
                               given.rows, given.columns, points.rows, points.columns);
    for (size_t i = 0; i < points.columns; i++) {
        size_t column = reversed ? given.columns - 1 - i : i;
        size_t row = rows_agreeing(given, column, points, i, reduced);
        if (row < given.rows)
            return g_strdup_printf("In row %zu, column %zu, you have %s where kreel has %s.",
                                   row + 1, column + 1,
                                   text_number(matrix_row(given, row)[column], DIGITS).text,
                                   text_number(matrix_row(points, row)[i], DIGITS).text);
    }
    return NULL;
}

// One that is neither is of the stage that its width suggests.
bool checkpoint_judge(Diagnosis *diagnosis, const Space *space, Job *job, GError **error)
{
    Matrix given = diagnosis->answer.checkpoint;
    Preparation unreduced = space->preparation;
    unreduced.reduced = 0;
    memory_autofree Matrix scaled = {0};
    if (!preparation_project(&unreduced, space->transformed, &scaled, job, error))
        return false;
    g_autofree char *in_scaling = find_difference(given, scaled, false, false);
    g_autofree char *in_pca = find_difference(given, space->points, true, false);
    g_autofree char *in_reverse = find_difference(given, space->points, true, true);
    bool is_pca = space->reduced && (!in_pca || !in_reverse);
    bool same = !in_scaling || is_pca;
    is_pca |= space->reduced && given.columns <= VIEW_AXES;
    diagnosis->units = is_pca ? UNITS_COMPONENTS : UNITS_STANDARD;
    diagnosis->verdict = same ? VERDICT_SAME : VERDICT_WRONG;
    diagnosis->difference = same ? NULL : g_strdup(is_pca ? in_pca : in_scaling);
    return true;
}
