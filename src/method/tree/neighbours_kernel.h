#pragma once

#include "method/tree/neighbours.h"
#include "util/simd.h"

typedef struct {
    // Searches the block that the cluster is in, which usually leaves little to do in the others.
    void (*search_home)(const Neighbours *neighbours, Search *search);

    // Searches those other blocks of a shelf that have a bit in `blocks`.
    void (*search_shelf)(const Neighbours *neighbours, Search *search, size_t shelf,
                         uint64_t blocks);
} NeighbourKernels;

SIMD_DECLARE(NeighbourKernels, neighbour_kernels);
