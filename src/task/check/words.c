// A diagnosis in words, for the report and the picture alike.
#include "task/check/diagnosis.h"

#include "method/summary.h"

char *account_names(const Account *account)
{
    const char *names[MOST_CAUSES];
    for (size_t i = 0; i < account->count; i++)
        names[i] = account->causes[i]->name;
    return text_list(names, account->count, " and ");
}

char *diagnosis_headline(const Diagnosis *diagnosis)
{
    bool wrong = diagnosis->verdict == VERDICT_WRONG;
    if (diagnosis->answer.checkpoint.values)
        return g_strdup_printf(diagnosis->units == UNITS_STANDARD ? "Your standardised table is %s"
                                                                  : "Your components are %s",
                               wrong ? "wrong" : "right");
    if (diagnosis->verdict == VERDICT_OTHER_START)
        return g_strdup("Your answer has converged from another start");
    if (wrong)
        return g_strdup("Your answer is not a result of this k-means");
    if (!account_has_slip(diagnosis_account(diagnosis)))
        return g_strdup("Your answer is right");
    g_autofree char *names = account_names(diagnosis_account(diagnosis));
    return diagnosis->may_be_right
               ? g_strdup_printf("Your answer comes of another start, or of %s", names)
               : g_strdup_printf("Your answer is explained by %s", names);
}

static char *describe_checkpoint(const Diagnosis *diagnosis)
{
    bool is_scaling = diagnosis->units == UNITS_STANDARD;
    if (!diagnosis->difference)
        return g_strdup_printf("Any slip comes after %s.", is_scaling ? "scaling" : "PCA");
    return g_strdup_printf("%s %s", diagnosis->difference,
                           is_scaling ? "The slip is in reading or scaling the data."
                                      : "If your standardised table is right, the slip is in PCA.");
}

static char *describe_wrong(const Diagnosis *diagnosis)
{
    const Answer *answer = &diagnosis->answer;
    if (answer->k != diagnosis->expected->k)
        return g_strdup_printf("It has %zu cluster%s, but k is %zu.", answer->k,
                               text_plural(answer->k), diagnosis->expected->k);
    return g_strconcat("No known slip gives it, so kreel cannot tell whether scaling, PCA or "
                       "k-means is at fault. Check your standardised table and your components.",
                       diagnosis->given->noise == 0 ? ""
                       : answer->labels
                           ? " It lacks a row, which is taken to be the first."
                           : " Its centres have a number too many, as if for the class label.",
                       NULL);
}

char *diagnosis_describe(const Diagnosis *diagnosis)
{
    if (diagnosis->answer.checkpoint.values)
        return describe_checkpoint(diagnosis);
    if (diagnosis->verdict == VERDICT_WRONG)
        return describe_wrong(diagnosis);
    if (diagnosis->verdict == VERDICT_OTHER_START)
        return g_strdup_printf(
            "Each row is with its nearest centre, and each centre is the mean of its rows. "
            "Your SSE is %s, and that of kreel run is %s.",
            text_number(diagnosis->given->sse, SUM_DIGITS).text,
            text_number(diagnosis->expected->sse, SUM_DIGITS).text);
    if (diagnosis->may_be_right)
        return g_strdup("A right program ends here too, from some other start.");
    if (diagnosis->verdict == VERDICT_SAME)
        return g_strdup_printf("With k = %zu, %s.", diagnosis->expected->k,
                               diagnosis->answer.labels
                                   ? "every row is in the same cluster as with kreel run"
                                   : "the centres are those of kreel run, to the digits given");
    const Account *account = diagnosis_account(diagnosis);
    const char *slips[MOST_CAUSES + 1] = {0};
    for (size_t i = 0; i < account->count; i++)
        slips[i] = account->causes[i]->slip;
    return g_strjoinv(" ", (char **)slips);
}
