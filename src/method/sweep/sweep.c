#include "method/sweep/sweep.h"

#include "method/kmeans/distinct.h"
#include "method/scores/silhouette.h"
#include "method/sweep/suggestion.h"

// Up to this many values, a thread for each k does better than all threads on one k after another.
enum { THREAD_PER_K_VALUES = 1 << 19 };

static bool compute_entry(SweepEntry *entry, Observations observations, const MethodOptions *base,
                          Job *job, GError **error)
{
    MethodOptions options = *base;
    options.k = entry->k;
    options.start = (Start){.kind = START_PLUS_PLUS};
    options.moves = NULL;
    options.best = true;
    entry->run = run_new(observations, &options);
    if (!run_compute(entry->run, job, error))
        return false;
    entry->clustering = run_result(entry->run);
    return scores_measure(&entry->scores, observations, entry->clustering->labels, entry->k, 0, job,
                          error);
}

// The largest k takes longest, so it starts first.
static bool compute_side_by_side(Sweep *sweep, Observations observations, const MethodOptions *base,
                                 Job *job, GError **error)
{
    g_autofree GError **errors = g_new0(GError *, sweep->count);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = sweep->count; i > 0; i--)
        compute_entry(&sweep->entries[i - 1], observations, base, job, &errors[i - 1]);

    bool computed = true;
    for (size_t i = 0; i < sweep->count; i++) {
        if (errors[i] && computed) {
            g_propagate_error(error, g_steal_pointer(&errors[i]));
            computed = false;
        }
        g_clear_error(&errors[i]);
    }
    return computed;
}

static bool compute_entries(Sweep *sweep, Observations observations, const MethodOptions *base,
                            Job *job, GError **error)
{
    Matrix points = observations.points;
    if (sweep->count > 1 && matrix_size(points) <= THREAD_PER_K_VALUES)
        return compute_side_by_side(sweep, observations, base, job, error);
    for (size_t i = 0; i < sweep->count; i++)
        if (!compute_entry(&sweep->entries[i], observations, base, job, error))
            return false;
    return true;
}

static bool measure_silhouettes(Sweep *sweep, Matrix points, Job *job, GError **error)
{
    g_autofree Labelling *labellings = g_new(Labelling, sweep->count);
    for (size_t i = 0; i < sweep->count; i++) {
        SweepEntry *entry = &sweep->entries[i];
        labellings[i] = (Labelling){
            .labels = entry->clustering->labels, .k = entry->k, .scores = &entry->scores};
    }
    return silhouette_measure(points, labellings, sweep->count, SILHOUETTE_SWEEP_LIMIT, job, error);
}

Sweep *sweep_new(Observations observations, const size_t *ks, size_t count,
                 const MethodOptions *base, Job *job, GError **error)
{
    g_assert(count > 0);
    Matrix points = observations.points;
    size_t distinct = distinct_rows(points, MIN(ks[count - 1], points.rows) + 1, job);
    // The first k stays, so that its run can say what is wrong with it.
    while (count > 1 && ks[count - 1] > distinct)
        count--;

    g_autoptr(Sweep) sweep = g_atomic_rc_box_new0(Sweep);
    sweep->entries = g_new0(SweepEntry, count);
    sweep->count = count;
    for (size_t i = 0; i < count; i++)
        sweep->entries[i].k = ks[i];
    if (!compute_entries(sweep, observations, base, job, error) ||
        !measure_silhouettes(sweep, points, job, error))
        return NULL;
    sweep_suggest(sweep, points, ks[count - 1] < distinct, job);
    return job_continues(job, error) ? g_steal_pointer(&sweep) : NULL;
}

Sweep *sweep_ref(Sweep *sweep)
{
    return g_atomic_rc_box_acquire(sweep);
}

static void sweep_clear(void *data)
{
    Sweep *sweep = data;
    for (size_t i = 0; i < sweep->count; i++)
        g_clear_pointer(&sweep->entries[i].run, run_unref);
    g_free(sweep->entries);
    g_free(sweep->reason);
}

void sweep_unref(Sweep *sweep)
{
    g_atomic_rc_box_release_full(sweep, sweep_clear);
}
