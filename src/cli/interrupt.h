// Ctrl-C and SIGTERM end the program at once, except while there is something to clean up.
#pragma once

#include "util/job.h"

enum { EXIT_USAGE = 2, EXIT_INTERRUPTED = 130 };

// Takes over the signals and the fatal errors, and returns the job that a signal cancels.
Job *interrupt_install(void);

// While deferred, a signal only cancels the job. Check the job after deferring, before making
// anything that would need cleaning up.
void interrupt_defer(bool deferred);
