// Which of a sweep's k to suggest: the best supported, or that of a method's own lowest criterion.
#include "task/sweep/sweep.h"

enum { MOST_PEAK_DIMENSIONS = 3 }; // in more, a sweep would wait for them

// NULL if none has one, as a collapsed fit has not.
static const SweepEntry *lowest_criterion(const Sweep *sweep)
{
    const SweepEntry *lowest = NULL;
    for (const SweepEntry *entry = sweep->entries; entry < sweep->entries + sweep->count; entry++)
        if (entry->criterion < (lowest ? lowest->criterion : INFINITY))
            lowest = entry;
    return lowest;
}

// One cluster is no guess, and nor is one for each row, unless it is the only k.
static const SweepEntry *best_supported(const Sweep *sweep, const Evidence *evidence, size_t rows)
{
    size_t best = sweep->count > 1 && sweep->entries[0].k == 1;
    for (size_t i = best + 1; i < sweep->count && sweep->entries[i].k < rows; i++)
        best = evidence[i].support > evidence[best].support ? i : best;
    return &sweep->entries[best];
}

bool sweep_suggest(Sweep *sweep, Matrix points, bool can_grow, Job *job, GError **error)
{
    g_auto(Judge) judge = {0};
    if (!judge_init(&judge, points, points.columns <= MOST_PEAK_DIMENSIONS, 0, job, error))
        return false;
    g_autofree Evidence *evidence = g_new0(Evidence, sweep->count);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < sweep->count; i++)
        if (!job_cancelled(job))
            evidence[i] = judge_clusters(&judge, sweep->method,
                                         sweep->entries[i].clustering->labels, sweep->entries[i].k);

    const SweepEntry *lowest = lowest_criterion(sweep);
    const SweepEntry *guess = lowest ? lowest : best_supported(sweep, evidence, points.rows);
    const SweepEntry *last = &sweep->entries[sweep->count - 1];
    Evidence of_guess = evidence[guess - sweep->entries];
    sweep->best_k = guess->k;
    // A criterion that prefers several clusters to one is some evidence in itself.
    sweep->confidence = MAX(evidence_confidence(of_guess),
                            lowest && guess->k > 1 ? CONFIDENCE_WEAK : CONFIDENCE_NONE);
    sweep->suggested_k = sweep->confidence == CONFIDENCE_NONE ? 0 : guess->k;
    sweep->cut_short = can_grow && ((sweep->suggested_k && guess == last) ||
                                    judge.peaks.evidence.valleys >= last->k);

    GString *reason = g_string_new(NULL);
    if (lowest)
        g_string_printf(reason, "The %s is lowest at k = %zu.", sweep->method->criterion, guess->k);
    else
        g_string_printf(reason, "The evidence is best at k = %zu.", guess->k);
    if (guess->k > 1)
        g_string_append_printf(reason, " %s", evidence_in_words(of_guess));
    if (sweep->cut_short)
        g_string_append_printf(reason, " As %zu is the last k tried, a larger k may do better.",
                               last->k);
    sweep->reason = g_string_free(reason, FALSE);
    return job_continues(job, error);
}
