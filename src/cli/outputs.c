// The files that a session writes: claimed before the work, and open only while being written.
#include "cli/console.h"
#include "cli/csv.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/session.h"

#include <errno.h>
#include <stdlib.h>

// Its strings are interned.
typedef struct {
    const char *path;
    const char *identity; // the same for every spelling of one file's path
    bool replace;
} Claim;

// Writes the file's contents, and commits it.
typedef bool Writer(const Session *session, const void *subject, OutFile *file, GError **error);

static const char *identify(const OutFile *file)
{
    const char *path = file->resolved ? file->resolved : file->path;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = realpath(folder, NULL);
    g_autofree char *identity = g_build_filename(real_folder ? real_folder : folder, name, NULL);
    return g_intern_string(identity);
}

// With no writer, it only tries whether the file could be written.
static bool write_file(const Session *session, Claim *claim, Writer *writer, const void *subject,
                       GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)session->table->inputs);
    if (session->request->recipe.centres_path)
        g_strv_builder_add(builder, session->request->recipe.centres_path);
    g_auto(GStrv) inputs = g_strv_builder_end(builder);
    OutFileRules rules = {.replace = claim->replace, .inputs = (const char *const *)inputs};

    interrupt_defer(true);
    OutFile *file =
        job_continues(session->job, error) ? outfile_open(claim->path, rules, error) : NULL;
    if (file)
        claim->identity = identify(file);
    bool written = file && (!writer || writer(session, subject, file, error));
    g_clear_pointer(&file, outfile_free);
    interrupt_defer(false);
    return written && job_continues(session->job, error);
}

static bool try_claim(const Session *session, Claim *claim, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    if (write_file(session, claim, NULL, NULL, &refusal))
        return true;
    g_autofree char *question = g_strdup_printf("%s already exists. Replace it?", claim->path);
    if (!g_error_matches(refusal, KREEL_ERROR, ERROR_EXISTS) || !console_confirm(question)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    claim->replace = true;
    return write_file(session, claim, NULL, NULL, error);
}

bool session_claim(Session *session, const char *path, GError **error)
{
    Claim claim = {.path = g_intern_string(path), .replace = session->request->force};
    if (!try_claim(session, &claim, error))
        return false;
    for (guint i = 0; i < session->claims->len; i++) {
        const Claim *earlier = session->claims->pdata[i];
        if (earlier->identity == claim.identity && !outfile_is_stream(path))
            return refuse(error, "two of the outputs would both be %s", path);
    }
    g_ptr_array_add(session->claims, g_memdup2(&claim, sizeof claim));
    return true;
}

bool output_make_folder(const Request *request, GError **error)
{
    const char *output = request->output;
    return !output || !request->output_is_folder || g_mkdir_with_parents(output, 0777) == 0 ||
           fail(error, "cannot make the folder %s: %s", output, g_strerror(errno));
}

const char *session_claim_picture(Session *session, const char *name, GError **error)
{
    const Request *request = session->request;
    g_autofree char *path =
        request->output_is_folder
            ? g_build_filename(request->output ? request->output : "", name, NULL)
            : g_strdup(request->output);
    bool claimed = output_make_folder(request, error) && session_claim(session, path, error);
    return claimed ? g_intern_string(path) : NULL;
}

static bool write_claimed(Session *session, const char *path, Writer *writer, const void *subject,
                          GError **error)
{
    Claim **claim = (Claim **)session->claims->pdata;
    while (!g_str_equal((*claim)->path, path))
        claim++;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *label = g_strconcat("Writing ", name, NULL);
    G_GNUC_UNUSED g_autoptr(Progress) bar =
        g_str_equal(path, STANDARD_OUTPUT) ? NULL : progress_new(label, session->job);
    bool written = write_file(session, *claim, writer, subject, error);
    session_lap(session, STAGE_WRITE);
    return written;
}

static bool write_film(const Session *session, const void *film, OutFile *file, GError **error)
{
    return export_film(film, session->request->encoding, file, session->job, error);
}

static bool write_assignments(const Session *session, const void *grouping, OutFile *file,
                              GError **error)
{
    return csv_write_assignments(grouping, file->stream, session->job, error) &&
           outfile_commit(file, error);
}

static bool write_centres(const Session *session, const void *grouping, OutFile *file,
                          GError **error)
{
    csv_write_centres(grouping, file->stream);
    return job_continues(session->job, error) && outfile_commit(file, error);
}

bool session_write_film(Session *session, const Film *film, const char *path, GError **error)
{
    session->frames += film->frames;
    return write_claimed(session, path, write_film, film, error);
}

static bool write_csv(Session *session, const char *path, Writer *writer, const Grouping *grouping,
                      GError **error)
{
    if (!path)
        return true;
    if (!write_claimed(session, path, writer, grouping, error))
        return false;
    if (!outfile_is_stream(path))
        console_notice("wrote %s", path);
    return true;
}

bool session_write_csv(Session *session, const Grouping *grouping, GError **error)
{
    const Request *request = session->request;
    return write_csv(session, request->assignments_path, write_assignments, grouping, error) &&
           write_csv(session, request->centres_path, write_centres, grouping, error);
}

void session_announce(const Session *session, const char *path)
{
    if (outfile_is_stream(path))
        return;
    if (request_wants_summary(session->request))
        console_result(path);
    else
        console_notice("wrote %s", path);
    fflush(stdout);
}
