// Each method is tried on a sample of the rows, and keeps its best supported k.
#include "method/dbscan/dbscan.h"
#include "method/trial.h"
#include "task/choose/stages.h"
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

// One method's trials.
typedef struct {
    Candidate best;
    const TrialRows *rows;
    const Judge *judge;
    bool by_criterion; // the method's own figure chooses k, and not the evidence
    double lowest;     // criterion so far
    size_t promising;  // the last k that was
    Fit every_k;       // once it is made, for a method that HAS_EVERY_K

    size_t ks[AT_ONCE];
    Candidate tried[AT_ONCE];
    double criteria[AT_ONCE];
} Trials;

static void candidate_clear(void *candidate)
{
    g_clear_pointer(&((Candidate *)candidate)->clustering, clustering_unref);
}

GArray *candidates_new(void)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_array_set_clear_func(candidates, candidate_clear);
    return candidates;
}

static bool try_one(void *context, size_t index, Job *job, GError **error)
{
    Trials *trials = context;
    Candidate *candidate = &trials->tried[index];
    *candidate = (Candidate){.recipe = trials->best.recipe};
    candidate->recipe.options.k = trials->ks[index];
    candidate->recipe.options.brief = !candidate->recipe.method->criterion;
    trial_autoclear Fit fit = {.recipe = &candidate->recipe, .space = trials->rows->space};
    if (!trials->every_k.state && !trial_run(&fit, job, error))
        return false;
    candidate->clustering =
        fit.result ? clustering_ref(fit.result) : fit_cut(&trials->every_k, trials->ks[index]);
    candidate->evidence = judge_clusters(trials->judge, candidate->recipe.method,
                                         candidate->clustering->labels, candidate->clustering->k);
    // Setting a row or two apart is the easiest way to one more cluster, and tells nothing.
    for (size_t cluster = 0; cluster < candidate->clustering->k; cluster++)
        candidate->evidence.support -=
            candidate->clustering->sizes[cluster] < FEWEST_ROWS_PER_CLUSTER;
    if (candidate->recipe.space.kind == SPACE_MAP && candidate->evidence.support > 0)
        candidate->evidence.support *= MAP_DISCOUNT;
    trials->criteria[index] = fit.criterion;
    return true;
}

// A method that has a criterion offers only the fits that lower it. Any other shows promise while
// most of its borders are valleys, since its clusters may each still hold several.
static void consider(Trials *trials, Candidate *tried, double criterion)
{
    Candidate *best = &trials->best;
    size_t k = tried->recipe.options.k;
    Evidence evidence = tried->evidence;
    bool has_criterion = best->recipe.method->criterion;
    bool lowers = has_criterion && criterion < trials->lowest;
    bool better = trials->by_criterion ? lowers
                                       : evidence.support > best->evidence.support &&
                                             (lowers || !has_criterion || k > MOST_BELLS_TRIED);
    trials->lowest = lowers ? criterion : trials->lowest;
    if (better || lowers || (!has_criterion && 4 * evidence.valleys >= 3 * (k - 1)))
        trials->promising = MAX(trials->promising, k);
    best->last_k = MAX(best->last_k, k);
    if (better || !best->clustering) {
        candidate_clear(best);
        best->clustering = g_steal_pointer(&tried->clustering);
        best->recipe.options.k = k;
        best->evidence = evidence;
    }
}

// Tries rising `ks`, to their end or, if `while_promising`, until more are unlikely to help.
static bool try_each(Trials *trials, const size_t *ks, size_t count, bool while_promising, Job *job,
                     GError **error)
{
    bool done = true;
    for (size_t first = 0; done && first < count; first += AT_ONCE) {
        size_t last =
            while_promising ? trials->promising + PATIENCE + trials->promising / 10 : SIZE_MAX;
        if (ks[first] > last)
            break;
        double share = (double)ks[first] / (double)MAX(MIN(last, ks[count - 1]), 1);
        size_t now = MIN(AT_ONCE, count - first);
        memcpy(trials->ks, ks + first, now * sizeof *ks);
        done = trial_each(try_one, trials, now, trials->rows->space->points,
                          job_part(job, share, share), error);
        for (size_t i = 0; i < now; i++) {
            if (done)
                consider(trials, &trials->tried[i], trials->criteria[i]);
            candidate_clear(&trials->tried[i]);
        }
    }
    return done;
}

// What all the methods' trials in one space share.
typedef struct {
    GArray *candidates;
    Analysis *analysis;
    TrialRows rows;
    Judge judge;
    GArray *ks;    // of size_t, rising: all that may be tried
    bool ks_given; // so that every one is
} Contest;

