// The silhouette alone has two faults. It prefers a few far groups to the clusters within them, and
// it rewards cutting a long cloud in two: a uniform line scores 0.62. The borders show both. So the
// guess is the largest k whose clusters are all apart, unless the silhouette's k parts more groups.
#include "task/sweep/suggestion.h"

#include "method/scores/borders.h"
#include "task/sweep/shuffled.h"
#include "util/equal_rows.h"
#include "util/text.h"

// Clear clusters have a dip at every border that is beyond chance, and that the eye would see.
static const double SURE_DIP = 3;
static const double CLEAR_BORDER_SHARE = 0.75;
static const double EMPTY_BORDER_SHARE = 0.1;

// With fewer different rows for each cluster, the gaps may be only the steps between values, as
// between the throws of a die.
enum { FEWEST_DISTINCT = 10 };

// Below this, Kaufman and Rousseeuw see no substantial structure.
static const double WEAK_SILHOUETTE = 0.25;

// A smaller k with this share of a weak guess's silhouette is named as well.
static const double NEARLY_AS_HIGH = 0.9;

typedef struct {
    const SweepEntry *entry;
    Borders borders;
    bool too_few; // different rows
} Candidate;

typedef struct {
    const Sweep *sweep;
    const Recipe *recipe;
    const Space *space;
    const TrialRows *trial;
    Job *job;
} Evidence;

static Candidate examine(const Evidence *evidence, const SweepEntry *entry)
{
    const TrialRows *trial = evidence->trial;
    size_t enough = FEWEST_DISTINCT * entry->k;
    return (Candidate){
        .entry = entry,
        .borders = borders_measure(evidence->space, entry->clustering, trial->rows,
                                   trial->space->points.rows, evidence->job),
        .too_few = distinct_rows(trial->space->points, enough, evidence->job) < enough,
    };
}

static bool is_apart(Candidate candidate)
{
    return candidate.borders.least_dip > LIKELY_DIP;
}

// Small clusters have too few rows for any dip to count, however empty their borders are.
static bool is_parted(Candidate candidate)
{
    return candidate.borders.fullest_share <= EMPTY_BORDER_SHARE;
}

// NULL if none has a silhouette.
static const SweepEntry *highest_silhouette(const Sweep *sweep)
{
    const SweepEntry *highest = NULL;
    for (const SweepEntry *entry = sweep->entries; entry < sweep->entries + sweep->count; entry++)
        if (entry->scores.silhouette > (highest ? highest->scores.silhouette : -INFINITY))
            highest = entry;
    return highest;
}

// A cluster for each row fits perfectly, and says nothing. It has no silhouette.
static const SweepEntry *lowest_criterion(const Sweep *sweep)
{
    const SweepEntry *lowest = sweep->entries;
    for (const SweepEntry *entry = lowest; entry < sweep->entries + sweep->count; entry++)
        if (entry->criterion < lowest->criterion && !isnan(entry->scores.silhouette))
            lowest = entry;
    return lowest;
}

static Candidate choose_by_borders(const Evidence *evidence, const SweepEntry *highest)
{
    const Sweep *sweep = evidence->sweep;
    Candidate favourite = examine(evidence, highest);
    size_t least = is_parted(favourite) ? highest->k : favourite.borders.groups;
    for (size_t i = sweep->count; i > 0 && sweep->entries[i - 1].k >= least; i--) {
        const SweepEntry *entry = &sweep->entries[i - 1];
        Candidate candidate = entry == highest ? favourite : examine(evidence, entry);
        if (is_apart(candidate))
            return candidate;
    }
    return favourite;
}

static Confidence judge(Candidate guess)
{
    Borders borders = guess.borders;
    if (guess.entry->scores.silhouette >= WEAK_SILHOUETTE)
        return borders.least_dip > SURE_DIP && borders.fullest_share <= CLEAR_BORDER_SHARE &&
                       !guess.too_few
                   ? CONFIDENCE_CLEAR
                   : CONFIDENCE_WEAK;
    return borders.likely_groups > 1 || is_parted(guess) ? CONFIDENCE_WEAK : CONFIDENCE_NONE;
}

// A high silhouette is no evidence in itself: uniform noise in two features scores 0.4.
static bool is_like_noise(const Evidence *evidence, Candidate guess)
{
    return guess.borders.likely_groups == 1 && !is_apart(guess) && !is_parted(guess) &&
           !beats_shuffled_rows(guess.entry->scores.silhouette, guess.entry->k, evidence->space,
                                evidence->recipe, evidence->job);
}

