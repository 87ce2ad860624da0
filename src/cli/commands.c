// The short commands, and the choice among all of them.
#include "cli/commands.h"

#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "scene/films.h"

static bool command_inspect(Session *session, GError **error)
{
    if (!session_read(session, error))
        return false;
    summary_print_table(session->table);
    return true;
}

static Sweep *compute_sweep(Session *session, const Space *space, GError **error)
{
    const Request *request = session->request;
    PROGRESS_SCOPE("Trying each k", session->job);
    Sweep *sweep = sweep_new(space_observations(space), &g_array_index(request->ks, size_t, 0),
                             request->ks->len, &request->recipe.kmeans, session->job, error);
    session_lap(session, STAGE_CLUSTER);
    return sweep;
}

static bool command_sweep(Session *session, GError **error)
{
    const Request *request = session->request;
    const char *picture = NULL;
    g_autoptr(Space) space = session_open(session, &picture, error);
    g_autoptr(Sweep) sweep = space ? compute_sweep(session, space, error) : NULL;
    if (!sweep)
        return false;
    if (sweep->count < request->ks->len)
        console_notice("the sweep ends at k = %zu, as there are too few distinct rows for more",
                       sweep->entries[sweep->count - 1].k);
    if (picture) {
        FilmFormat format = encoding_fit(request->encoding, request->format);
        g_autoptr(Film) film = sweep_still_new(space, sweep, &request->view, format, error);
        if (!film || !session_write_film(session, film, picture, error))
            return false;
    }
    if (request->json)
        json_report_sweep(session, space, sweep);
    if (request_wants_summary(request)) {
        summary_print_input(space);
        summary_print_sweep(space, sweep);
    }
    if (picture)
        session_announce(session, picture);
    return true;
}

static void tell(const char *text)
{
    console_notice("%s", text);
}

static bool open_window(const Request *request, Job *job, GError **error)
{
    g_autoptr(GArray) usual_ks = g_array_new(FALSE, FALSE, sizeof(size_t));
    append_usual_sweep(usual_ks);
    bool sweep = request->command == COMMAND_SWEEP;
    Recipe recipe = request->recipe;
    if (sweep)
        recipe.kmeans.k = recipe_default().kmeans.k;
    WindowOptions options = {
        .recipe = &recipe,
        .view = request->view,
        .page = sweep                              ? PAGE_SWEEP
                : request->command == COMMAND_TREE ? PAGE_TREE
                                                   : PAGE_KMEANS,
        .sweep_ks = sweep ? request->ks : usual_ks,
        .paused = request->paused,
        .timing = request->timing,
        .renderer = request->renderer,
        .format = request->format,
        .codec = request->codec,
        .folder = request->output ? request->output : ".",
        .notice = tell,
        .command_line = request_command_line,
    };
    interrupt_defer(true); // the window may be exporting at any moment
    return output_make_folder(request, error) && window_run(&options, job, error);
}

bool command_perform(const Request *request, Job *job, GError **error)
{
    static bool (*const performers[COMMAND_COUNT])(Session *, GError **) = {
        [COMMAND_EXPORT] = command_export,   [COMMAND_RUN] = command_run,
        [COMMAND_TREE] = command_tree,       [COMMAND_SWEEP] = command_sweep,
        [COMMAND_INSPECT] = command_inspect,
    };
    if (request->window)
        return open_window(request, job, error);
    g_auto(Session) session = session_new(request, job);
    if (!performers[request->command](&session, error))
        return false;
    if (request->timing && !request->json)
        session_print_timing(&session);
    return true;
}
