// Each method is tried on a sample of the rows, and keeps its best supported k.
#include "method/dbscan/dbscan.h"
#include "task/choose/choice.h"
#include "task/sweep/sweep.h"
#include "util/equal_rows.h"

enum { SAMPLE_ROWS = 10000, MOST_K = 100, FEWEST_ROWS_PER_CLUSTER = 3 };

// k rises until so many, and a tenth more, have shown no promise. They are tried in pairs.
enum { PATIENCE = 3, PROMISING_AT_FIRST = 5, AT_ONCE = 2 };

// In more dimensions, neighbours tell too little of density, and bells need too many rows.
enum { MOST_PEAK_DIMENSIONS = 10, MOST_MIXTURE_DIMENSIONS = 20 };

// Beside other methods, a mixture tries so many bells, and then only the k that those have found.
enum { MOST_BELLS_TRIED = 6 };

// DBSCAN's radius is this much of the shortest way across a valley.
static const double JUST_SHORT = 0.99;

// A map deepens every valley, so it must show more of them than the features do.
static const double MAP_DISCOUNT = 0.75;

// What all the methods' trials in one space share.
typedef struct {
    GArray *candidates;
    Analysis *analysis;
    const TrialRows *rows;
    const Judge *judge;
    const GArray *ks;  // of size_t, rising: all that may be tried
    bool ks_given;     // so that every one is
    bool by_criterion; // the one method's own figure chooses k, and not the evidence
} Contest;

// How one method's trials stand.
typedef struct {
    Candidate *best;
    double lowest;    // criterion so far
    size_t promising; // the last k that was
} Standing;

static Candidate *last_candidate(const Contest *contest)
{
    return &g_array_index(contest->candidates, Candidate, contest->candidates->len - 1);
}

static Candidate *add_candidate(const Contest *contest, Recipe recipe, size_t preference)
{
    Candidate candidate = {analysis_ref(contest->analysis), recipe, .preference = preference};
    g_array_append_val(contest->candidates, candidate);
    return last_candidate(contest);
}

static size_t peak_count(const Contest *contest)
{
    return contest->judge->peaks.evidence.borders + 1;
}

// Setting a row or two apart is the easiest way to one more cluster, and tells nothing.
static Evidence discounted(const SweepEntry *tried, const Recipe *recipe)
{
    Evidence evidence = tried->evidence;
    for (size_t cluster = 0; cluster < tried->clustering->k; cluster++)
        evidence.support -= tried->clustering->sizes[cluster] < FEWEST_ROWS_PER_CLUSTER;
    if (recipe->space.kind == SPACE_MAP && evidence.support > 0)
        evidence.support *= MAP_DISCOUNT;
    return evidence;
}

// A method that has a criterion offers only the fits that lower it. Any other shows promise while
// most of its borders are valleys, since its clusters may each still hold several.
static void consider(Standing *standing, const SweepEntry *tried, bool by_criterion)
{
    Candidate *best = standing->best;
    size_t k = best->last_k = tried->k;
    Evidence evidence = discounted(tried, &best->recipe);
    bool has_criterion = best->recipe.method->criterion;
    bool lowers = tried->criterion < standing->lowest;
    bool better = by_criterion ? lowers
                               : evidence.support > best->evidence.support &&
                                     (lowers || !has_criterion || k > MOST_BELLS_TRIED);
    standing->lowest = lowers ? tried->criterion : standing->lowest;
    if (better || lowers || (!has_criterion && 4 * evidence.valleys >= 3 * (k - 1)))
        standing->promising = MAX(standing->promising, k);
    if (better || !best->clustering) {
        g_clear_pointer(&best->clustering, clustering_unref);
        best->clustering = clustering_ref(tried->clustering);
        best->recipe.options.k = k;
        best->evidence = evidence;
    }
}

// Adds the recipe's best among `ks`. If those are all of the contest's, and were not given, it
// stops once more are unlikely to help.
static bool enter(const Contest *contest, const Recipe *recipe, size_t preference, const GArray *ks,
                  Job *job, GError **error)
{
    if (ks->len == 0)
        return true;
    Recipe quick = trial_recipe(recipe, ks_last(ks));
    Standing standing = {add_candidate(contest, quick, preference), INFINITY,
                         MAX(PROMISING_AT_FIRST, peak_count(contest) * 3 / 2)};
    quick.options.brief = !recipe->method->criterion;
    trial_autoclear Fit fit = {.recipe = &quick, .space = contest->rows->space};
    bool done = true;
    for (size_t first = 0; done && first < ks->len; first += AT_ONCE) {
        size_t last = ks_last(ks), count = MIN(AT_ONCE, ks->len - first);
        if (ks == contest->ks && !contest->ks_given)
            last = MIN(last, standing.promising + PATIENCE + standing.promising / 10);
        SweepEntry tried[AT_ONCE] = {0};
        for (size_t i = 0; i < count; i++)
            tried[i].k = g_array_index(ks, size_t, first + i);
        if (tried[0].k > last)
            break;
        double share = (double)tried[0].k / (double)MAX(last, 1);
        done = sweep_try(tried, count, &fit, contest->judge, job_part(job, share, share), error);
        for (size_t i = 0; i < count; i++) {
            if (done)
                consider(&standing, &tried[i], contest->by_criterion);
            g_clear_pointer(&tried[i].clustering, clustering_unref);
        }
    }
    return done;
}

