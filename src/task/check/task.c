// The check of an answer as a task, and its reports.
#include "method/summary.h"
#include "report/console.h"
#include "task/check/diagnosis.h"

enum { MOST_STRAYS_SHOWN = 20, MOST_VALUES_SHOWN = 10, DECIMALS = 4 };

static void *perform(const Study *study, Job *job, GError **error)
{
    const Analysis *analysis = study->analysis;
    g_autoptr(Diagnosis) diagnosis =
        diagnosis_new(analysis->fit.space, &analysis->recipe, study->options.answer, job, error);
    bool drawable =
        !diagnosis || diagnosis->given || !analysis->with_view ||
        fail_as(error, ERROR_USAGE, "a checkpoint has no clusters to draw; leave out -o");
    return drawable ? g_steal_pointer(&diagnosis) : NULL;
}

static void print_answer(const Diagnosis *diagnosis)
{
    static const char *const units[] = {[UNITS_FILE] = "in the file's units",
                                        [UNITS_STANDARD] = "standardised",
                                        [UNITS_COMPONENTS] = "principal components"};
    const Answer *answer = &diagnosis->answer;
    if (answer->labels)
        console_print("%s: %s in %zu cluster%s%s%s", answer->title,
                      text_counted(answer->rows, "row").text, answer->k, text_plural(answer->k),
                      answer->column ? ", from " : "", answer->column ? answer->column : "");
    else
        console_print("%s: %s, taken to be %s", answer->title,
                      answer->checkpoint.values ? "a line for each row" : "centres",
                      units[diagnosis->units]);
}

static void print_accounts(const Diagnosis *diagnosis)
{
    const GArray *accounts = diagnosis->accounts;
    const Account *account = diagnosis_account(diagnosis);
    console_print("Done like this, k-means %sgives exactly your result.",
                  diagnosis->may_be_right ? "also " : "");
    for (size_t i = 0; i < account->count; i++) {
        const Cause *cause = account->causes[i];
        putchar('\n');
        console_heading("%s", cause->name);
        console_wrap("  ", cause->slip);
        if (cause->decision == DECISION_STOPS_EARLY)
            console_print("  Your result is that of iteration %zu, of %zu.", account->stopped_at,
                          account->iterations);
        console_wrap("  ", cause->remedy);
    }
    for (guint i = 1; i < accounts->len; i++) {
        g_autofree char *names = account_names(&g_array_index(accounts, Account, i));
        if (i == 1)
            puts("\nThe same result also comes of:");
        console_wrap("  ", names);
    }
}

static void print_strays(const GArray *strays, const Dataset *dataset)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (guint i = 0; i < strays->len; i++)
        g_string_append_printf(rows, "%s%zu", i > 0 ? ", " : "",
                               dataset_table_row(dataset, g_array_index(strays, size_t, i)) + 1);
    puts("\nIf those agree, these rows, counted from 1, lie nearer to another mean:");
    console_wrap("  ", rows->str);
}

static void print_values(const char *name, const double *values, size_t count)
{
    printf("  %s:", name);
    for (size_t i = 0; i < MIN(count, MOST_VALUES_SHOWN); i++)
        printf(" %s", text_fixed(values[i], DECIMALS).text);
    puts(count > MOST_VALUES_SHOWN ? " ..." : "");
}

// Figures from the stages before k-means.
static void print_landmarks(const Space *space)
{
    Matrix points = space->points;
    size_t features = space->transformed.columns;
    g_autofree double *buffer = g_new(double, features);
    puts("\nCompare these with your program's:");
    print_values("First row, standardised", space_full_point(space, 0, buffer), features);
    if (!space->reduced)
        return;
    double variances[VIEW_AXES] = {0};
    for (size_t i = 0; i < matrix_size(points); i++)
        variances[i % VIEW_AXES] += pow(points.values[i], 2) / ((double)points.rows - 1);
    print_values("Largest eigenvalues", variances, VIEW_AXES);
    print_values("First row, projected, with either sign", points.values, VIEW_AXES);
}

static void print(const Study *study)
{
    const Diagnosis *diagnosis = study->findings;
    const Space *space = study->analysis->fit.space;
    summary_print_input(space);
    print_answer(diagnosis);
    g_autofree char *headline = diagnosis_headline(diagnosis);
    g_autofree char *description = diagnosis_describe(diagnosis);
    putchar('\n');
    console_heading("%s", headline);
    if (diagnosis->verdict != VERDICT_VARIANT || diagnosis->may_be_right)
        console_wrap("", description);
    if (diagnosis->verdict == VERDICT_OTHER_START || diagnosis->may_be_right)
        puts("To check the whole run, give your starting rows with --init-rows.");
    if (diagnosis->verdict == VERDICT_VARIANT)
        print_accounts(diagnosis);
    if (diagnosis->verdict == VERDICT_WRONG)
        print_landmarks(space);
    // More are as likely to come of other points as of a wrong k-means.
    if (diagnosis->strays->len > 0 && diagnosis->strays->len <= MOST_STRAYS_SHOWN)
        print_strays(diagnosis->strays, space->dataset);
    if (diagnosis->differing > 0)
        printf("\n%s row%s in another cluster than with kreel run.\n",
               text_count(diagnosis->differing).text, diagnosis->differing == 1 ? " is" : "s are");
}

static json_t *json_of_causes(const Account *account)
{
    json_t *names = json_array();
    for (size_t i = 0; i < account->count; i++)
        json_array_append_new(names, json_string(account->causes[i]->name));
    return names;
}

static json_t *stray_row(const void *subject, size_t index)
{
    const Study *study = subject;
    size_t row = g_array_index(((const Diagnosis *)study->findings)->strays, size_t, index);
    return json_of_count(dataset_table_row(study->analysis->dataset, row) + 1);
}

static void print_json(const Study *study)
{
    const Diagnosis *diagnosis = study->findings;
    const GArray *accounts = diagnosis->accounts;
    json_t *others = json_array();
    for (guint i = 1; i < accounts->len; i++)
        json_array_append_new(others, json_of_causes(&g_array_index(accounts, Account, i)));
    size_t stopped_at = diagnosis_account(diagnosis)->stopped_at;
    const Clustering *expected = diagnosis->expected;
    const char *stage = expected                             ? "kmeans"
                        : diagnosis->units == UNITS_STANDARD ? "scaling"
                                                             : "pca";
    json_report_member("k", expected ? json_of_count(expected->k) : json_null());
    json_report_member("stage", json_string(stage));
    json_report_member("form", json_string(UNITS_NAMES[diagnosis->units]));
    json_report_member("verdict", json_string(VERDICT_NAMES[diagnosis->verdict]));
    json_report_member("right", json_boolean(diagnosis_is_right(diagnosis)));
    json_report_member("causes", json_of_causes(diagnosis_account(diagnosis)));
    json_report_member("other_causes", others);
    json_report_member("may_be_right", json_boolean(diagnosis->may_be_right));
    json_report_member("stopped_at", stopped_at > 0 ? json_of_count(stopped_at) : json_null());
    json_report_member("differing_rows", json_of_count(diagnosis->differing));
    json_report_list("stray_rows", diagnosis->strays->len, stray_row, study);
}

const Task check_task = {
    .name = "check",
    .activity = "Trying each slip",
    .perform = perform,
    .free_findings = (GDestroyNotify)diagnosis_free,
    .print = print,
    .print_json = print_json,
};
