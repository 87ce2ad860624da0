#include "util/stripes.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <string.h>

enum {
    MAX_STRIPES = 32,
    CHUNK_COST = 1 << 17, // between looks at the job; also the least that is worth a thread
    CHUNK_MIN_ROWS = 16,
    COST_PER_SUM = 64, // a stripe must do this much for each sum that it has to clear and add
};

static size_t stripe_count(const Stripes *stripes)
{
    size_t least_cost = MAX(CHUNK_COST, stripes->sum_count * COST_PER_SUM);
    return even_parts(MIN(stripes->rows * stripes->row_cost / least_cost, MAX_STRIPES));
}

void stripes_sum(const Stripes *stripes, double *totals, Job *job)
{
    size_t count = stripe_count(stripes);
    size_t chunk = (CHUNK_COST / stripes->row_cost / CHUNK_MIN_ROWS + 1) * CHUNK_MIN_ROWS;
    size_t per_line = CACHE_LINE / sizeof(double);
    size_t stride = (stripes->sum_count / per_line + 2) * per_line;
    double *sums = g_aligned_alloc0(count * stride, sizeof *sums, CACHE_LINE);
    atomic_size_t done = 0;

#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t stripe = 0; stripe < count; stripe++) {
        size_t last = stripes->rows * (stripe + 1) / count;
        for (size_t begin = stripes->rows * stripe / count; begin < last && !job_cancelled(job);
             begin += chunk) {
            size_t end = MIN(begin + chunk, last);
            stripes->work(stripes->context, begin, end, sums + stripe * stride);
            done += end - begin;
            job_report(job, done, stripes->rows);
        }
    }

    for (size_t stripe = 1; stripe < count; stripe++)
        for (size_t i = 0; i < stripes->sum_count; i++)
            sums[i] += sums[stripe * stride + i];
    if (stripes->sum_count > 0)
        memcpy(totals, sums, stripes->sum_count * sizeof *totals);
    g_aligned_free(sums);
}
