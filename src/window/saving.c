#include "window/saving.h"

#include "scene/film.h"

#include <omp.h>

struct Saving {
    SaveKind kind;
    Frame frame;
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

static void *save(void *data)
{
    Saving *saving = data;
    omp_set_num_threads(saving->threads);
    g_autoptr(Film) film = saving->kind == SAVE_FILM
                               ? film_of_scene(&saving->frame, saving->format)
                               : film_of_frame(&saving->frame, saving->format);
    export_film(film, saving->encoding, saving->file, &saving->job, &saving->error);
    saving->ended = true;
    return NULL;
}

// K_2_F_all.avi, K_2_F_all_step_9.png, or K_2_F_all_step_9_assign.png
static char *file_name(const Frame *frame, SaveKind kind)
{
    const Scene *scene = frame->scene;
    if (kind == SAVE_FILM || scene_length(scene) == 0)
        return analysis_file_name(scene->analysis,
                                  kind == SAVE_FILM && scene->type->length ? ".avi" : ".png");
    g_autofree char *ending =
        scene_type_still_ending(scene->type, frame_step(frame), frame_phase(frame), ".png");
    return analysis_file_name(scene->analysis, ending);
}

static void open_and_start(App *app, bool replace)
{
    Saving *saving = app->saving;
    g_autofree char *path = g_build_filename(app->options->folder, saving->name, NULL);
    OutFileRules rules = {.replace = replace,
                          .inputs =
                              (const char *const *)saving->frame.scene->analysis->table->inputs};
    bool is_video = g_str_has_suffix(path, ".avi");
    g_autoptr(GError) error = NULL;
    if (encoding_choose(&saving->encoding, path, is_video ? app->options->codec : CODEC_DEFAULT,
                        &error) &&
        encoding_check(saving->encoding, app->options->format, &error))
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
    const Frame *frame = &app->shown.frame;
    if (app->saving) {
        app_notify(app, "%s is still being written", app->saving->name);
        return;
    }
    if (kind == SAVE_FILM && frame->scene->analysis->stage != STAGE_DONE) {
        app_notify(app, "The run can be exported once it has been computed to its end");
        return;
    }
    app->saving = g_new0(Saving, 1);
    app->saving->kind = kind;
    app->saving->frame = frame_copy(frame);
    app->saving->name = file_name(frame, kind);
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
    frame_clear(&saving->frame);
    g_free(saving->name);
    g_free(saving);
}
