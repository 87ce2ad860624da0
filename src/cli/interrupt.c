#include "cli/interrupt.h"

#include "util/outfile.h"
#include "util/system.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define OUT_OF_MEMORY "not enough memory to go on; close other programs, or ask for less"
#define OUT_OF_THREADS "not enough memory or processes for another thread; ask for fewer --threads"

enum { LONGEST_LINE = 512 };

// NOLINTBEGIN(bugprone-signal-handler): abort raises the signal, so nothing is interrupted

// Allocates nothing. Of several threads that fail together, one speaks.
G_NORETURN static void give_up(const char *cause)
{
    static atomic_flag leaving = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&leaving))
        g_usleep(G_USEC_PER_SEC);
    outfile_abandon_all();
    system_alert(cause);
    char line[LONGEST_LINE];
    snprintf(line, sizeof line, "kreel: %s\n", cause);
    system_exit_now(EXIT_FAILURE, line);
}

static void on_error(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                     const char *message, void *data G_GNUC_UNUSED)
{
    give_up(strstr(message, "failed to allocate") ? OUT_OF_MEMORY
            : strstr(message, "creating thread")  ? OUT_OF_THREADS
                                                  : message);
}

// GLib aborts if it has no room even for its message, and so does LLVM's OpenMP. Any other abort
// is a bug, and goes ahead once this returns.
static void on_abort(int number G_GNUC_UNUSED)
{
    if (errno == ENOMEM)
        give_up(OUT_OF_MEMORY);
    outfile_abandon_all();
}

// NOLINTEND(bugprone-signal-handler)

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

    // GLib and OpenMP end the program when they can have no more memory or threads. From now on
    // that, and any g_error, is a message and exit status 1, and leaves no unfinished file.
    GLogLevelFlags errors = G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION;
    g_log_set_handler("GLib", errors, on_error, NULL);
    g_log_set_handler(G_LOG_DOMAIN, errors, on_error, NULL);
    signal(SIGABRT, on_abort);
    atexit(outfile_abandon_all); // GCC's OpenMP gives its own message, and calls exit
    return &interruption.job;
}

void interrupt_defer(bool deferred)
{
    interruption.deferred = deferred;
}
