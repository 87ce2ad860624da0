#include "task/check/diagnosis.h"

#include "method/kmeans/nearest.h"
#include "method/kmeans/run.h"
#include "method/scores/scores.h"
#include "method/trial.h"
#include "task/check/search.h"

const char *const VERDICT_NAMES[] = {"same", "variant", "other-start", "wrong"};

static const double tie = 1e-9; // of a squared distance

static void find_strays(Diagnosis *diagnosis, Matrix points)
{
    const Clustering *given = diagnosis->given;
    for (size_t row = 0; row < points.rows; row++) {
        if (given->labels[row] == given->k)
            continue;
        const double *point = matrix_row(points, row);
        Stray stray = {.row = row, .nearer = nearest_centre(point, given->centres)};
        double own =
            squared_distance(point, matrix_row(given->centres, given->labels[row]), points.columns);
        if (squared_distance(point, matrix_row(given->centres, stray.nearer), points.columns) <
            own * (1 - tie))
            g_array_append_val(diagnosis->strays, stray);
    }
}

static void compare_clusters(Search *search)
{
    Diagnosis *diagnosis = search->diagnosis;
    size_t rows = search->space->points.rows;
    diagnosis->given =
        clustering_of_labels(space_observations(search->space), g_steal_pointer(&search->labels),
                             search->answer.k, NULL);
    const Clustering *expected = diagnosis->expected;
    diagnosis->counterparts =
        overlap_number(diagnosis->given, &expected, &(size_t *){NULL}, 1, rows);
    for (size_t row = 0; row < rows; row++)
        diagnosis->differing += diagnosis_row_differs(diagnosis, row);
}

// pandas loses a first row in reading, and writes a line more: the two cancel out.
static bool search_below_title(Search *search)
{
    search->answer.labels++;
    search->answer.rows--;
    return search_causes(search);
}

static bool has_slip(const Account *account)
{
    for (size_t i = 0; i < account->count; i++)
        if (account->causes[i]->decision != DECISION_RNG)
            return true;
    return false;
}

static bool has_settled(Search *search)
{
    Diagnosis *diagnosis = search->diagnosis;
    find_strays(diagnosis, search->space->points);
    bool settled = diagnosis->strays->len == 0 && diagnosis->given->noise == 0;
    g_array_set_size(diagnosis->strays, 0);
    return settled;
}

// Many starts end in the same few minima, so a slip can give a right program's result by chance.
static Verdict judge_account(Search *search)
{
    const Account *account = &g_array_index(search->diagnosis->accounts, Account, 0);
    search->diagnosis->may_be_right = has_slip(account) && start_is_random(search->options.start) &&
                                      has_settled(search) && search_random_starts(search);
    return account->count == 0 ? VERDICT_SAME : VERDICT_VARIANT;
}

static Verdict judge(Search *search)
{
    Diagnosis *diagnosis = search->diagnosis;
    const Answer *answer = &diagnosis->answer;
    bool right_k = answer->k == search->options.k;
    bool explained = right_k && search_causes(search);
    bool settled = !explained && !answer->labels && search_other_start(search);
    compare_clusters(search);
    if (explained)
        return judge_account(search);
    if (!settled)
        find_strays(diagnosis, search->space->points);
    settled |= answer->rows == search->space->points.rows && diagnosis->strays->len == 0;
    if (settled && right_k)
        return VERDICT_OTHER_START;
    if (!right_k || !answer->may_have_title || !search_below_title(search))
        return VERDICT_WRONG;
    g_array_set_size(diagnosis->strays, 0);
    return VERDICT_VARIANT;
}

// A row with no label is noise, as are all until centres are found to have a form.
static uint32_t *labels_of_answer(const Answer *answer, size_t rows)
{
    uint32_t *labels = labels_new(rows);
    size_t lacking = rows - answer->rows;
    for (size_t row = 0; row < rows; row++)
        labels[row] =
            !answer->labels || row < lacking ? (uint32_t)answer->k : answer->labels[row - lacking];
    return labels;
}

static bool run_usual(Diagnosis *diagnosis, Space *space, const Recipe *recipe, size_t k,
                      MethodOptions *resolved, Job *job, GError **error)
{
    Recipe usual = *recipe;
    usual.method = &kmeans_method;
    usual.options.k = k;
    trial_autoclear Fit fit = {.recipe = &usual, .space = space};
    if (!trial_run(&fit, job, error))
        return false;
    diagnosis->expected = clustering_ref(fit.result);
    *resolved = method_options_copy(run_options(fit.state));
    return true;
}

Diagnosis *diagnosis_new(Space *space, const Recipe *recipe, const char *answer_path, Job *job,
                         GError **error)
{
    const MethodOptions *options = &recipe->options;
    g_autoptr(Diagnosis) diagnosis = g_new0(Diagnosis, 1);
    diagnosis->accounts = g_array_new(FALSE, FALSE, sizeof(Account));
    diagnosis->strays = g_array_new(FALSE, FALSE, sizeof(Stray));
    Answer *answer = &diagnosis->answer;
    g_auto(MethodOptions) resolved = {0};
    if (!answer_read(answer, answer_path, space->dataset, options->k, job, error) ||
        !run_usual(diagnosis, space, recipe, options->k ? options->k : answer->k, &resolved, job,
                   error))
        return NULL;
    diagnosis->units = answer->labels ? UNITS_CLUSTERS : UNITS_FILE;
    Search search = {
        .diagnosis = diagnosis,
        .answer = *answer,
        .space = space,
        .usual = procedure_of_recipe(recipe),
        .options = resolved,
        .runs_to_the_end =
            isnan(options->tolerance) && options->max_iterations == USUAL_MAX_ITERATIONS,
        .labels = labels_of_answer(answer, space->points.rows),
        .job = job,
    };
    diagnosis->verdict = judge(&search);
    return job_continues(job, error) ? g_steal_pointer(&diagnosis) : NULL;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    answer_clear(&diagnosis->answer);
    g_array_unref(diagnosis->accounts);
    g_array_unref(diagnosis->strays);
    g_clear_pointer(&diagnosis->expected, clustering_unref);
    g_clear_pointer(&diagnosis->given, clustering_unref);
    g_free(diagnosis->counterparts);
    g_free(diagnosis);
}
