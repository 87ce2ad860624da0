#include "cli/commands.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/interrupt.h"
#include "cli/options.h"

#include <omp.h>
#include <stdlib.h>

static bool follow(const Request *request, Job *job, GError **error)
{
    if (request->threads > 0)
        omp_set_num_threads((int)request->threads);
    if (request->help)
        help_print(request);
    else if (request->version)
        version_print();
    else
        return command_perform(request, job, error);
    return true;
}

static int report_failure(const GError *error, const Job *job)
{
    // A signal can surface as any failed call.
    if (job_cancelled(job))
        return EXIT_INTERRUPTED;
    if (!g_error_matches(error, KREEL_ERROR, ERROR_CANCELLED))
        console_notice("%s", error->message);
    return g_error_matches(error, KREEL_ERROR, ERROR_USAGE) ? EXIT_USAGE : EXIT_FAILURE;
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    Job *job = interrupt_install();
    g_autoptr(GError) error = NULL;
    g_auto(Request) request = {0};
    if (!request_parse(&request, (const char *const *)argv, &error)) {
        console_notice("%s", error->message);
        fprintf(stderr, "Try 'kreel %s%s--help'.\n", command_table[request.command].name,
                request.command_named ? " " : "");
        return EXIT_USAGE;
    }
    if (!console_open(&error) || !follow(&request, job, &error) || !console_flush(&error))
        return report_failure(error, job);
    return EXIT_SUCCESS;
}
