#include "support.h"

MethodOptions options_from(Matrix centres, CovarianceKind kind)
{
    GArray *values = array_of(centres.values, matrix_size(centres), sizeof(double));
    return (MethodOptions){.k = centres.rows,
                           .covariance = kind,
                           .start = {START_CENTRES, .values = values},
                           .tolerance = NAN};
}

Run *begun(Observations observations, MethodOptions options)
{
    Run *run = run_new(observations, &options);
    g_clear_pointer(&options.start.values, g_array_unref);
    return run;
}

Run *fitted(Matrix points, MethodOptions options)
{
    g_autoptr(GError) error = NULL;
    Run *run = begun((Observations){.points = points}, options);
    mixture_compute(run, NULL, &error);
    g_assert_no_error(error);
    return run;
}

GPtrArray *moves_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void moves_add(GPtrArray *moves, size_t iteration, size_t cluster, Matrix position)
{
    add_move(&(MethodOptions){.moves = moves}, iteration, cluster, position.values,
             matrix_size(position));
}

Matrix points_around(GRand *random, Matrix centres, size_t rows)
{
    Matrix points = matrix_new(rows, centres.columns);
    for (size_t i = 0; i < matrix_size(points); i++)
        points.values[i] = centres.values[i % matrix_size(centres)] + random_normal(random);
    return points;
}
