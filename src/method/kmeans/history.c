#include "method/kmeans/history.h"

#include "util/memory.h"

Iteration *iteration_new(Arrival arrival, Matrix from, GError **error)
{
    size_t count = matrix_size(from);
    bool borrows = arrival == ARRIVAL_MEANS;
    double *values = memory_new(double, borrows ? count : 2 * count, error);
    if (!values)
        return NULL;
    Iteration *iteration = g_new(Iteration, 1);
    *iteration = (Iteration){.arrival = arrival, .from = from, .centres = from};
    iteration->centres.values = values;
    if (!borrows) {
        iteration->from.values = values + count;
        matrix_copy(&iteration->from, from);
    }
    return iteration;
}

void iteration_free(Iteration *iteration)
{
    memory_free(iteration->centres.values);
    g_free(iteration->sizes);
    g_free(iteration->class_counts);
    g_free(iteration);
}

Run *run_new(Observations observations, const MethodOptions *options)
{
    Run *run = g_new0(Run, 1);
    run->observations = observations;
    run->options = method_options_copy(options);
    run->iterations = shared_list_new((GDestroyNotify)iteration_free);
    run->sse_before_search = NAN;
    return run;
}

void run_free(Run *run)
{
    method_options_clear(&run->options);
    g_free(run->initial_rows);
    shared_list_free(run->iterations);
    if (run->result)
        clustering_unref(run->result);
    g_free(run);
}

const MethodOptions *run_options(const Run *run)
{
    return &run->options;
}

size_t run_length(const Run *run)
{
    return shared_list_length(run->iterations);
}

const Iteration *run_iteration(const Run *run, size_t index)
{
    return shared_list_get(run->iterations, index);
}

const size_t *run_initial_rows(const Run *run)
{
    return run_length(run) > 0 && run->options.start.kind != START_CENTRES ? run->initial_rows
                                                                           : NULL;
}

Clustering *run_result(const Run *run)
{
    return run->result;
}

double run_sse_before_search(const Run *run)
{
    return run->sse_before_search;
}
