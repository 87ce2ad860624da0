// Comparing two ways to label the same rows: clusters with classes, or with other clusters.
#include "method/scores/scores.h"

// An Overlap, with no `jaccard`, for each pair of groups that share a row: a table of all pairs
// could be huge. Rows with a label that is not below its number of groups are left out.
static GArray *contingency_table(const uint32_t *labels, size_t groups, const uint32_t *others,
                                 size_t other_groups, size_t rows)
{
    g_autofree size_t *ends = g_new0(size_t, groups + 1);
    for (size_t row = 0; row < rows; row++)
        if (labels[row] < groups && others[row] < other_groups)
            ends[labels[row] + 1]++;
    for (size_t group = 0; group < groups; group++)
        ends[group + 1] += ends[group];
    g_autofree uint32_t *sorted = g_new0(uint32_t, ends[groups] + 1);
    for (size_t row = 0; row < rows; row++)
        if (labels[row] < groups && others[row] < other_groups)
            sorted[ends[labels[row]]++] = others[row];

    GArray *table = g_array_new(false, false, sizeof(Overlap));
    g_autofree size_t *shared = g_new0(size_t, other_groups);
    for (size_t group = 0, first = 0; group < groups; first = ends[group++]) {
        for (size_t i = first; i < ends[group]; i++)
            shared[sorted[i]]++;
        for (size_t i = first; i < ends[group]; i++) {
            Overlap overlap = {.group = group, .other = sorted[i], .rows = shared[sorted[i]]};
            if (overlap.rows > 0)
                g_array_append_val(table, overlap);
            shared[sorted[i]] = 0;
        }
    }
    return table;
}

GArray *overlaps_between(const Clustering *one, const Clustering *other, size_t rows)
{
    GArray *table = contingency_table(one->labels, one->k, other->labels, other->k, rows);
    for (guint i = 0; i < table->len; i++) {
        Overlap *cell = &g_array_index(table, Overlap, i);
        size_t either = one->sizes[cell->group] + other->sizes[cell->other] - cell->rows;
        cell->jaccard = (double)cell->rows / (double)either;
    }
    return table;
}

static double pairs_among(size_t rows)
{
    return (double)rows * ((double)rows - 1) / 2;
}

static double pairs_within(const size_t *sizes, size_t count)
{
    double pairs = 0;
    for (size_t i = 0; i < count; i++)
        pairs += pairs_among(sizes[i]);
    return pairs;
}

// Hubert and Arabie's index, from pairs of rows. Where it would be 0 / 0, the two are the same.
static double adjusted_rand(double all, double same_cluster, double same_class, double same_both)
{
    if (same_both == same_cluster && same_both == same_class)
        return 1;
    double expected = same_class * (same_cluster / all);
    return (same_both - expected) / ((same_cluster + same_class) / 2 - expected);
}

Agreement agreement_measure(Observations observations, const uint32_t *labels, size_t k)
{
    if (!observations.classes)
        return (Agreement){.purity = NAN, .adjusted_rand = NAN};
    size_t classes = observations.class_count;
    g_autoptr(GArray) table = contingency_table(
        labels, k + 1, (const uint32_t *)observations.classes, classes, observations.points.rows);
    g_autofree size_t *in_cluster = g_new0(size_t, k + 1);
    g_autofree size_t *largest = g_new0(size_t, k + 1);
    g_autofree size_t *in_class = g_new0(size_t, classes);
    size_t rows = 0;
    size_t in_largest = 0;
    double same_both = 0;
    for (size_t i = 0; i < table->len; i++) {
        Overlap cell = g_array_index(table, Overlap, i);
        rows += cell.rows;
        in_cluster[cell.group] += cell.rows;
        in_class[cell.other] += cell.rows;
        largest[cell.group] = MAX(largest[cell.group], cell.rows);
        same_both += pairs_among(cell.rows);
    }
    for (size_t cluster = 0; cluster <= k; cluster++)
        in_largest += largest[cluster];
    if (rows == 0)
        return (Agreement){.purity = NAN, .adjusted_rand = NAN};
    return (Agreement){
        .purity = (double)in_largest / (double)rows,
        .adjusted_rand = adjusted_rand(pairs_among(rows), pairs_within(in_cluster, k + 1),
                                       pairs_within(in_class, classes), same_both),
    };
}

double adjusted_rand_between(const Clustering *one, const Clustering *other)
{
    Observations as_classes = {
        {.rows = other->noise}, (const int32_t *)other->labels, other->k + 1};
    for (size_t cluster = 0; cluster < other->k; cluster++)
        as_classes.points.rows += other->sizes[cluster];
    return agreement_measure(as_classes, one->labels, one->k).adjusted_rand;
}

double purity_of_counts(const uint32_t *counts, size_t k, size_t class_count)
{
    size_t in_largest = 0;
    size_t with_class = 0;
    for (size_t cluster = 0; cluster < k; cluster++) {
        uint32_t largest = 0;
        for (size_t i = 0; i < class_count; i++, counts++) {
            largest = MAX(largest, *counts);
            with_class += *counts;
        }
        in_largest += largest;
    }
    return with_class > 0 ? (double)in_largest / (double)with_class : NAN;
}

double purity_baseline(Observations observations)
{
    if (!observations.classes)
        return NAN;
    g_autofree uint32_t *counts = g_new0(uint32_t, observations.class_count);
    for (size_t row = 0; row < observations.points.rows; row++)
        if (observations.classes[row] >= 0)
            counts[observations.classes[row]]++;
    return purity_of_counts(counts, 1, observations.class_count);
}
