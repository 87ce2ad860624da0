#include "window/saving.h"

#include <omp.h>

struct Saving {
    SaveKind kind;
    Sheet sheet;
    char *name;
    Encoding encoding;
    FilmFormat format;
    int threads;

    OutFile *file;
    GThread *thread; // NULL while the question is open
    Job job;
    GError *error;
    atomic_bool ended;
};

// The page as a film of one frame.
typedef struct {
    Film film;
    const Sheet *sheet;
} Snapshot;

static void compose_snapshot(const Film *film, G_GNUC_UNUSED size_t frame, DrawList *list)
{
    const Sheet *sheet = ((const Snapshot *)film)->sheet;
    Stage stage = stage_begin(list, film->format.width, film->format.height, sheet->view.theme);
    page_kind(sheet)->draw(&stage, sheet, NULL, stage_bounds(&stage));
}

static void *save(void *data)
{
    Saving *saving = data;
    omp_set_num_threads(saving->threads);
    Snapshot snapshot = {{saving->format, 1, 1, compose_snapshot, NULL}, &saving->sheet};
    g_autoptr(Film) film = NULL;
    if (saving->kind == SAVE_FILM)
        film = page_kind(&saving->sheet)->film(&saving->sheet, saving->format, &saving->error);
    if (!saving->error)
        export_film(film ? film : &snapshot.film, saving->encoding, saving->file, &saving->job,
                    &saving->error);
    saving->ended = true;
    return NULL;
}

// K_2_F_all_step_9.png for K_2_F_all.avi
static char *picture_name(const Sheet *sheet)
{
    g_autofree char *stem = page_kind(sheet)->file_name(sheet);
    *strrchr(stem, '.') = '\0';
    if (page_kind(sheet)->length(sheet) == 0)
        return g_strconcat(stem, ".png", NULL);
    return g_strdup_printf("%s_step_%zu.png", stem, sheet_step(sheet));
}

static void open_and_start(App *app, bool replace)
{
    Saving *saving = app->saving;
    g_autofree char *path = g_build_filename(app->options->folder, saving->name, NULL);
    OutFileRules rules = {replace, (const char *const *)saving->sheet.study->table->inputs};
    bool is_video = g_str_has_suffix(path, ".avi");
    g_autoptr(GError) error = NULL;
    if (encoding_choose(&saving->encoding, path, is_video ? app->options->codec : CODEC_DEFAULT,
                        &error))
        saving->file = outfile_open(path, rules, &error);

    if (saving->file) {
        saving->format = encoding_fit(saving->encoding, app->options->format);
        saving->thread = g_thread_new("save", save, saving);
    } else if (error->code == ERROR_EXISTS) {
        app->overlay = OVERLAY_QUESTION;
    } else {
        app_alarm(app, error);
        g_clear_pointer(&app->saving, saving_free);
    }
}

void saving_start(App *app, SaveKind kind)
{
    const Sheet *sheet = &app->sheet;
    if (app->saving) {
        app_notify(app, "%s is still being written", app->saving->name);
        return;
    }
    if (kind == SAVE_FILM && sheet->study->stage != STUDY_DONE) {
        app_notify(app, "The run can be exported once it has been computed to its end");
        return;
    }
    app->saving = g_new0(Saving, 1);
    app->saving->kind = kind;
    app->saving->sheet = sheet_copy(sheet);
    app->saving->name =
        kind == SAVE_FILM ? page_kind(sheet)->file_name(sheet) : picture_name(sheet);
    app->saving->threads = omp_get_max_threads();
    open_and_start(app, false);
}

void saving_answer(App *app, bool replace)
{
    app->overlay = OVERLAY_NONE;
    if (replace)
        open_and_start(app, true);
    else
        g_clear_pointer(&app->saving, saving_free);
}

void saving_poll(App *app)
{
    Saving *saving = app->saving;
    if (!saving || !saving->ended)
        return;
    if (!saving->error)
        app_notify(app, "Saved %s", saving->file->path);
    else if (saving->error->code == ERROR_CANCELLED)
        app_notify(app, "Export cancelled");
    else
        app_alarm(app, saving->error);
    g_clear_pointer(&app->saving, saving_free);
}

bool saving_is_running(const Saving *saving)
{
    return saving && saving->thread;
}

const char *saving_name(const Saving *saving)
{
    return saving->name;
}

Job *saving_job(Saving *saving)
{
    return &saving->job;
}

void saving_free(Saving *saving)
{
    saving->job.cancelled = true;
    if (saving->thread)
        g_thread_join(saving->thread);
    g_clear_pointer(&saving->file, outfile_free);
    g_clear_error(&saving->error);
    sheet_clear(&saving->sheet);
    g_free(saving->name);
    g_free(saving);
}
