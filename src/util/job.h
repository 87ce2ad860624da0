// How long work reports progress to another thread, and is stopped by it. NULL is a valid job.
// Work that is made of other work hands each piece a part of its job, so that one bar serves all.
#pragma once

#include "util/error.h"
#include "util/text.h"

#include <stdatomic.h>

typedef struct Job Job;

// A whole job starts as zeros. A part has only the last four members.
struct Job {
    atomic_bool cancelled;
    _Atomic(float) progress;        // from 0 to 1; it never falls
    _Atomic(const char *) activity; // static or interned; NULL until the work begins
    _Atomic(float) stage_from, stage_to;
    _Atomic(gint64) stage_began; // in microseconds
    gint64 bar_due;              // when a terminal may first show its bar; 0 until one is wanted

    Job *whole;
    float from, to;
    bool in_stage;
};

static inline Job *job_whole(Job *job)
{
    return job->whole ? job->whole : job;
}

static inline bool job_cancelled(const Job *job)
{
    return job && (job->whole ? job->whole : job)->cancelled;
}

// False, with ERROR_CANCELLED, once the job is cancelled.
static inline bool job_continues(const Job *job, GError **error)
{
    return !job_cancelled(job) || fail_as(error, ERROR_CANCELLED, "interrupted");
}

// Safe from any thread.
void job_report(Job *job, size_t done, size_t total);

// The job for the work between two fractions of this one, which lasts to the end of the enclosing
// block. All before `from` counts as done. An empty part can be stopped, but reports nothing.
#define job_part(job, from, to) job_init_part(&(Job){0}, job, from, to)
Job *job_init_part(Job *part, Job *job, double from, double to);

// Says what is being done, from now on.
void job_describe(Job *job, const char *activity);

// As job_part. Unless it lies within another stage, it is also described, and the time left is
// judged afresh, since reading says nothing of how long clustering will take.
#define job_stage(job, from, to, activity) job_init_stage(&(Job){0}, job, from, to, activity)
Job *job_init_stage(Job *part, Job *job, double from, double to, const char *activity);

// Of the stage that a whole job is in: "about 40 s left", or empty while that cannot be told.
ShortText job_time_left(const Job *job, gint64 now);
