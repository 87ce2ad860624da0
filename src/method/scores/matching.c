#include "method/scores/scores.h"

#define UNNUMBERED SIZE_MAX

static int by_falling_likeness(const void *a, const void *b)
{
    double first = ((const Overlap *)a)->jaccard;
    double second = ((const Overlap *)b)->jaccard;
    return (first < second) - (first > second);
}

size_t *overlap_number(const Clustering *clustering, const Clustering *const *earlier,
                       size_t *const *numbers, size_t count, size_t rows)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Overlap)); // `other` is a number
    size_t most = clustering->k;
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GArray) overlaps = overlaps_between(clustering, earlier[i], rows);
        for (guint j = 0; j < overlaps->len; j++) {
            Overlap pair = g_array_index(overlaps, Overlap, j);
            pair.other = numbers[i] ? numbers[i][pair.other] : pair.other;
            g_array_append_val(pairs, pair);
        }
        most = MAX(most, earlier[i]->k);
    }
    g_array_sort(pairs, by_falling_likeness); // which is stable

    size_t *own = g_new0(size_t, clustering->k + 1);
    g_autofree bool *taken = g_new0(bool, most + 1);
    for (size_t cluster = 0; cluster < clustering->k; cluster++)
        own[cluster] = UNNUMBERED;
    for (guint i = 0; i < pairs->len; i++) {
        Overlap pair = g_array_index(pairs, Overlap, i);
        if (own[pair.group] == UNNUMBERED && !taken[pair.other]) {
            own[pair.group] = pair.other;
            taken[pair.other] = true;
        }
    }
    for (size_t cluster = 0, lowest = 0; cluster < clustering->k; cluster++) {
        while (taken[lowest])
            lowest++;
        if (own[cluster] == UNNUMBERED)
            own[cluster] = lowest++;
    }
    return own;
}
