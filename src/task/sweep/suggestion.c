// Which of a sweep's k to suggest: the best supported, or that of a method's own lowest criterion.
#include "task/sweep/sweep.h"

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
static const SweepEntry *best_supported(const Sweep *sweep, size_t rows)
{
    const SweepEntry *end = sweep->entries + sweep->count;
    const SweepEntry *best = sweep->entries + (sweep->count > 1 && sweep->entries[0].k == 1);
    for (const SweepEntry *entry = best + 1; entry < end && entry->k < rows; entry++)
        best = entry->evidence.support > best->evidence.support ? entry : best;
    return best;
}

void sweep_suggest(Sweep *sweep, const Judge *judge, size_t distinct)
{
    const SweepEntry *lowest = lowest_criterion(sweep);
    const SweepEntry *guess = lowest ? lowest : best_supported(sweep, judge->points.rows);
    const SweepEntry *last = &sweep->entries[sweep->count - 1];
    sweep->best_k = guess->k;
    // A criterion that prefers several clusters to one is some evidence in itself.
    sweep->confidence = MAX(evidence_confidence(guess->evidence),
                            lowest && guess->k > 1 ? CONFIDENCE_WEAK : CONFIDENCE_NONE);
    sweep->suggested_k = sweep->confidence == CONFIDENCE_NONE ? 0 : guess->k;
    sweep->cut_short = distinct > last->k && ((sweep->suggested_k && guess == last) ||
                                              judge->peaks.evidence.valleys >= last->k);

    GString *reason = g_string_new(NULL);
    if (lowest)
        g_string_printf(reason, "The %s is lowest at k = %zu.", sweep->method->criterion, guess->k);
    else
        g_string_printf(reason, "The evidence is best at k = %zu.", guess->k);
    if (guess->k > 1)
        g_string_append_printf(reason, " %s", evidence_in_words(guess->evidence));
    if (sweep->cut_short)
        g_string_append_printf(reason, " As %zu is the last k tried, a larger k may do better.",
                               last->k);
    sweep->reason = g_string_free(reason, FALSE);
}
