#pragma once

#include "method/neighbours/kd_search.h"
#include "util/keyed.h"
#include "util/simd.h"

// Up to so many, a query's least gaps are kept in order. More are pooled, and thinned in bulk.
enum { KD_SORTED_GAPS = 96 };

typedef struct {
    void (*nearest)(const KdSearch *search, KdPacket *packet);
    size_t (*take)(const KdTree *tree, KdTags tags, KdPacket *packet, uint32_t *taken);

    // Lowers each limit to the k-th least gap. To pool them, `room` has 2k items for each query.
    void (*kth)(const KdTree *tree, KdPacket *packet, size_t k, Keyed *room);
} KdKernels;

SIMD_DECLARE(KdKernels, kd_kernels);
