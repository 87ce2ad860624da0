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

MixtureRun *mixture_run_new(Observations observations, const MixtureOptions *options)
{
    MixtureRun *run = g_atomic_rc_box_new0(MixtureRun);
    run->observations = observations;
    run->options = *options;
    run->options.starts.values =
        g_memdup2(options->starts.values, matrix_size(options->starts) * sizeof(double));
    if (options->moves)
        g_ptr_array_ref(options->moves);
    run->iterations = shared_list_new((GDestroyNotify)mixture_iteration_free);
    return run;
}

MixtureRun *mixture_run_ref(MixtureRun *run)
{
    return g_atomic_rc_box_acquire(run);
}

static void mixture_run_clear(void *data)
{
    MixtureRun *run = data;
    matrix_clear(&run->options.starts);
    g_clear_pointer(&run->options.moves, g_ptr_array_unref);
    shared_list_free(run->iterations);
    memory_free(run->result.labels);
}

void mixture_run_unref(MixtureRun *run)
{
    g_atomic_rc_box_release_full(run, mixture_run_clear);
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
