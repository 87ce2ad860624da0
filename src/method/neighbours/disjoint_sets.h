// Union-find. Each member names another of its set, and the one that stands for the set, itself.
#pragma once

#include <glib.h>
#include <stdint.h>

// A set for each member. Free it with g_free.
static inline uint32_t *disjoint_sets_new(size_t count)
{
    uint32_t *parents = g_new(uint32_t, count);
    for (uint32_t member = 0; member < count; member++)
        parents[member] = member;
    return parents;
}

static inline uint32_t disjoint_sets_find(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}
