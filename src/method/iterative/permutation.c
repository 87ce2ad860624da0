// The random permutations of MATLAB, NumPy and Python, so that a run can match a program in each.
// All three are built on MT19937, which is what GRand is.
#include "method/iterative/run.h"

#include "util/keyed.h"

enum { MATLAB_DEFAULT_SEED = 5489 }; // what rng(0) stands for

// randperm(n) sorts n random doubles. Only those that may be among the least `count` are kept.
static void matlab_start(uint32_t seed, size_t n, size_t count, size_t *entries)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed ? seed : MATLAB_DEFAULT_SEED);
    g_autofree Keyed *kept = g_new(Keyed, 2 * count);
    size_t length = 0;
    uint64_t limit = UINT64_MAX;
    for (uint32_t index = 0; index < n; index++) {
        // The 53 bits of a random double.
        uint64_t key = (uint64_t)(g_rand_int(random) >> 5) << 26;
        key |= g_rand_int(random) >> 6;
        if (key >= limit)
            continue;
        kept[length++] = (Keyed){.value = (double)key, .index = index};
        if (length == 2 * count) {
            keyed_rank(kept, length);
            length = count;
            limit = (uint64_t)kept[count - 1].value;
        }
    }
    keyed_rank(kept, length);
    for (size_t i = 0; i < count; i++)
        entries[i] = kept[i].index;
}

// From 0 to `most`. NumPy takes a word's low bits and Python its high ones, until they fit.
static uint32_t draw_up_to(GRand *random, RngKind kind, uint32_t most)
{
    unsigned unused_bits = 32 - g_bit_storage(kind == RNG_NUMPY ? most : most + 1);
    uint32_t value;
    do {
        uint32_t word = g_rand_int(random);
        value = kind == RNG_NUMPY ? word & UINT32_MAX >> unused_bits : word >> unused_bits;
    } while (value > most);
    return value;
}

// The shuffle settles its first entries last, so all of it must be done.
static void shuffle_start(RngKind kind, uint32_t seed, size_t n, size_t count, size_t *entries)
{
    g_autoptr(GRand) random =
        kind == RNG_NUMPY ? g_rand_new_with_seed(seed) : g_rand_new_with_seed_array(&seed, 1);
    g_autofree uint32_t *order = g_new0(uint32_t, n);
    for (uint32_t i = 0; i < n; i++)
        order[i] = i;
    for (uint32_t i = (uint32_t)n - 1; i > 0; i--) {
        uint32_t other = draw_up_to(random, kind, i);
        uint32_t held = order[i];
        order[i] = order[other];
        order[other] = held;
    }
    for (size_t i = 0; i < count; i++)
        entries[i] = order[i];
}

void permutation_start(RngKind kind, uint32_t seed, size_t n, size_t count, size_t *entries)
{
    g_assert(count > 0 && count <= n);
    if (kind == RNG_MATLAB)
        matlab_start(seed, n, count, entries);
    else
        shuffle_start(kind, seed, n, count, entries);
}
