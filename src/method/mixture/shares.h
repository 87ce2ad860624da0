// How the rows are shared out is a pure function of the mixture. These use all threads, or one when
// called inside a parallel region, and a row's answer does not depend on the rows beside it.
#pragma once

#include "method/mixture/mixture.h"

#include <stdint.h>

// A row's two largest shares, the largest first. A cluster whose share is 0 may be any.
typedef struct {
    uint32_t clusters[2];
    float shares[2];
} TopShares;

// Gives each point the cluster of its largest share, the lowest number on a tie.
void mixture_assign(const Mixture *mixture, Matrix points, uint32_t *labels);

void mixture_top_shares(const Mixture *mixture, Matrix points, TopShares *tops);
