#include "method/scores/scores.h"

#define UNNUMBERED SIZE_MAX

typedef struct {
    size_t cluster, number;
    double likeness;
} Pair;

static int by_falling_likeness(const void *a, const void *b)
{
    double first = ((const Pair *)a)->likeness;
    double second = ((const Pair *)b)->likeness;
    return (first < second) - (first > second);
}

size_t *overlap_number(const Clustering *clustering, const Clustering *const *earlier,
                       size_t *const *numbers, size_t count, size_t rows)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    size_t most = clustering->k;
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GArray) table = contingency_table(clustering->labels, clustering->k + 1,
                                                    earlier[i]->labels, earlier[i]->k, rows);
        for (guint j = 0; j < table->len; j++) {
            Overlap cell = g_array_index(table, Overlap, j);
            if (cell.group == clustering->k)
                break;
            Pair pair = {
                cell.group, numbers[i] ? numbers[i][cell.other] : cell.other,
                jaccard(cell.rows, clustering->sizes[cell.group], earlier[i]->sizes[cell.other])};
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
        Pair pair = g_array_index(pairs, Pair, i);
        if (own[pair.cluster] == UNNUMBERED && !taken[pair.number]) {
            own[pair.cluster] = pair.number;
            taken[pair.number] = true;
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
