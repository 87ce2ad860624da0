// A diagnosis in words, for the report and the picture alike.
#include "task/check/diagnosis.h"

#include "method/summary.h"

char *account_names(const Account *account)
{
    GString *names = g_string_new("");
    for (size_t i = 0; i < account->count; i++) {
        g_string_append(names, i == 0 ? "" : i + 1 == account->count ? " and " : ", ");
        g_string_append(names, account->causes[i]->name);
    }
    return g_string_free(names, FALSE);
}

char *diagnosis_headline(const Diagnosis *diagnosis)
{
    if (diagnosis->verdict == VERDICT_SAME)
        return g_strdup("Your answer is right");
    if (diagnosis->verdict == VERDICT_OTHER_START)
        return g_strdup("Your answer has converged from another start");
    if (diagnosis->verdict == VERDICT_WRONG)
        return g_strdup("Your answer is not a result of this k-means");
    g_autofree char *names = account_names(&g_array_index(diagnosis->accounts, Account, 0));
    return diagnosis->may_be_right
               ? g_strdup_printf("Your answer comes of another start, or of %s", names)
               : g_strdup_printf("Your answer is explained by %s", names);
}

static void describe_wrong(GString *text, const Diagnosis *diagnosis)
{
    const Answer *answer = &diagnosis->answer;
    size_t strays = diagnosis->strays->len;
    if (answer->k != diagnosis->expected->k)
        g_string_append_printf(text, "It has %zu cluster%s, but k is %zu.", answer->k,
                               text_plural(answer->k), diagnosis->expected->k);
    else
        g_string_append(text, "No known slip, and no two of them, give it.");
    if (answer->labels && diagnosis->given->noise > 0)
        g_string_append(text, " It lacks a row, which is taken to be the first.");
    else if (diagnosis->given->noise > 0)
        g_string_append(text, " Its centres have a number too many, as if for the class label.");
    else if (!answer->labels && answer->k == diagnosis->expected->k)
        g_string_append(text, " Its centres are not the means of the rows nearest to them.");
    if (strays > 0)
        g_string_append_printf(text, " %s row%s nearer to the mean of another cluster.",
                               text_count(strays).text, strays == 1 ? " lies" : "s lie");
}

char *diagnosis_describe(const Diagnosis *diagnosis)
{
    GString *text = g_string_new("");
    if (diagnosis->verdict == VERDICT_SAME) {
        g_string_append(text, diagnosis->answer.labels
                                  ? "Every row is in the same cluster as with kreel run."
                                  : "The centres are those of kreel run, to the digits given.");
    } else if (diagnosis->verdict == VERDICT_VARIANT) {
        const Account *account = &g_array_index(diagnosis->accounts, Account, 0);
        if (diagnosis->may_be_right)
            g_string_append(text, "A right program ends here too, from some other starts.");
        for (size_t i = 0; !diagnosis->may_be_right && i < account->count; i++)
            g_string_append_printf(text, "%s%s", i ? " " : "", account->causes[i]->slip);
    } else if (diagnosis->verdict == VERDICT_OTHER_START) {
        g_string_append_printf(
            text,
            "Each row is with its nearest centre, and each centre is the mean of its rows. "
            "Your SSE is %s, and that of kreel run is %s.",
            text_number(diagnosis->given->sse, SUM_DIGITS).text,
            text_number(diagnosis->expected->sse, SUM_DIGITS).text);
    } else {
        describe_wrong(text, diagnosis);
    }
    return g_string_free(text, FALSE);
}
