#include "method/mixture/history.h"

#include "util/memory.h"

void mixture_iteration_free(MixtureIteration *iteration)
{
    if (iteration->arrival != ARRIVAL_MEANS)
        mixture_free(iteration->from);
    mixture_free(iteration->mixture);
    g_free(iteration->states);
    g_free(iteration->sizes);
    g_free(iteration->class_counts);
    g_free(iteration);
}

MixtureRun *mixture_run_new(Observations observations, const MethodOptions *options)
{
    MixtureRun *run = g_new0(MixtureRun, 1);
    run->observations = observations;
    run->options = method_options_copy(options);
    run->iterations = shared_list_new((GDestroyNotify)mixture_iteration_free);
    return run;
}

void mixture_run_free(MixtureRun *run)
{
    method_options_clear(&run->options);
    shared_list_free(run->iterations);
    memory_free(run->result.labels);
    g_free(run->result.initial_rows);
    g_free(run);
}

size_t mixture_run_length(const MixtureRun *run)
{
    return shared_list_length(run->iterations);
}

const MixtureIteration *mixture_run_iteration(const MixtureRun *run, size_t index)
{
    return shared_list_get(run->iterations, index);
}

const MixtureResult *mixture_run_result(const MixtureRun *run)
{
    return run->ended ? &run->result : NULL;
}