static void contest_clear(Contest *contest)
{
    trial_rows_clear(&contest->rows);
    judge_clear(&contest->judge);
    g_clear_pointer(&contest->ks, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contest, contest_clear)

static size_t peak_count(const Contest *contest)
{
    return contest->judge.peaks.evidence.borders + 1;
}

// Adds the recipe's best among `ks`, which are some of the contest's.
static bool enter(Contest *contest, const Recipe *recipe, size_t preference, const GArray *ks,
                  bool by_criterion, Job *job, GError **error)
{
    if (ks->len == 0)
        return true;
    Trials trials = {
        .best = {contest->analysis, trial_recipe(recipe, g_array_index(ks, size_t, ks->len - 1)),
                 .preference = preference},
        .rows = &contest->rows,
        .judge = &contest->judge,
        .by_criterion = by_criterion,
        .lowest = INFINITY,
        .promising = MAX(PROMISING_AT_FIRST, peak_count(contest) * 3 / 2),
    };
    trials.best.recipe.options.best = recipe->method->uses & USES_SEARCH;
    trials.every_k = (Fit){.recipe = &trials.best.recipe, .space = contest->rows.space};
    bool done = (!(recipe->method->has & HAS_EVERY_K) || trial_run(&trials.every_k, job, error)) &&
                try_each(&trials, (const size_t *)ks->data, ks->len,
                         ks == contest->ks && !contest->ks_given, job, error);
    trial_clear(&trials.every_k);
    if (trials.best.clustering)
        g_array_append_val(contest->candidates, trials.best);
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
static bool enter_dbscan(Contest *contest, size_t preference, Job *job, GError **error)
{
    if (contest->ks_given || contest->rows.space != contest->analysis->fit.space)
        return true;
    const Peaks *peaks = &contest->judge.peaks;
    Recipe recipe = contest->analysis->recipe;
    recipe.method = &dbscan_method;
    recipe.options.eps = dbscan_round_eps(JUST_SHORT * peaks->eps);
    recipe.options.min_rows = 1 + (size_t)(peaks->min_share * (double)contest->judge.points.rows);
    g_autoptr(GArray) no_k = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(size_t)), 1);
    return enter(contest, &recipe, preference, no_k, false, job, error);
}

// In order of preference. k-means tries every k, and the others those that look right.
static bool enter_all(Contest *contest, Job *job, GError **error)
{
    static const Linkage linkages[] = {LINKAGE_GENIE, LINKAGE_SINGLE};
    size_t preference = 0;
    Recipe recipe = contest->analysis->recipe;
    recipe.method = &kmeans_method;
    if (!enter(contest, &recipe, preference++, contest->ks, false, job_part(job, 0, 0.5), error))
        return false;

    size_t found =
        g_array_index(contest->candidates, Candidate, contest->candidates->len - 1).clustering->k;
    g_autoptr(GArray) bells = some_ks(contest, MOST_BELLS_TRIED, found, peak_count(contest));
    recipe.method = &gmm_method;
    if (contest->judge.points.columns <= MOST_MIXTURE_DIMENSIONS &&
        !enter(contest, &recipe, preference, bells, false, job_part(job, 0.5, 0.9), error))
        return false;
    if (peak_count(contest) == 1)
        return true;
    job = job_part(job, 0.9, 0.9);

    g_autoptr(GArray) cuts = some_ks(contest, 0, peak_count(contest), 0);
    recipe.method = &tree_method;
    for (size_t i = 0; i < G_N_ELEMENTS(linkages); i++) {
        recipe.options.linkage = linkages[i];
        if (!enter(contest, &recipe, ++preference, cuts, false, job, error))
            return false;
    }
    return enter_dbscan(contest, ++preference, job, error);
}

// A method that needs no k is run on all the rows, since its settings may count on them.
static bool enter_as_it_is(Contest *contest, Job *job, GError **error)
{
    Analysis *analysis = contest->analysis;
    if (!analysis_advance(analysis, STAGE_DONE, job, error))
        return false;
    Matrix points = contest->judge.points;
    uint32_t *labels = labels_new(points.rows);
    for (size_t i = 0; i < points.rows; i++)
        labels[i] = analysis->result->labels[contest->rows.rows[i]];
    size_t k = analysis->result->k;
    Candidate candidate = {
        .analysis = analysis,
        .recipe = analysis->recipe,
        .clustering = clustering_of_labels((Observations){.points = points}, labels, k, NULL),
        .evidence = judge_clusters(&contest->judge, analysis->recipe.method, labels, k),
        .last_k = k,
    };
    g_array_append_val(contest->candidates, candidate);
    return true;
}

// One cluster is no answer, unless nothing else is possible. The first k stays in any case, so
// that its method can say what is wrong with it.
static GArray *ks_to_try(Matrix points, size_t k, const GArray *given, const Job *job)
{
    size_t last = given ? g_array_index(given, size_t, given->len - 1)
                        : CLAMP(points.rows / FEWEST_ROWS_PER_CLUSTER, 2, MOST_K);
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
    const GArray *ks = options->ks;
    g_auto(Contest) contest = {candidates, analysis, .ks_given = k > 0 || ks};
    size_t largest = ks ? g_array_index(ks, size_t, ks->len - 1) : k;
    if (!trial_rows_choose(&contest.rows, analysis->fit.space, SAMPLE_ROWS, largest,
                           job_part(job, 0, 0), error))
        return false;
    Matrix points = contest.rows.space->points;
    // A picture is to be repainted in its clusters' means, which is what k-means does best.
    bool kept = options->kept & KEEP_METHOD || space_is_picture(analysis->fit.space);
    // A map draws each cluster together, and its chance lumps would pass for peaks.
    bool any_shape = (points.columns <= MOST_PEAK_DIMENSIONS && recipe->space.kind != SPACE_MAP) ||
                     (kept && !(method->has & HAS_CENTRES));
    if (!judge_init(&contest.judge, points, any_shape, k, job_part(job, 0, 0), error))
        return false;
    if (!recipe_takes_k(recipe))
        return enter_as_it_is(&contest, job, error);
    contest.ks = ks_to_try(points, k, ks, job);
    return kept ? enter(&contest, recipe, 0, contest.ks, method->criterion, job, error)
                : enter_all(&contest, job, error);
}
