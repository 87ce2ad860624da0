// The check of an answer as a task, and its reports.
#include "method/summary.h"
#include "report/console.h"
#include "task/check/diagnosis.h"

enum { MOST_STRAYS_SHOWN = 20, DISTANCE_DIGITS = 4, INDENT = 2 };

static void *perform(const Study *study, Job *job, GError **error)
{
    const Analysis *analysis = study->analysis;
    return diagnosis_new(analysis->fit.space, &analysis->recipe, study->options.answer, job, error);
}

static void print_answer(const Diagnosis *diagnosis)
{
    static const char *const units[] = {
        [UNITS_CLUSTERS] = "",
        [UNITS_FILE] = ", taken to be in the file's units",
        [UNITS_STANDARD] = ", taken to be standardised",
        [UNITS_COMPONENTS] = ", taken to be principal components",
    };
    const Answer *answer = &diagnosis->answer;
    if (answer->labels)
        console_print("%s: %s row%s in %zu cluster%s%s%s", answer->title,
                      text_count(answer->rows).text, text_plural(answer->rows), answer->k,
                      text_plural(answer->k), answer->column ? ", from " : "",
                      answer->column ? answer->column : "");
    else
        console_print("%s: %zu centre%s%s", answer->title, answer->k, text_plural(answer->k),
                      units[diagnosis->units]);
}

static void print_indented(const char *text)
{
    printf("%*s", INDENT, "");
    console_wrap(text, INDENT, CONSOLE_WIDTH);
}

static void print_accounts(const Diagnosis *diagnosis)
{
    const GArray *accounts = diagnosis->accounts;
    const Account *account = &g_array_index(accounts, Account, 0);
    if (diagnosis->may_be_right)
        console_wrap("A right program ends here too, from some other starts. If you chose your own "
                     "start, there is nothing to mend; give it with --init-rows to be sure.",
                     0, CONSOLE_WIDTH);
    console_print("Done like this, k-means %sgives exactly your result.",
                  diagnosis->may_be_right ? "also " : "");
    for (size_t i = 0; i < account->count; i++) {
        const Cause *cause = account->causes[i];
        putchar('\n');
        console_heading("%s", cause->name);
        print_indented(cause->slip);
        if (cause->decision == DECISION_STOPS_EARLY)
            console_print("  Your result is that of iteration %zu, of %zu.", account->stopped_at,
                          account->iterations);
        print_indented(cause->remedy);
    }
    for (guint i = 1; i < accounts->len; i++) {
        g_autofree char *names = account_names(&g_array_index(accounts, Account, i));
        if (i == 1)
            puts("\nThe same result also comes of:");
        print_indented(names);
    }
}

static double distance_to(const Study *study, size_t row, size_t cluster)
{
    Matrix centres = ((const Diagnosis *)study->findings)->given->centres;
    return sqrt(squared_distance(matrix_row(study->analysis->fit.space->points, row),
                                 matrix_row(centres, cluster), centres.columns));
}

static void print_strays(const Study *study)
{
    const Diagnosis *diagnosis = study->findings;
    const double *numbers = diagnosis->answer.numbers;
    g_autoptr(TextTable) table = text_table_new("r");
    text_table_row(table, "Row", "Your cluster", "Distance", "Nearer cluster", "Distance", NULL);
    for (guint i = 0; i < MIN(diagnosis->strays->len, MOST_STRAYS_SHOWN); i++) {
        Stray stray = g_array_index(diagnosis->strays, Stray, i);
        size_t own = diagnosis->given->labels[stray.row];
        text_table_row(
            table, text_count(dataset_table_row(study->analysis->dataset, stray.row) + 1).text,
            text_exact(numbers[own]).text,
            cell_number(distance_to(study, stray.row, own), DISTANCE_DIGITS).text,
            text_exact(numbers[stray.nearer]).text,
            cell_number(distance_to(study, stray.row, stray.nearer), DISTANCE_DIGITS).text, NULL);
    }
    putchar('\n');
    text_table_print(table);
    console_print("  Rows count from 1.%s",
                  diagnosis->strays->len > MOST_STRAYS_SHOWN ? " --json lists them all." : "");
}

static void print(const Study *study)
{
    const Diagnosis *diagnosis = study->findings;
    summary_print_input(study->analysis->fit.space);
    print_answer(diagnosis);
    g_autofree char *headline = diagnosis_headline(diagnosis);
    g_autofree char *description = diagnosis_describe(diagnosis);
    putchar('\n');
    console_heading("%s", headline);
    if (diagnosis->verdict == VERDICT_VARIANT)
        print_accounts(diagnosis);
    else
        console_wrap(description, 0, CONSOLE_WIDTH);
    if (diagnosis->verdict == VERDICT_OTHER_START)
        console_print("To check the whole run, give your starting rows with --init-rows.");
    if (diagnosis->strays->len > 0)
        print_strays(study);
    if (diagnosis->verdict == VERDICT_WRONG &&
        study->analysis->dataset->values.columns > SMALLEST_COMPONENTS_MOST_FEATURES)
        console_print("The smallest components were not tried, as there are more than %d features.",
                      SMALLEST_COMPONENTS_MOST_FEATURES);
    if (diagnosis->differing > 0) {
        putchar('\n');
        console_print("%s row%s in another cluster than with kreel run.",
                      text_count(diagnosis->differing).text,
                      diagnosis->differing == 1 ? " is" : "s are");
    }
}

static json_t *json_of_causes(const GArray *accounts, guint index)
{
    json_t *names = json_array();
    for (size_t i = 0; index < accounts->len && i < g_array_index(accounts, Account, index).count;
         i++)
        json_array_append_new(names,
                              json_string(g_array_index(accounts, Account, index).causes[i]->name));
    return names;
}

static json_t *stray_row(const void *subject, size_t index)
{
    const Study *study = subject;
    size_t row = g_array_index(((const Diagnosis *)study->findings)->strays, Stray, index).row;
    return json_of_count(dataset_table_row(study->analysis->dataset, row) + 1);
}

static void print_json(const Study *study)
{
    const Diagnosis *diagnosis = study->findings;
    const GArray *accounts = diagnosis->accounts;
    json_t *others = json_array();
    for (guint i = 1; i < accounts->len; i++)
        json_array_append_new(others, json_of_causes(accounts, i));
    size_t stopped_at = accounts->len > 0 ? g_array_index(accounts, Account, 0).stopped_at : 0;
    json_report_member("k", json_of_count(diagnosis->expected->k));
    json_report_member("form", json_string(UNITS_NAMES[diagnosis->units]));
    json_report_member("verdict", json_string(VERDICT_NAMES[diagnosis->verdict]));
    json_report_member("causes", json_of_causes(accounts, 0));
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
