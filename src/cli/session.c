#include "cli/session.h"

#include "cli/console.h"
#include "cli/grid.h"
#include "cli/options.h"
#include "cli/progress.h"

const char *const stage_names[STAGE_COUNT] = {"read", "prepare", "cluster", "write"};

Session session_new(const Request *request, Job *job)
{
    return (Session){
        .request = request,
        .job = job,
        .claims = g_ptr_array_new_with_free_func(g_free),
        .said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .lap_started = g_get_monotonic_time(),
    };
}

void session_clear(Session *session)
{
    g_clear_pointer(&session->table, table_unref);
    g_ptr_array_unref(session->claims);
    g_hash_table_unref(session->said);
}

void session_lap(Session *session, Stage stage)
{
    gint64 now = g_get_monotonic_time();
    session->seconds[stage] += (double)(now - session->lap_started) / G_USEC_PER_SEC;
    session->lap_started = now;
}

void session_print_timing(const Session *session)
{
    g_autoptr(GString) line = g_string_new("timing:");
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (session->seconds[stage] > 0)
            g_string_append_printf(line, "%s %s %s s", stage ? "," : "", stage_names[stage],
                                   cell_fixed(session->seconds[stage], 4).text);
    }
    if (session->frames > 0)
        g_string_append_printf(line, " (%zu frame%s)", session->frames,
                               text_plural(session->frames));
    console_notice("%s", line->str);
}

static void say_notices(Session *session, const GPtrArray *notices)
{
    for (guint i = 0; notices && i < notices->len; i++) {
        if (g_hash_table_add(session->said, g_strdup(notices->pdata[i])))
            console_notice("%s", (const char *)notices->pdata[i]);
    }
}

static Table *read_table(const Recipe *recipe, Job *job, GError **error)
{
    // A bar would be drawn over what is being typed.
    bool typed = g_strcmp0(recipe->path, "-") == 0 && console_is_terminal(stdin);
    G_GNUC_UNUSED g_autoptr(Progress) bar = typed ? NULL : progress_new("Reading", job);
    return table_read(recipe->path, &recipe->table, job, error);
}

bool session_read(Session *session, GError **error)
{
    const Request *request = session->request;
    session->table = read_table(&request->recipe, session->job, error);
    if (!session->table)
        return false;
    say_notices(session, session->table->notices);
    session_lap(session, STAGE_READ);
    return (!request->assignments_path ||
            session_claim(session, request->assignments_path, error)) &&
           (!request->centres_path || session_claim(session, request->centres_path, error));
}

Dataset *session_choose(Session *session, const char *features, GError **error)
{
    DatasetOptions options = session->request->recipe.dataset;
    options.features = features;
    Dataset *dataset = dataset_new(session->table, &options, error);
    if (dataset)
        say_notices(session, dataset->notices);
    session_lap(session, STAGE_PREPARE);
    return dataset;
}

// These are not errors, since one of several videos may have what another lacks.
static void say_what_cannot_be_shown(const View *view, const Space *space)
{
    if (view->by_class && !space->dataset->classes)
        console_notice("--show classes: the rows have no classes; name their column with --label");
    if (view->loadings && !space->loadings)
        console_notice("--show loadings: with three features or fewer, there is no PCA");
}

Space *session_prepare(Session *session, Dataset *dataset, GError **error)
{
    const Request *request = session->request;
    Progress *bar = progress_new("Preparing", session->job);
    Space *space =
        space_new(dataset, &request->recipe.space, request_exports(request), session->job, error);
    g_clear_pointer(&bar, progress_free);
    if (space)
        say_what_cannot_be_shown(&request->view, space);
    session_lap(session, STAGE_PREPARE);
    return space;
}

Space *session_open(Session *session, const char **picture, GError **error)
{
    const Request *request = session->request;
    if (!session_read(session, error))
        return NULL;
    g_autoptr(Dataset) dataset = session_choose(session, request->recipe.dataset.features, error);
    if (!dataset)
        return NULL;
    if (request_exports(request)) {
        g_autofree char *name = g_strconcat(command_table[request->command].name, ".",
                                            request_extension(request), NULL);
        *picture = session_claim_picture(session, name, error);
        if (!*picture)
            return NULL;
    }
    return session_prepare(session, dataset, error);
}

Run *session_cluster(Session *session, const Space *space, size_t k, GError **error)
{
    Recipe recipe = session->request->recipe;
    recipe.kmeans.k = k;
    recipe.kmeans.with_error = session->request->trace;
    PROGRESS_SCOPE("Clustering", session->job);
    g_autoptr(Run) run = recipe_start(&recipe, space, session->job, error);
    if (!run || !run_compute(run, session->job, error))
        return NULL;
    session_lap(session, STAGE_CLUSTER);
    return g_steal_pointer(&run);
}