// Those of the contest's k that are at most `few`, or are one of the other two.
static GArray *some_ks(const Contest *contest, size_t few, size_t one, size_t other)
{
    GArray *ks = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (guint i = 0; i < contest->ks->len; i++) {
        size_t k = g_array_index(contest->ks, size_t, i);
        if (k <= few || k == one || k == other)
            g_array_append_val(ks, k);
    }
    return ks;
}

// A radius that just parts a sample's peaks may join them among all the rows.
static bool enter_dbscan(const Contest *contest, size_t preference, Job *job, GError **error)
{
    if (contest->ks_given || contest->rows->space != contest->analysis->fit.space)
        return true;
    const Peaks *peaks = &contest->judge->peaks;
    Recipe recipe = contest->analysis->recipe;
    recipe.method = &dbscan_method;
    recipe.options.eps = dbscan_round_eps(JUST_SHORT * peaks->eps);
    recipe.options.min_rows = 1 + (size_t)(peaks->min_share * (double)contest->judge->points.rows);
    g_autoptr(GArray) no_k = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(size_t)), 1);
    return enter(contest, &recipe, preference, no_k, job, error);
}

// In order of preference. k-means tries every k, and the others those that look right.
static bool enter_all(const Contest *contest, Job *job, GError **error)
{
    static const Linkage linkages[] = {LINKAGE_GENIE, LINKAGE_SINGLE};
    size_t preference = 0;
    Recipe recipe = contest->analysis->recipe;
    recipe.method = &kmeans_method;
    if (!enter(contest, &recipe, preference++, contest->ks, job_part(job, 0, 0.5), error))
        return false;

    size_t found = last_candidate(contest)->clustering->k;
    g_autoptr(GArray) bells = some_ks(contest, MOST_BELLS_TRIED, found, peak_count(contest));
    recipe.method = &gmm_method;
    if (contest->judge->points.columns <= MOST_MIXTURE_DIMENSIONS &&
        !enter(contest, &recipe, preference, bells, job_part(job, 0.5, 0.9), error))
        return false;
    if (peak_count(contest) == 1)
        return true;
    job = job_part(job, 0.9, 0.9);

    g_autoptr(GArray) cuts = some_ks(contest, 0, peak_count(contest), 0);
    recipe.method = &tree_method;
    for (size_t i = 0; i < G_N_ELEMENTS(linkages); i++) {
        recipe.options.linkage = linkages[i];
        if (!enter(contest, &recipe, ++preference, cuts, job, error))
            return false;
    }
    return enter_dbscan(contest, ++preference, job, error);
}

// A method that needs no k is run on all the rows, since its settings may count on them.
static bool enter_as_it_is(const Contest *contest, Job *job, GError **error)
{
    Analysis *analysis = contest->analysis;
    if (!analysis_advance(analysis, STAGE_DONE, job, error))
        return false;
    Candidate *candidate = add_candidate(contest, analysis->recipe, 0);
    candidate->last_k = analysis->result->k;
    candidate->clustering =
        clustering_of_sample(analysis->result, contest->rows->rows, contest->judge->points);
    candidate->evidence =
        judge_clusters(contest->judge, analysis->recipe.method, candidate->clustering);
    return true;
}

// One cluster is no answer, unless nothing else is possible. The first k stays in any case, so
// that its method can say what is wrong with it.
static GArray *ks_to_try(Matrix points, size_t k, const GArray *given, const Job *job)
{
    size_t last = given ? ks_last(given) : CLAMP(points.rows / FEWEST_ROWS_PER_CLUSTER, 2, MOST_K);
    last = distinct_rows(points, last, job);
    GArray *ks = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; k == 0 && i < (given ? given->len : last); i++) {
        size_t next = given ? g_array_index(given, size_t, i) : i + 1;
        if (next > 1 && next <= last)
            g_array_append_val(ks, next);
    }
    size_t only = k > 0 ? k : given ? g_array_index(given, size_t, 0) : 1;
    return ks->len > 0 ? ks : g_array_append_val(ks, only);
}

bool candidates_add(GArray *candidates, Analysis *analysis, const TaskOptions *options, Job *job,
                    GError **error)
{
    const Recipe *recipe = &analysis->recipe;
    const Method *method = recipe->method;
    size_t k = recipe->options.k;
    g_auto(TrialRows) rows = {0};
    if (!trial_rows_choose(&rows, analysis->fit.space, SAMPLE_ROWS,
                           options->ks ? ks_last(options->ks) : k, job_part(job, 0, 0), error))
        return false;
    Matrix points = rows.space->points;
    // A picture is to be repainted in its clusters' means, which is what k-means does best.
    bool kept = options->kept & KEEP_METHOD || space_is_picture(analysis->fit.space);
    // A map draws each cluster together, and its chance lumps would pass for peaks.
    bool any_shape = (points.columns <= MOST_PEAK_DIMENSIONS && recipe->space.kind != SPACE_MAP) ||
                     (kept && !(method->has & HAS_CENTRES));
    g_auto(Judge) judge = {0};
    if (!judge_init(&judge, points, any_shape, k, job_part(job, 0, 0), error))
        return false;
    g_autoptr(GArray) ks = ks_to_try(points, k, options->ks, job);
    Contest contest = {candidates,
                       analysis,
                       &rows,
                       &judge,
                       ks,
                       .ks_given = k > 0 || options->ks,
                       .by_criterion = kept && method->criterion};
    if (!recipe_takes_k(recipe))
        return enter_as_it_is(&contest, job, error);
    return kept ? enter(&contest, recipe, 0, ks, job, error) : enter_all(&contest, job, error);
}
