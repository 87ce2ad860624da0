// kreel run and kreel export.
#include "cli/commands.h"

#include "cli/console.h"
#include "cli/json.h"
#include "cli/summary.h"
#include "scene/films.h"

// For when there is no summary to say so.
static void warn_about(const Run *run)
{
    size_t reseeded = 0;
    for (size_t i = 0; i < run_length(run); i++)
        reseeded += run_iteration(run, i)->reseeded;
    if (reseeded > 0)
        console_notice("an empty cluster was reseeded at a random row, %zu time%s", reseeded,
                       text_plural(reseeded));
    if (!run_result(run)->converged)
        console_notice("k-means did not converge in %zu iteration%s; raise --max-iter",
                       run_length(run), text_plural(run_length(run)));
}

static bool report_run(const Session *session, const Run *run, const Grouping *grouping,
                       GError **error)
{
    const Request *request = session->request;
    const Space *space = grouping->space;
    if (!request_wants_summary(request)) {
        warn_about(run);
        if (request->json)
            json_report_run(session, run, grouping);
        return true;
    }
    summary_print_input(space);
    if (request->trace) {
        summary_print_trace(space, run);
        return true;
    }
    summary_print_course(&request->recipe, space, run);
    const RunResult *result = run_result(run);
    return summary_print_clusters(grouping, result->sse, result->error, session->job, error);
}

bool command_run(Session *session, GError **error)
{
    g_autoptr(Space) space = session_open(session, NULL, error);
    if (!space)
        return false;
    g_autoptr(Run) run = session_cluster(session, space, session->request->recipe.kmeans.k, error);
    if (!run)
        return false;
    g_auto(Grouping) grouping = grouping_of_run(space, run);
    return session_write_csv(session, &grouping, error) &&
           report_run(session, run, &grouping, error);
}

static Film *film_new(const Request *request, Space *space, Run *run, GError **error)
{
    FilmFormat format = encoding_fit(request->encoding, request->format);
    if (!encoding_is_still(request->encoding))
        return kmeans_film_new(space, run, &request->view, format, error);
    size_t length = run_length(run);
    if (request->iteration > length) {
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "there is no iteration %zu: this run ends with iteration %zu",
                    request->iteration, length);
        return NULL;
    }
    size_t iteration = request->iteration > 0 ? request->iteration : length;
    return kmeans_still_new(space, run, iteration - 1, &request->view, format, error);
}

static bool export_one(Session *session, Space *space, size_t k, const char *path, GError **error)
{
    g_autoptr(Run) run = session_cluster(session, space, k, error);
    if (!run)
        return false;
    warn_about(run);
    g_autoptr(Film) film = film_new(session->request, space, run, error);
    g_auto(Grouping) grouping = grouping_of_run(space, run);
    if (!film || !session_write_film(session, film, path, error))
        return false;
    session_announce(session, path);
    return session_write_csv(session, &grouping, error);
}

// Chooses each list of features, and claims a path for it with each k.
static bool plan_exports(Session *session, GPtrArray *datasets, GPtrArray *paths, GError **error)
{
    const Request *request = session->request;
    for (guint list = 0; list < request->feature_lists->len; list++) {
        Dataset *dataset = session_choose(session, request->feature_lists->pdata[list], error);
        if (!dataset)
            return false;
        g_ptr_array_add(datasets, dataset);
        for (guint i = 0; i < request->ks->len; i++) {
            size_t k = g_array_index(request->ks, size_t, i);
            g_autofree char *name = result_file_name(dataset, k, request_extension(request));
            const char *path = session_claim_picture(session, name, error);
            if (!path)
                return false;
            g_ptr_array_add(paths, (char *)path);
        }
    }
    return true;
}

bool command_export(Session *session, GError **error)
{
    const GArray *ks = session->request->ks;
    g_autoptr(GPtrArray) datasets = g_ptr_array_new_with_free_func((GDestroyNotify)dataset_unref);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    if (!session_read(session, error) || !plan_exports(session, datasets, paths, error))
        return false;
    for (void **path = paths->pdata; datasets->len > 0;) {
        g_autoptr(Dataset) dataset = g_ptr_array_steal_index(datasets, 0);
        g_autoptr(Space) space = session_prepare(session, dataset, error);
        if (!space)
            return false;
        for (guint i = 0; i < ks->len; i++) {
            if (!export_one(session, space, g_array_index(ks, size_t, i), *path++, error))
                return false;
        }
    }
    return true;
}
