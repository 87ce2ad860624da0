#include "cli/interrupt.h"

#include "util/fatal.h"
#include "util/system.h"

// A signal handler can be given nothing but a global.
static struct {
    Job job;
    atomic_bool deferred;
    bool at_terminal;
} interruption;

static void on_signal(int number G_GNUC_UNUSED)
{
    interruption.job.cancelled = true;
    if (!interruption.deferred) // leaving the progress bar's line
        system_exit_now(EXIT_INTERRUPTED, interruption.at_terminal ? "\n" : "");
}

Job *interrupt_install(void)
{
    interruption.at_terminal = system_is_terminal(stderr);
    system_on_interrupt(on_signal);
    fatal_install();
    return &interruption.job;
}

void interrupt_defer(bool deferred)
{
    interruption.deferred = deferred;
}
