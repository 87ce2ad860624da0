// Sums over rows, on all threads, whose rounding does not depend on how many threads there are.
#pragma once

#include "util/job.h"

// Adds what rows [begin, end) give to `sums`. Called from several threads at once.
typedef void (*StripeWork)(const void *context, size_t begin, size_t end, double *sums);

typedef struct {
    size_t rows;
    size_t row_cost;  // roughly, the values read for a row
    size_t sum_count; // may be 0, for work that only writes each row's own result
    StripeWork work;
    const void *context;
} Stripes;

// Sets `sum_count` totals. They are incomplete if the job is cancelled.
void stripes_sum(const Stripes *stripes, double *totals, Job *job);