static const char *describe_borders(Candidate guess, Confidence confidence)
{
    if (confidence == CONFIDENCE_CLEAR)
        return "The rows thin out clearly between all the clusters.";
    if (guess.too_few)
        return "There are too few different rows to rule out chance.";
    if (is_apart(guess))
        return guess.entry->scores.silhouette < WEAK_SILHOUETTE
                   ? "The rows thin out between all the clusters, but each is wide beside the gaps."
                   : "The rows thin out between all the clusters, but in places only a little.";
    if (is_parted(guess))
        return "The borders between the clusters are empty, but the rows are few.";
    if (guess.borders.likely_groups > 1)
        return "The rows thin out between some of the clusters, but others run together.";
    if (confidence == CONFIDENCE_NONE)
        return "That is too low to show clusters, and the rows do not thin out between them.";
    return "The rows thin out no more than by chance, so this may only divide up one cloud.";
}

static void explain_choice(GString *reason, const Sweep *sweep, const SweepEntry *chosen,
                           const SweepEntry *highest)
{
    ShortText silhouette = text_fixed(chosen->scores.silhouette, 2);
    if (sweep->method->criterion)
        g_string_append_printf(reason, "The %s is lowest at k = %zu, with a silhouette of %s. ",
                               sweep->method->criterion, chosen->k, silhouette.text);
    else if (chosen == highest)
        g_string_append_printf(reason, "The silhouette is highest at k = %zu (%s). ", chosen->k,
                               silhouette.text);
    else
        g_string_append_printf(
            reason, "The silhouette is %s at k = %zu. Its highest, %s at k = %zu, %s. ",
            silhouette.text, chosen->k, text_fixed(highest->scores.silhouette, 2).text, highest->k,
            highest->k < chosen->k ? "joins separate clusters" : "cuts through a cluster");
}

static void name_smaller_k(GString *reason, const Sweep *sweep, const SweepEntry *chosen)
{
    const SweepEntry *entry = sweep->entries;
    while (entry < chosen &&
           !(entry->scores.silhouette >= NEARLY_AS_HIGH * chosen->scores.silhouette))
        entry++;
    if (entry < chosen)
        g_string_append_printf(reason, "It is nearly as high at k = %zu (%s). ", entry->k,
                               text_fixed(entry->scores.silhouette, 2).text);
}

static void explain_end(GString *reason, const SweepEntry *last, bool is_guess)
{
    g_string_append_printf(reason,
                           is_guess ? " As %zu is the last k tried, a larger k may do better."
                                    : " As the silhouette is highest at %zu, the last k tried, a "
                                      "larger k may do better.",
                           last->k);
}

static const SweepEntry *make_guess(Sweep *sweep, const Evidence *evidence,
                                    const SweepEntry *highest, GString *reason)
{
    bool by_criterion = sweep->method->criterion != NULL;
    const SweepEntry *lowest = lowest_criterion(sweep);
    if (by_criterion && lowest->k == 1) {
        g_string_printf(reason, "The %s is lowest for one cluster.", sweep->method->criterion);
        return lowest;
    }
    if (!highest || (by_criterion && isnan(lowest->scores.silhouette))) {
        g_string_append(reason, "No k tried has a silhouette to judge it by.");
        return sweep->entries;
    }
    Candidate guess =
        by_criterion ? examine(evidence, lowest) : choose_by_borders(evidence, highest);
    // A criterion that prefers several clusters to one is some evidence in itself.
    sweep->confidence = MAX(judge(guess), by_criterion ? CONFIDENCE_WEAK : CONFIDENCE_NONE);
    explain_choice(reason, sweep, guess.entry, highest);
    if (!by_criterion && sweep->confidence == CONFIDENCE_WEAK && is_like_noise(evidence, guess)) {
        sweep->confidence = CONFIDENCE_NONE;
        g_string_append(reason, "That is not clearly higher than when each feature is shuffled, "
                                "and the rows do not thin out between the clusters.");
        return guess.entry;
    }
    if (!by_criterion && sweep->confidence == CONFIDENCE_WEAK && !is_apart(guess) &&
        !is_parted(guess))
        name_smaller_k(reason, sweep, guess.entry);
    g_string_append(reason, describe_borders(guess, sweep->confidence));
    return guess.entry;
}

void sweep_suggest(Sweep *sweep, const Recipe *recipe, const Space *space, const TrialRows *trial,
                   bool can_grow, Job *job)
{
    Evidence evidence = {
        .sweep = sweep, .recipe = recipe, .space = space, .trial = trial, .job = job};
    const SweepEntry *highest = highest_silhouette(sweep);
    const SweepEntry *last = &sweep->entries[sweep->count - 1];
    GString *reason = g_string_new(NULL);
    const SweepEntry *guess = make_guess(sweep, &evidence, highest, reason);
    sweep->best_k = guess->k;
    sweep->suggested_k = sweep->confidence == CONFIDENCE_NONE ? 0 : guess->k;
    // Many small clusters can look like noise until k is large enough to part them.
    bool promising = sweep->suggested_k || guess->scores.silhouette >= WEAK_SILHOUETTE;
    sweep->cut_short =
        can_grow && promising && (guess == last || (highest == last && !sweep->method->criterion));
    if (sweep->cut_short)
        explain_end(reason, last, guess == last);
    sweep->reason = g_string_free(reason, FALSE);
}
