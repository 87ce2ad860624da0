// The smaller of two sizes is the number of sizes that both reach. So `minima` is the sum, over
// sizes, of the pairs among at_least[size] clusters.
#include "method/tree/forest.h"

Gini gini_new(size_t rows)
{
    Gini gini = {
        .rows = rows,
        .clusters = rows,
        .smallest = 1,
        .at_least = g_new0(uint32_t, rows + 2),
        .minima = (uint64_t)rows * (rows - 1) / 2,
    };
    gini.at_least[1] = (uint32_t)rows;
    return gini;
}

void gini_clear(Gini *gini)
{
    g_free(gini->at_least);
}

void gini_merge(Gini *gini, size_t one, size_t other)
{
    for (size_t size = 1; size <= MIN(one, other); size++) {
        gini->minima -= --gini->at_least[size];
        gini->minima += gini->at_least[MAX(one, other) + size]++;
    }
    gini->clusters--;
    while (gini->at_least[gini->smallest + 1] == gini->clusters)
        gini->smallest++;
}

double gini_index(const Gini *gini)
{
    // |a - b| = a + b - 2 min(a, b)
    uint64_t sums = (uint64_t)(gini->clusters - 1) * gini->rows;
    return (double)(sums - 2 * gini->minima) / (double)sums;
}
