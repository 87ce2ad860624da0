#include "cli/commands/commands.h"
#include "cli/interrupt.h"
#include "cli/options/option.h"
#include "report/console.h"
#include "util/system.h"

#include <omp.h>
#include <stdlib.h>

static bool follow(const Arguments *arguments, Job *job, GError **error)
{
    if (arguments->threads > 0)
        omp_set_num_threads((int)arguments->threads);
    if (arguments->help)
        help_print(arguments);
    else if (arguments->version)
        version_print();
    else
        return command_perform(arguments, job, error);
    return true;
}

static int report_failure(const GError *error, const Job *job)
{
    // A signal can surface as any failed call.
    if (job_cancelled(job))
        return EXIT_INTERRUPTED;
    if (!g_error_matches(error, KREEL_ERROR, ERROR_CANCELLED))
        console_error(error->message);
    return g_error_matches(error, KREEL_ERROR, ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    const char *const *words = system_start(argv);
    Job *job = interrupt_install();
    g_autoptr(GError) error = NULL;
    g_auto(Arguments) arguments = {0};
    if (!arguments_parse(&arguments, words, &error)) {
        console_error(error->message);
        fprintf(stderr, "Try 'kreel %s%s--help'.\n", command_table[arguments.command].name,
                *command_table[arguments.command].name ? " " : "");
        return EXIT_USAGE;
    }
    if (!console_open(&error) || !follow(&arguments, job, &error) || !console_flush(&error))
        return report_failure(error, job);
    return EXIT_SUCCESS;
}
