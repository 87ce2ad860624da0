#include "util/system.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const *system_start(char **argv)
{
    return (const char *const *)argv;
}

void system_on_interrupt(void (*handler)(int))
{
    // Without SA_RESTART, so that a wait on a pipe ends too.
    struct sigaction action = {.sa_handler = handler};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) // as it is under nohup
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void system_exit_now(int status, const char *last_words)
{
    (void)!write(STDERR_FILENO, last_words, strlen(last_words));
    _Exit(status);
}

bool system_started_from_icon(void)
{
    g_autofree char *folder = g_get_current_dir();
    return !isatty(STDIN_FILENO) && !isatty(STDOUT_FILENO) && !isatty(STDERR_FILENO) &&
           (g_str_equal(folder, g_get_home_dir()) || g_str_equal(folder, "/"));
}

// A desktop gives its programs a stderr, and keeps what they write.
void system_alert(const char *message G_GNUC_UNUSED)
{
}

char *system_quote(const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:@_";
    return *word && !word[strspn(word, plain)] ? g_strdup(word) : g_shell_quote(word);
}
