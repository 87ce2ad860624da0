// A progress bar on stderr, which appears once a stage has lasted long enough to need one.
#pragma once

#include "util/job.h"

typedef struct Progress Progress;

// NULL when stderr is not a terminal. Print nothing until it is freed. A label starts the whole job
// afresh, as one stage; with NULL, the bar goes on from where the last one stood.
Progress *progress_new(const char *label, Job *job);
void progress_free(Progress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

// Shows a bar until the end of the enclosing block.
#define PROGRESS_SCOPE(label, job) G_GNUC_UNUSED g_autoptr(Progress) bar = progress_new(label, job)
