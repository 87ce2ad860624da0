#include "task/check/search.h"

#include "method/scores/scores.h"
#include "method/trial.h"
#include "util/memory.h"

const char *const VERDICT_NAMES[] = {"same", "variant", "other-start", "wrong"};

static const double tie = 1e-9; // of a squared distance

static void find_strays(Diagnosis *diagnosis, Matrix points)
{
    const Clustering *given = diagnosis->given;
    for (size_t row = 0; row < points.rows; row++) {
        if (given->labels[row] == given->k)
            continue;
        const double *point = matrix_row(points, row);
        uint32_t nearest = nearest_centre(point, given->centres);
        double own =
            squared_distance(point, matrix_row(given->centres, given->labels[row]), points.columns);
        if (squared_distance(point, matrix_row(given->centres, nearest), points.columns) <
            own * (1 - tie))
            g_array_append_val(diagnosis->strays, row);
    }
}

static void compare_clusters(CauseSearch *search)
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

bool account_has_slip(const Account *account)
{
    for (size_t i = 0; i < account->count; i++)
        if (account->causes[i]->decision != DECISION_RNG &&
            account->causes[i]->decision != DECISION_DDOF)
            return true;
    return false;
}

bool diagnosis_is_right(const Diagnosis *diagnosis)
{
    return diagnosis->verdict != VERDICT_VARIANT
               ? diagnosis->verdict != VERDICT_WRONG
               : diagnosis->may_be_right || !account_has_slip(diagnosis_account(diagnosis));
}

static bool run_usual(CauseSearch *search, const Recipe *recipe, GError **error)
{
    trial_autoclear Fit fit = {.recipe = recipe, .space = search->space};
    if (!trial_run(&fit, search->job, error))
        return false;
    g_clear_pointer(&search->diagnosis->expected, clustering_unref);
    search->diagnosis->expected = clustering_ref(fit.result);
    method_options_clear(&search->options);
    search->options = method_options_copy(&((const Run *)fit.state)->options);
    return true;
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

// `usual` borrows from the recipe.
static bool judge(CauseSearch *search, Recipe usual, GError **error)
{
    Diagnosis *diagnosis = search->diagnosis;
    const Answer *answer = &diagnosis->answer;
    Matrix points = search->space->points;
    usual.options.k = usual.options.k ? usual.options.k : MAX(answer->k, USUAL_K);
    if (!run_usual(search, &usual, error))
        return false;
    search->labels = labels_of_answer(answer, points.rows);
    bool right_k = answer->k == usual.options.k;
    bool settled = !answer->labels && search_other_start(search);
    bool explained = right_k && search_causes(search);
    const Account *account = diagnosis_account(diagnosis);
    // A generator comes last, and the answer is held against the run that it starts.
    if (account->count > 0 && account->causes[account->count - 1]->decision == DECISION_RNG) {
        usual.options.rng = (RngKind)account->causes[account->count - 1]->value;
        if (!run_usual(search, &usual, error))
            return false;
    }
    compare_clusters(search);
    if (!settled)
        find_strays(diagnosis, points);
    settled |= answer->rows == points.rows && diagnosis->strays->len == 0;
    // pandas loses a first row in reading, and writes a line more: the two cancel out.
    if (!explained && right_k && !settled && answer->may_have_title) {
        search->answer.labels++;
        search->answer.rows--;
        explained = search_causes(search);
    }
    if (!explained) {
        diagnosis->verdict = settled && right_k ? VERDICT_OTHER_START : VERDICT_WRONG;
        return true;
    }
    account = diagnosis_account(diagnosis);
    diagnosis->verdict = account->count == 0 ? VERDICT_SAME : VERDICT_VARIANT;
    // Many starts end in the same few minima, so a slip can give a right program's result.
    diagnosis->may_be_right =
        settled && account_has_slip(account) && start_is_random(search->options.start);
    g_array_set_size(diagnosis->strays, 0);
    return true;
}

Diagnosis *diagnosis_new(Space *space, const Recipe *recipe, const char *answer_path, Job *job,
                         GError **error)
{
    g_autoptr(Diagnosis) diagnosis = g_new0(Diagnosis, 1);
    diagnosis->accounts = g_array_new(TRUE, FALSE, sizeof(Account));
    diagnosis->strays = g_array_new(FALSE, FALSE, sizeof(size_t));
    if (!answer_read(&diagnosis->answer, answer_path, space->dataset, recipe->options.k, job,
                     error))
        return NULL;
    diagnosis->units = diagnosis->answer.labels ? UNITS_CLUSTERS : UNITS_FILE;
    const SpaceOptions *options = &space->options;
    CauseSearch search = {
        .diagnosis = diagnosis,
        .answer = diagnosis->answer,
        .space = space,
        .usual.decisions =
            {
                [DECISION_DDOF] = options->ddof,
                [DECISION_DIVISOR] = options->scale == SCALE_Z ? DIVISOR_DEVIATION : DIVISOR_NONE,
                [DECISION_COMPONENTS] =
                    options->kind == SPACE_PCA ? COMPONENTS_LARGEST : COMPONENTS_NONE,
                [DECISION_RNG] = (int)recipe->options.rng,
            },
        .job = job,
    };
    bool judged = diagnosis->answer.checkpoint.values
                      ? checkpoint_judge(diagnosis, space, job, error)
                      : judge(&search, *recipe, error);
    method_options_clear(&search.options);
    memory_free(search.labels);
    return judged && job_continues(job, error) ? g_steal_pointer(&diagnosis) : NULL;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    answer_clear(&diagnosis->answer);
    g_array_unref(diagnosis->accounts);
    g_array_unref(diagnosis->strays);
    g_clear_pointer(&diagnosis->expected, clustering_unref);
    g_clear_pointer(&diagnosis->given, clustering_unref);
    g_free(diagnosis->counterparts);
    g_free(diagnosis->difference);
    g_free(diagnosis);
}
