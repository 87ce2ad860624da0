// Some k always has the best score, even in noise: a uniform line cut in two has a silhouette of
// 0.62. So a k is a candidate only if the rows thin out towards the borders of its clusters. Where
// a border cuts through one cloud, they are at their densest there.
#include "method/sweep/suggestion.h"

#include "util/stripes.h"
#include "util/text.h"

#include <math.h>

// A row's depth is 0 on the nearest border of its cluster and 1 at the centre. Rows are counted in
// bands of depth, the first being the border's.
enum { BANDS_TO_CENTRE = 3, BANDS = 4 };

// The border's band may hold this share of the fullest band: in any one cluster, and as a rule.
static const double MOST_BORDER_SHARE = 0.6;
static const double BORDER_SHARE = 0.35;

// Thinning by more standard deviations than this is unlikely to be luck, and surely not.
static const double LIKELY_DEVIATIONS = 2;
static const double SURE_DEVIATIONS = 2.5;

// Below weak, clusters are no more than a way to cut up noise in many dimensions. Obvious ones are
// plain to see even with too few rows to count on.
static const double WEAK_SILHOUETTE = 0.25;
static const double STRONG_SILHOUETTE = 0.7;
static const double OBVIOUS_SILHOUETTE = 0.8;

// A k is passed over if a larger one has a silhouette that is higher by this much.
static const double SILHOUETTE_LEAD = 0.1;

enum { FEW_ROWS = 20 };

typedef enum {
    GAPS_NONE,
    GAPS_LIKELY, // seen around every cluster, and unlikely to be luck for most
    GAPS_SURE,   // clear, and surely not luck, for all
} Gaps;

typedef struct {
    Matrix points;
    const Clustering *result;
} Clustered;

static double row_depth(const double *point, Matrix centres, size_t own)
{
    const double *centre = matrix_row(centres, own);
    double to_own = squared_distance(point, centre, centres.columns);
    double depth = INFINITY;
    for (size_t i = 0; i < centres.rows; i++) {
        const double *other = matrix_row(centres, i);
        double separation = squared_distance(centre, other, centres.columns);
        double lead = squared_distance(point, other, centres.columns) - to_own;
        if (separation > 0)
            depth = MIN(depth, lead / separation);
    }
    return depth;
}

static void count_bands(const void *context, size_t begin, size_t end, double *counts)
{
    const Clustered *clustered = context;
    for (size_t row = begin; row < end; row++) {
        size_t own = clustered->result->labels[row];
        double band = BANDS_TO_CENTRE * row_depth(matrix_row(clustered->points, row),
                                                  clustered->result->centres, own);
        if (band < BANDS)
            counts[own * BANDS + (size_t)MAX(band, 0)]++;
    }
}

static Gaps judge_bands(Matrix counts, const size_t *sizes, bool obvious)
{
    double all_borders = 0;
    double all_fullest = 0;
    size_t sure = 0;
    size_t likely = 0;
    for (size_t cluster = 0; cluster < counts.rows; cluster++) {
        const double *bands = matrix_row(counts, cluster);
        double fullest = 0;
        for (size_t band = 1; band < BANDS; band++)
            fullest = MAX(fullest, bands[band]);
        if (bands[0] > MOST_BORDER_SHARE * fullest)
            return GAPS_NONE;
        double deviations = (fullest - bands[0]) / sqrt(MAX(fullest + bands[0], 1));
        sure += deviations > SURE_DEVIATIONS && bands[0] <= BORDER_SHARE * fullest;
        likely +=
            deviations > LIKELY_DEVIATIONS || (obvious && bands[0] == 0 && sizes[cluster] > 1);
        all_borders += bands[0];
        all_fullest += fullest;
    }
    if (all_borders > BORDER_SHARE * all_fullest || 2 * likely <= counts.rows)
        return GAPS_NONE;
    return sure == counts.rows ? GAPS_SURE : GAPS_LIKELY;
}

