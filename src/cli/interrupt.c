#include "cli/interrupt.h"

#include "util/fatal.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// A signal handler can be given nothing but a global.
static struct {
    Job job;
    atomic_bool deferred;
} interruption;

static void on_signal(int number G_GNUC_UNUSED)
{
    interruption.job.cancelled = true;
    if (interruption.deferred)
        return;
    // Leave the progress bar's line.
    if (isatty(STDERR_FILENO))
        (void)!write(STDERR_FILENO, "\n", 1);
    _Exit(EXIT_INTERRUPTED);
}

Job *interrupt_install(void)
{
    fatal_install();

    // Without SA_RESTART, so that a wait on a pipe ends too.
    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) // as it is under nohup
        sigaction(SIGHUP, &action, NULL);

    // These become failed writes, which are reported and cleaned up after.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    return &interruption.job;
}

void interrupt_defer(bool deferred)
{
    interruption.deferred = deferred;
}
