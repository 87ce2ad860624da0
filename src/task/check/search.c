// Every set of causes is tried by doing the assignment with them, so none is named on a guess.
#include "task/check/search.h"

#include "method/kmeans/kmeans.h"

enum { ROUNDINGS_TRIED = 40 };

static size_t fewest_causes(const Search *search)
{
    const Diagnosis *diagnosis = search->diagnosis;
    return diagnosis->accounts->len > 0 ? diagnosis_account(diagnosis)->count : MOST_CAUSES;
}

// A cause of NULL changes nothing. False if its decision is made so already, or made by another.
static bool add_cause(const Search *search, const Cause *cause, Account *account,
                      Procedure *procedure)
{
    if (!cause)
        return true;
    int usual = search->usual.decisions[cause->decision];
    if (cause->value == usual || procedure->decisions[cause->decision] != usual)
        return false;
    procedure->decisions[cause->decision] = cause->value;
    account->causes[account->count++] = cause;
    return account->count <= fewest_causes(search);
}

static void take_clusters(Search *search, const Variant *variant, Matrix centres, bool manhattan)
{
    if (search->answer.labels)
        return;
    search->labels[0] = (uint32_t)search->answer.k;
    path_assign(variant->points, centres, manhattan, search->labels + variant->lost_rows);
}

// The form in which the answer is an end of the path or, if it is `early`, a state before; or NULL.
static const Form *find_on_path(const Search *search, const GArray *forms, const Variant *variant,
                                const Path *path, bool early, size_t *state)
{
    const Form *form = NULL;
    size_t end = early ? path->first_end : path->states;
    for (size_t i = early ? 0 : path->first_end; i < end && !form && !job_cancelled(search->job);
         i++)
        form = forms_match(forms, &search->answer, variant, path, *state = i);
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
static void try_procedure(Search *search, const GArray *forms, const Variant *variant,
                          const Procedure *procedure, Account account)
{
    Diagnosis *diagnosis = search->diagnosis;
    bool early = procedure->decisions[DECISION_STOPS_EARLY];
    g_auto(Path) path = {0};
    size_t state = 0;
    if (is_listed(diagnosis->accounts, &account) ||
        !path_follow(&path, variant, procedure, &search->options, search->job))
        return;
    const Form *form = find_on_path(search, forms, variant, &path, early, &state);
    if (!form)
        return;
    account.stopped_at = early ? state + (form->units == UNITS_CLUSTERS) : 0;
    account.iterations = path.states - 1;
    if (account.count < fewest_causes(search))
        g_array_set_size(diagnosis->accounts, 0);
    if (g_array_append_val(diagnosis->accounts, account)->len > 1)
        return;
    diagnosis->units = form->units;
    take_clusters(search, variant, path_centres(&path, state), path.manhattan);
}

// With the usual generator, and then with each other. Either slip may be NULL.
static void try_slips(Search *search, const Cause *first, const Cause *second)
{
    Account slips = {0};
    Procedure procedure = search->usual;
    g_auto(Variant) variant = {0};
    if (!add_cause(search, first, &slips, &procedure) ||
        !add_cause(search, second, &slips, &procedure) || job_cancelled(search->job))
        return;
    size_t rows = search->space->points.rows - (size_t)procedure.decisions[DECISION_LOST_ROWS];
    if ((search->answer.labels && search->answer.rows != rows) ||
        !variant_prepare(&variant, &procedure, search))
        return;
    g_autoptr(GArray) forms = forms_possible(&search->answer, &variant);
    if (forms->len == 0)
        return;
    try_procedure(search, forms, &variant, &procedure, slips);
    for (const Cause *cause = cause_table; cause->name; cause++) {
        Account account = slips;
        Procedure seeded = procedure;
        if (cause->decision == DECISION_RNG && search->options.start.kind == START_RANDOM &&
            add_cause(search, cause, &account, &seeded))
            try_procedure(search, forms, &variant, &seeded, account);
    }
}

bool search_causes(Search *search)
{
    try_slips(search, NULL, NULL);
    for (const Cause *cause = cause_table; cause->name; cause++)
        if (cause->decision != DECISION_RNG)
            try_slips(search, cause, NULL);
    for (const Cause *first = cause_table; first->name; first++)
        for (const Cause *second = first + 1; second->name; second++)
            if (first->decision != DECISION_RNG && second->decision != DECISION_RNG)
                try_slips(search, first, second);
    return search->diagnosis->accounts->len > 0;
}

// Of the forms, the one in which the centres lie closest to the rows; NULL if there is none.
static const Form *likeliest_form(const GArray *forms, const Variant *variant, Matrix written)
{
    Matrix points = variant->points;
    g_auto(Matrix) centres = matrix_new(written.rows, points.columns);
    const Form *best = NULL;
    double least = INFINITY;
    for (guint i = 0; i < forms->len; i++) {
        form_read(g_array_index(forms, Form, i), variant, written, centres);
        double sse = 0;
        for (size_t row = 0; row < points.rows && sse < least; row++) {
            const double *point = matrix_row(points, row);
            sse += squared_distance(point, matrix_row(centres, nearest_centre(point, centres)),
                                    points.columns);
        }
        best = sse < least ? &g_array_index(forms, Form, i) : best;
        least = MIN(sse, least);
    }
    return best;
}

// Centres that round to the answer's, as a start. With no `random`, they are the very same.
static Start start_from_answer(const Answer *answer, Form form, const Variant *variant,
                               GRand *random)
{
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
static bool centres_are_settled(Search *search, const Procedure *procedure)
{
    const Answer *answer = &search->answer;
    g_auto(Variant) variant = {0};
    if (!variant_prepare(&variant, procedure, search))
        return false;
    g_autoptr(GArray) forms = forms_possible(answer, &variant);
    const Form *form = likeliest_form(forms, &variant, answer->centres);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    g_auto(MethodOptions) options = method_options_copy(&search->options);
    options.k = answer->k;
    for (int tried = 0; form && tried < ROUNDINGS_TRIED; tried++) {
        method_options_set_start(&options,
                                 start_from_answer(answer, *form, &variant, tried ? random : NULL));
        g_auto(Path) path = {0};
        size_t state = 0;
        if (!path_follow(&path, &variant, procedure, &options, search->job))
            return false;
        const Form *settled = find_on_path(search, forms, &variant, &path, false, &state);
        search->diagnosis->units = (settled ? settled : form)->units;
        if (settled || tried == 0)
            take_clusters(search, &variant, path_centres(&path, settled ? state : 0), false);
        if (settled)
            return true;
    }
    return false;
}

// Either deviation gives the same clusters. The usual one is last, so that its clusters are kept.
bool search_other_start(Search *search)
{
    Procedure other = search->usual;
    other.decisions[DECISION_DDOF] = !other.decisions[DECISION_DDOF];
    return centres_are_settled(search, &other) || centres_are_settled(search, &search->usual);
}
