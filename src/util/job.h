// How long work reports progress to another thread, and is stopped by it. NULL is a valid job.
#pragma once

#include "util/error.h"

#include <stdatomic.h>

typedef struct {
    atomic_bool cancelled;
    _Atomic(float) progress; // of the current stage, from 0 to 1
} Job;

static inline bool job_cancelled(const Job *job)
{
    return job && job->cancelled;
}

// False, with ERROR_CANCELLED, once the job is cancelled.
static inline bool job_continues(const Job *job, GError **error)
{
    return !job_cancelled(job) || fail_as(error, ERROR_CANCELLED, "interrupted");
}

static inline void job_report(Job *job, size_t done, size_t total)
{
    if (job && total > 0)
        job->progress = (float)done / (float)total;
}
