#include "method/scores/agreement.h"

// Pairs of rows.
typedef struct {
    double all;
    double same_cluster;
    double same_class;
    double same_both;
} Pairs;

// Hubert and Arabie's index. Where it would be 0 / 0, clusters and classes are the same.
static double adjusted_rand(Pairs pairs)
{
    if (pairs.same_both == pairs.same_cluster && pairs.same_both == pairs.same_class)
        return 1;
    double expected = pairs.same_class * (pairs.same_cluster / pairs.all);
    return (pairs.same_both - expected) / ((pairs.same_cluster + pairs.same_class) / 2 - expected);
}

// The classes of the rows that count, cluster after cluster. Fills in where each cluster ends.
static int32_t *sort_by_cluster(Observations observations, const uint32_t *labels, size_t k,
                                size_t *ends)
{
    const int32_t *classes = observations.classes;
    for (size_t row = 0; row < observations.points.rows; row++)
        if (labels[row] < k && classes[row] >= 0)
            ends[labels[row] + 1]++;
    for (size_t cluster = 0; cluster < k; cluster++)
        ends[cluster + 1] += ends[cluster];
    int32_t *sorted = g_new0(int32_t, ends[k] + 1);
    for (size_t row = 0; row < observations.points.rows; row++)
        if (labels[row] < k && classes[row] >= 0)
            sorted[ends[labels[row]]++] = classes[row];
    return sorted;
}

// A table of clusters against classes could be huge, so this takes one cluster's rows at a time.
Agreement agreement_measure(Observations observations, const uint32_t *labels, size_t k)
{
    Agreement undefined = {.purity = NAN, .adjusted_rand = NAN};
    if (!observations.classes)
        return undefined;
    g_autofree size_t *ends = g_new0(size_t, k + 1);
    g_autofree int32_t *classes = sort_by_cluster(observations, labels, k, ends);
    g_autofree size_t *in_all = g_new0(size_t, observations.class_count);
    g_autofree size_t *in_cluster = g_new0(size_t, observations.class_count);
    Pairs pairs = {0};
    size_t in_largest = 0;
    for (size_t cluster = 0, first = 0; cluster < k; first = ends[cluster++]) {
        size_t largest = 0;
        for (size_t i = first; i < ends[cluster]; i++) {
            pairs.all += (double)i;
            pairs.same_cluster += (double)(i - first);
            pairs.same_class += (double)in_all[classes[i]]++;
            pairs.same_both += (double)in_cluster[classes[i]]++;
            largest = MAX(largest, in_cluster[classes[i]]);
        }
        in_largest += largest;
        for (size_t i = first; i < ends[cluster]; i++)
            in_cluster[classes[i]] = 0;
    }
    if (ends[k] == 0)
        return undefined;
    return (Agreement){.purity = (double)in_largest / (double)ends[k],
                       .adjusted_rand = adjusted_rand(pairs)};
}

double purity_of_counts(const uint32_t *counts, size_t k, size_t class_count)
{
    size_t in_largest = 0;
    size_t with_class = 0;
    for (size_t cluster = 0; cluster < k; cluster++) {
        uint32_t largest = 0;
        for (size_t i = cluster * class_count; i < (cluster + 1) * class_count; i++) {
            largest = MAX(largest, counts[i]);
            with_class += counts[i];
        }
        in_largest += largest;
    }
    return with_class > 0 ? (double)in_largest / (double)with_class : NAN;
}

double purity_baseline(Observations observations, const uint32_t *labels, size_t k)
{
    if (!observations.classes)
        return NAN;
    g_autofree uint32_t *counts = g_new0(uint32_t, observations.class_count);
    for (size_t row = 0; row < observations.points.rows; row++)
        if (labels[row] < k && observations.classes[row] >= 0)
            counts[observations.classes[row]]++;
    return purity_of_counts(counts, 1, observations.class_count);
}
