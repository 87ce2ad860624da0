#include "support.h"

MixtureOptions options_from(Matrix centres, CovarianceKind kind)
{
    return (MixtureOptions){
        .k = centres.rows, .covariance = kind, .starts = centres, .tolerance = MIXTURE_TOLERANCE};
}

MixtureRun *fitted(Matrix points, MixtureOptions options)
{
    g_autoptr(GError) error = NULL;
    MixtureRun *run = mixture_run_new((Observations){.points = points}, &options);
    mixture_run_compute(run, NULL, &error);
    g_assert_no_error(error);
    return run;
}

const MixtureIteration *final_iteration(const MixtureRun *run)
{
    return mixture_run_result(run)->last;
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