static Gaps find_gaps(const SweepEntry *entry, Matrix points, Job *job)
{
    double silhouette = entry->scores.silhouette;
    if (isnan(silhouette) || silhouette < WEAK_SILHOUETTE)
        return GAPS_NONE;
    Clustered clustered = {points, entry->clustering};
    g_autofree double *counts = g_new(double, BANDS * entry->k);
    Stripes stripes = {points.rows, entry->k * points.columns, entry->k * BANDS, count_bands,
                       &clustered};
    stripes_sum(&stripes, counts, job);
    return judge_bands((Matrix){counts, entry->k, BANDS}, clustered.result->sizes,
                       silhouette >= OBVIOUS_SILHOUETTE);
}

// Of the entries from `first` on; NULL if none has a silhouette.
static const SweepEntry *highest_silhouette(const Sweep *sweep, size_t first)
{
    const SweepEntry *highest = NULL;
    for (const SweepEntry *entry = sweep->entries + first; entry < sweep->entries + sweep->count;
         entry++)
        if (entry->scores.silhouette > (highest ? highest->scores.silhouette : -INFINITY))
            highest = entry;
    return highest;
}

// The candidate with the best silhouette. That score favours a few groups of clusters over the
// clusters themselves, so a sure candidate with more clusters wins if Calinski-Harabasz agrees.
static const SweepEntry *choose(const Sweep *sweep, Matrix points, Job *job)
{
    const SweepEntry *chosen = NULL;
    double best_silhouette = 0;
    for (size_t i = 0; i < sweep->count; i++) {
        const Scores *scores = &sweep->entries[i].scores;
        const SweepEntry *rival = highest_silhouette(sweep, i);
        if (!rival || rival->scores.silhouette > scores->silhouette + SILHOUETTE_LEAD)
            continue;
        Gaps gaps = find_gaps(&sweep->entries[i], points, job);
        if (gaps == GAPS_NONE)
            continue;
        if (!chosen || scores->silhouette > best_silhouette ||
            (gaps == GAPS_SURE && scores->calinski_harabasz > chosen->scores.calinski_harabasz))
            chosen = &sweep->entries[i];
        best_silhouette = MAX(best_silhouette, scores->silhouette);
    }
    return chosen;
}

static void explain_choice(GString *reason, const SweepEntry *chosen, const SweepEntry *highest)
{
    g_string_append_printf(reason, "With k = %zu the rows thin out between all the clusters",
                           chosen->k);
    ShortText silhouette = text_fixed(chosen->scores.silhouette, 2);
    if (chosen == highest)
        g_string_append_printf(reason, ", and the silhouette is at its highest (%s)",
                               silhouette.text);
    else
        g_string_append_printf(reason,
                               " (silhouette %s), and it scores best of the k for which they do",
                               silhouette.text);
}

static void explain_none(GString *reason, const SweepEntry *highest, size_t rows, bool undecided)
{
    if (!highest) {
        g_string_append(reason, "No k tried has a silhouette to judge it by");
        return;
    }
    g_string_append_printf(reason, "The silhouette is highest at k = %zu (%s), but ", highest->k,
                           text_fixed(highest->scores.silhouette, 2).text);
    if (highest->scores.silhouette < WEAK_SILHOUETTE)
        g_string_append(reason, "that is too low to show separate clusters");
    else if (undecided)
        g_string_append(reason, "that is the largest k tried");
    else if (rows < FEW_ROWS)
        g_string_append_printf(reason, "%zu rows are too few to rule out chance", rows);
    else
        g_string_append(reason, "the rows do not clearly thin out between all those clusters");
}

void sweep_suggest(Sweep *sweep, Matrix points, bool can_grow, Job *job)
{
    const SweepEntry *highest = highest_silhouette(sweep, 0);
    const SweepEntry *last = &sweep->entries[sweep->count - 1];
    bool cut_short = can_grow && highest == last && last->scores.silhouette >= WEAK_SILHOUETTE;
    // While the silhouette still rises, middling clusters may be groups of the true ones.
    bool undecided = cut_short && last->scores.silhouette < STRONG_SILHOUETTE;
    const SweepEntry *chosen = undecided ? NULL : choose(sweep, points, job);

    GString *reason = g_string_new(NULL);
    if (chosen)
        explain_choice(reason, chosen, highest);
    else
        explain_none(reason, highest, points.rows, undecided);
    g_string_append(reason, cut_short ? "; a larger k may do better." : ".");
    sweep->suggested_k = chosen ? chosen->k : 0;
    sweep->reason = g_string_free(reason, false);
}
