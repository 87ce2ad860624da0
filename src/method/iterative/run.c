#include "method/iterative/run.h"

#include "method/start.h"
#include "util/memory.h"

// One that arrives by the means borrows `from` and `sharing` from the iteration before.
static Iteration *iteration_new(Arrival arrival, Matrix from, GError **error)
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

static void iteration_free(Iteration *iteration)
{
    memory_free(iteration->centres.values);
    g_free(iteration->sizes);
    g_free(iteration->class_counts);
    if (iteration->arrival != ARRIVAL_MEANS)
        mixture_free(iteration->sharing);
    mixture_free(iteration->mixture);
    g_free(iteration->states);
    g_free(iteration);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Iteration, iteration_free)

Run *run_new(Observations observations, const MethodOptions *options)
{
    Run *run = g_new0(Run, 1);
    run->observations = observations;
    run->options = method_options_copy(options);
    g_mutex_init(&run->lock);
    run->iterations = g_ptr_array_new_with_free_func((GDestroyNotify)iteration_free);
    run->sse_before_search = NAN;
    return run;
}

void run_free(Run *run)
{
    method_options_clear(&run->options);
    g_free(run->initial_rows);
    g_ptr_array_unref(run->iterations);
    g_mutex_clear(&run->lock);
    if (run->result)
        clustering_unref(run->result);
    g_free(run);
}

size_t run_length(const Run *run)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new((GMutex *)&run->lock);
    return run->iterations->len;
}

const Iteration *run_iteration(const Run *run, size_t index)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new((GMutex *)&run->lock);
    g_assert(index < run->iterations->len);
    return run->iterations->pdata[index];
}

bool run_start(Fit *fit, Job *job, GError **error)
{
    g_auto(MethodOptions) options = method_options_copy(&fit->recipe->options);
    if (!start_resolve(&options, fit->space, job, error))
        return false;
    fit->state = run_new(space_observations(fit->space), &options);
    return true;
}

size_t run_steps(const Fit *fit)
{
    return run_length(fit->state);
}

bool run_seed(Run *run, uint32_t seed, Matrix centres, Job *job, GError **error)
{
    if (run->options.start.kind != START_CENTRES && !run->initial_rows)
        run->initial_rows = g_new(size_t, centres.rows);
    return seeding_choose(run->observations.points, &run->options, seed, run->initial_rows, centres,
                          job, error);
}

// The first move that is for this iteration or a later one; NULL if there is none.
static const CentreMove *pending_move(const Run *run, size_t *place)
{
    const GPtrArray *moves = run->options.moves;
    for (; moves && *place < moves->len; ++*place)
        if (((const CentreMove *)moves->pdata[*place])->iteration >= run_length(run))
            return moves->pdata[*place];
    return NULL;
}

static const CentreMove *due_move(const Run *run, size_t *place)
{
    const CentreMove *move = pending_move(run, place);
    return move && move->iteration == run_length(run) ? move : NULL;
}

bool run_should_stop(const Run *run, const Iteration *iteration, size_t count)
{
    size_t limit = run->options.max_iterations;
    return iteration->converged || (limit > 0 && count >= limit);
}

bool run_converge(Run *run, Arrival arrival, Matrix start, Iterate iterate, void *engine, Job *job,
                  GError **error)
{
    enum { PARTS = 1000 };
    size_t place = 0; // among the moves
    size_t since_jump = 0;
    double progress = 0;
    do {
        g_autoptr(Iteration) iteration =
            iteration_new(due_move(run, &place) ? ARRIVAL_BY_HAND : arrival, start, error);
        if (!iteration)
            return false;
        for (const CentreMove *move; (move = due_move(run, &place)); place++)
            matrix_set_row(iteration->from, move->cluster, move->position);
        if (!iterate(engine, iteration, error))
            return false;

        since_jump = iteration->arrival == ARRIVAL_MEANS ? since_jump + 1 : 1;
        progress = MAX(progress, iteration->progress);
        job_report(job, (size_t)(progress * PARTS), PARTS);
        arrival = ARRIVAL_MEANS;
        start = iteration->centres;
        g_mutex_lock(&run->lock);
        g_ptr_array_add(run->iterations, g_steal_pointer(&iteration));
        g_mutex_unlock(&run->lock);
    } while (pending_move(run, &place) || !run_should_stop(run, run_latest(run), since_jump));
    return true;
}
