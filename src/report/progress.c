#include "report/console.h"

#include "util/system.h"

// The line stays under 80 columns, since one that wraps cannot be redrawn.
enum { BAR_CELLS = 20, LONGEST_LABEL = 32 };
enum { DELAY_MICROSECONDS = 250000, PERIOD_MICROSECONDS = 80000 };

struct Progress {
    const Job *job;
    GAsyncQueue *stop; // anything pushed here ends the thread
    GThread *thread;
};

static void draw_bar(const Job *job)
{
    const char *activity = job->activity;
    g_auto(GStrv) label =
        text_shorten((const char *[]){activity ? activity : ""}, 1, LONGEST_LABEL);
    float done = job->progress;
    g_autoptr(GString) bar = g_string_new("");
    for (int cell = 0; cell < BAR_CELLS; cell++)
        g_string_append(bar, cell < (int)(done * BAR_CELLS) ? "█" : "░");
    fprintf(stderr, "\r%s %3d%% %s  %s\033[K", bar->str, (int)(100 * done), *label,
            job_time_left(job, g_get_monotonic_time()).text);
    fflush(stderr);
}

static void *keep_drawing(void *data)
{
    const Progress *progress = data;
    gint64 delay = progress->job->bar_due - g_get_monotonic_time();
    if (delay > 0 && g_async_queue_timeout_pop(progress->stop, delay))
        return NULL;
    do
        draw_bar(progress->job);
    while (!g_async_queue_timeout_pop(progress->stop, PERIOD_MICROSECONDS));
    fputs("\r\033[K", stderr);
    fflush(stderr);
    return NULL;
}

Progress *progress_new(Job *job)
{
    if (!job || !system_is_terminal(stderr) || g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return NULL;
    fflush(stdout);
    Job *whole = job_whole(job);
    if (whole->bar_due == 0)
        whole->bar_due = g_get_monotonic_time() + DELAY_MICROSECONDS;
    Progress *progress = g_new(Progress, 1);
    *progress = (Progress){.job = whole, .stop = g_async_queue_new()};
    progress->thread = g_thread_new("progress", keep_drawing, progress);
    return progress;
}

void progress_free(Progress *progress)
{
    g_async_queue_push(progress->stop, progress);
    g_thread_join(progress->thread);
    g_async_queue_unref(progress->stop);
    g_free(progress);
}
