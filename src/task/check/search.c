// Every set of causes is tried by doing the assignment with them, so none is named on a guess.
#include "task/check/search.h"

enum { ROUNDINGS_TRIED = 40 };

static size_t fewest_causes(const CauseSearch *search)
{
    const Diagnosis *diagnosis = search->diagnosis;
    return diagnosis->accounts->len > 0 ? diagnosis_account(diagnosis)->count : MOST_CAUSES;
}

// False if its decision is made so already, or made by another, or if fewer causes give the answer.
static bool add_cause(const CauseSearch *search, const Cause *cause, Account *account)
{
    int usual = search->usual.decisions[cause->decision];
    if (cause->value == usual || account->decisions[cause->decision] != usual)
        return false;
    account->decisions[cause->decision] = cause->value;
    account->causes[account->count++] = cause;
    return account->count <= fewest_causes(search);
}

static void take_clusters(CauseSearch *search, const Variant *variant, Matrix centres,
                          bool manhattan)
{
    if (search->answer.labels)
        return;
    search->labels[0] = (uint32_t)search->answer.k;
    size_t lost = search->space->points.rows - variant->points.rows;
    path_assign(variant->points, centres, manhattan, search->labels + lost);
}

// The form in which the answer is an end of the path or, if it is `early`, a state before; or NULL.
static const Form *find_on_path(const Variant *variant, const Path *path, bool early, size_t *state)
{
    const Form *form = NULL;
    size_t end = early ? path->first_end : run_length(path->run) + 1;
    for (size_t i = early ? 0 : path->first_end; i < end && !form && !job_cancelled(path->job); i++)
        form = forms_match(variant, path, *state = i);
    return form;
}

// A cause that can go either way has two rows, and both may give the answer.
static bool is_listed(const GArray *accounts, const Account *account)
{
    g_autofree char *names = account_names(account);
    for (guint i = 0; i < accounts->len; i++) {
        g_autofree char *listed = account_names(&g_array_index(accounts, Account, i));
        if (g_str_equal(listed, names))
            return true;
    }
    return false;
}

// A run that cannot be made, for want of distinct rows for example, gave nobody an answer.
static void try_run(CauseSearch *search, const Variant *variant, Account account)
{
    Diagnosis *diagnosis = search->diagnosis;
    bool early = account.decisions[DECISION_STOPS_EARLY];
    g_auto(Path) path = {0};
    size_t state = 0;
    if (is_listed(diagnosis->accounts, &account) ||
        !path_follow(&path, variant->points, account.decisions, &search->options, search->job))
        return;
    const Form *form = find_on_path(variant, &path, early, &state);
    if (!form)
        return;
    account.stopped_at = early ? state + (form->units == UNITS_CLUSTERS) : 0;
    account.iterations = run_length(path.run);
    if (account.count < fewest_causes(search))
        g_array_set_size(diagnosis->accounts, 0);
    if (g_array_append_val(diagnosis->accounts, account)->len > 1)
        return;
    diagnosis->units = form->units;
    take_clusters(search, variant, path_centres(&path, state), path.manhattan);
}

// With the usual generator, and then with each other.
static void try_generators(CauseSearch *search, Account slips)
{
    g_auto(Variant) variant = {0};
    if (!variant_prepare(&variant, slips.decisions, search))
        return;
    try_run(search, &variant, slips);
    for (const Cause *cause = cause_table; cause->name; cause++) {
        Account seeded = slips;
        if (cause->decision == DECISION_RNG && search->options.start.kind == START_RANDOM &&
            add_cause(search, cause, &seeded))
            try_run(search, &variant, seeded);
    }
}

// Brings the account to `count` slips in every way, with those from `cause` on.
static void try_slips(CauseSearch *search, Account account, const Cause *cause, size_t count)
{
    if (account.count == count)
        try_generators(search, account);
    for (; account.count < count && cause->name && !job_cancelled(search->job); cause++) {
        Account longer = account;
        if (cause->decision != DECISION_RNG && add_cause(search, cause, &longer))
            try_slips(search, longer, cause + 1, count);
    }
}

bool search_causes(CauseSearch *search)
{
    for (size_t count = 0; count < MOST_CAUSES; count++)
        try_slips(search, search->usual, cause_table, count);
    return search->diagnosis->accounts->len > 0;
}

// Of the forms, the one in which the centres lie closest to the rows; NULL if all are too far.
static const Form *likeliest_form(const Variant *variant)
{
    Matrix points = variant->points, written = variant->answer->centres;
    g_auto(Matrix) centres = matrix_new(written.rows, points.columns);
    const Form *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < variant->form_count; i++) {
        form_read(variant->forms[i], variant, written, centres);
        double sse = 0;
        for (size_t row = 0; row < points.rows && sse < least; row++) {
            const double *point = matrix_row(points, row);
            sse += squared_distance(point, matrix_row(centres, nearest_centre(point, centres)),
                                    points.columns);
        }
        best = sse < least ? &variant->forms[i] : best;
        least = MIN(sse, least);
    }
    return best;
}

// Centres that round to the answer's, as a start. With no `random`, they are the very same.
static Start start_from_answer(Form form, const Variant *variant, GRand *random)
{
    const Answer *answer = variant->answer;
    g_auto(Matrix) written = matrix_new(answer->k, answer->centres.columns);
    for (size_t i = 0; i < matrix_size(written); i++)
        written.values[i] =
            answer->centres.values[i] +
            (random ? g_rand_double_range(random, -1, 1) : 0) * answer->slack.values[i];
    GArray *values = g_array_new(FALSE, TRUE, sizeof(double));
    g_array_set_size(values, (guint)(answer->k * variant->points.columns));
    form_read(form, variant, written,
              (Matrix){&g_array_index(values, double, 0), answer->k, variant->points.columns});
    return (Start){.kind = START_CENTRES, .values = values};
}

// Whether k-means stays at the answer's centres. Rounding may have tipped a row over a border, from
// where it leaves for another minimum close by, so several starts within the rounding are tried.
static bool centres_are_settled(CauseSearch *search, const int *decisions)
{
    g_auto(Variant) variant = {0};
    if (!variant_prepare(&variant, decisions, search))
        return false;
    const Form *form = likeliest_form(&variant);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    g_auto(MethodOptions) options = method_options_copy(&search->options);
    options.k = search->answer.k;
    for (int tried = 0; form && tried < ROUNDINGS_TRIED; tried++) {
        method_options_set_start(&options,
                                 start_from_answer(*form, &variant, tried ? random : NULL));
        g_auto(Path) path = {0};
        size_t state = 0;
        if (!path_follow(&path, variant.points, decisions, &options, search->job))
            return false;
        const Form *settled = find_on_path(&variant, &path, false, &state);
        search->diagnosis->units = (settled ? settled : form)->units;
        if (settled || tried == 0)
            take_clusters(search, &variant, path_centres(&path, settled ? state : 0), false);
        if (settled)
            return true;
    }
    return false;
}

// Either deviation gives the same clusters. The usual one is last, so that its clusters are kept.
bool search_other_start(CauseSearch *search)
{
    Account other = search->usual;
    other.decisions[DECISION_DDOF] = !other.decisions[DECISION_DDOF];
    return centres_are_settled(search, other.decisions) ||
           centres_are_settled(search, search->usual.decisions);
}
