#include "util/job.h"

#include <math.h>

// With less than these to go by, a guess would only mislead.
static const double LEAST_SECONDS = 2;
static const double LEAST_SHARE = 0.02;

static float place_in_whole(const Job *job, double fraction)
{
    return (float)(job->whole ? job->from + fraction * (job->to - job->from) : fraction);
}

static void advance(Job *whole, float progress)
{
    float old = whole->progress;
    while (old < progress && !atomic_compare_exchange_weak(&whole->progress, &old, progress)) {
    }
}

void job_report(Job *job, size_t done, size_t total)
{
    if (job && total > 0)
        advance(job_whole(job), place_in_whole(job, (double)MIN(done, total) / (double)total));
}

Job *job_init_part(Job *part, Job *job, double from, double to)
{
    if (!job)
        return NULL;
    part->whole = job_whole(job);
    part->from = place_in_whole(job, from);
    part->to = place_in_whole(job, to);
    part->in_stage = job->in_stage;
    advance(part->whole, part->from);
    return part;
}

void job_describe(Job *job, const char *activity)
{
    if (job)
        job_whole(job)->activity = activity;
}

Job *job_init_stage(Job *part, Job *job, double from, double to, const char *activity)
{
    if (job_init_part(part, job, from, to) && !part->in_stage) {
        part->in_stage = true;
        part->whole->activity = activity;
        part->whole->stage_from = part->whole->progress;
        part->whole->stage_to = part->to;
        part->whole->stage_began = g_get_monotonic_time();
    }
    return job ? part : NULL;
}

ShortText job_time_left(const Job *job, gint64 now)
{
    double seconds = (double)(now - job->stage_began) / G_USEC_PER_SEC;
    double share = (job->progress - job->stage_from) / (job->stage_to - job->stage_from);
    if (seconds < LEAST_SECONDS || !(share >= LEAST_SHARE && share < 1))
        return (ShortText){""};
    double left = seconds * (1 - share) / share;
    if (left > 90)
        return text_short("about %.0f min left", left / 60);
    return text_short("about %.0f s left", left > 10 ? 5 * ceil(left / 5) : ceil(left));
}
