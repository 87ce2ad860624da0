#include "space/sample.h"

#include <glib.h>

enum { SEED = 1 };

uint32_t *sample_rows(size_t rows, size_t count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    uint32_t *sample = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        sample[i] = (uint32_t)g_rand_int_range(random, (int32_t)(rows * i / count),
                                               (int32_t)(rows * (i + 1) / count));
    return sample;
}
