#include "method/scores/overlap.h"

#define UNNUMBERED SIZE_MAX

typedef struct {
    size_t cluster, number;
    double likeness;
} Pair;

// The other's labels, cluster after cluster.
static uint32_t *sort_by_cluster(const Clustering *clustering, const Clustering *other, size_t rows)
{
    g_autofree size_t *next = g_new0(size_t, clustering->k + 1);
    for (size_t cluster = 0; cluster < clustering->k; cluster++)
        next[cluster + 1] = next[cluster] + clustering->sizes[cluster];
    uint32_t *sorted = g_new0(uint32_t, rows);
    for (size_t row = 0; row < rows; row++)
        sorted[next[clustering->labels[row]]++] = other->labels[row];
    return sorted;
}

// Only the pairs that share a row, as a table of all could be huge.
static void add_pairs(GArray *pairs, const Clustering *clustering, const Clustering *other,
                      const size_t *numbers, size_t rows)
{
    g_autofree uint32_t *sorted = sort_by_cluster(clustering, other, rows);
    g_autofree size_t *shared = g_new0(size_t, other->k + 1);
    const uint32_t *members = sorted;
    for (size_t cluster = 0; cluster < clustering->k; members += clustering->sizes[cluster++]) {
        size_t size = clustering->sizes[cluster];
        for (size_t i = 0; i < size; i++)
            shared[members[i]]++;
        for (size_t i = 0; i < size; i++) {
            size_t like = members[i];
            if (like < other->k && shared[like] > 0) {
                size_t either = size + other->sizes[like] - shared[like];
                Pair pair = {.cluster = cluster,
                             .number = numbers ? numbers[like] : like,
                             .likeness = (double)shared[like] / (double)either};
                g_array_append_val(pairs, pair);
            }
            shared[like] = 0;
        }
    }
}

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
        add_pairs(pairs, clustering, earlier[i], numbers[i], rows);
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
