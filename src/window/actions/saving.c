#include "window/actions.h"

#include "model/model.h"
#include "scene/film.h"
#include "scene/opening/opening.h"
#include "table/extended.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

#include <omp.h>

static const char *const extensions[] = {
    [SAVE_AVI] = ".avi",   [SAVE_MP4] = ".mp4", [SAVE_GIF] = ".gif",
    [SAVE_HTML] = ".html", [SAVE_PNG] = ".png", [SAVE_SVG] = ".svg"};

static bool write_rows(Saving *saving)
{
    const Analysis *analysis = saving->frame.scene->analysis;
    FILE *stream = saving->file->stream;
    return saving->kind == SAVE_TABLE
               ? labelled_write(analysis, (LabelledExtras){0}, stream, &saving->job, &saving->error)
               : table_write_extended(analysis->table, &(ExtraColumns){0}, stream, &saving->job,
                                      &saving->error);
}

static bool write_picture(Saving *saving)
{
    Encoding encoding = saving->encoding;
    g_autoptr(Film) film =
        (encoding_is_still(encoding)     ? film_of_frame
         : encoding.container->has_stops ? film_of_steps
                                         : film_of_scene)(&saving->frame, encoding.format);
    return export_film(film, encoding, saving->file, &saving->job, &saving->error);
}

static void *save(void *data)
{
    Saving *saving = data;
    omp_set_num_threads(saving->threads);
    if (saving->kind < SAVE_ROWS ? write_picture(saving) : write_rows(saving))
        outfile_commit(saving->file, &saving->error);
    saving->ended = true;
    return NULL;
}

// painted.csv, or the first of painted_2.csv and so on that is free: rows may have been painted on
// the file of that name. Pasted cells keep their tabs.
static char *rows_file_name(const Analysis *analysis, const char *folder)
{
    const char *extension = analysis->recipe.source.kind == SOURCE_PASTED ? "txt" : "csv";
    for (int number = 1;; number++) {
        g_autofree char *name =
            g_strdup_printf("%s%s%s.%s", analysis->table->title, number > 1 ? "_" : "",
                            number > 1 ? text_fixed(number, 0).text : "", extension);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&name);
    }
}

// K_2_F_all.avi, K_2_F_all_step_9.png, or K_2_F_all_step_9_assign.png
static char *file_name(const Frame *frame, SaveKind kind)
{
    const Scene *scene = frame->scene;
    if (kind == SAVE_TABLE)
        return g_strdup("table.csv");
    if (kind < SAVE_PNG || scene_length(scene) == 0)
        return task_file_name(scene->study->task, scene->analysis, extensions[kind]);
    g_autofree char *ending =
        frame->playhead < 0
            ? g_strdup_printf("_intro_%.0f%s", ceil(frame->playhead) - opening_start(frame->scene),
                              extensions[kind])
            : scene_type_still_ending(scene->type, frame_step(frame), frame_phase(frame),
                                      extensions[kind]);
    return task_file_name(scene->study->task, scene->analysis, ending);
}

void saving_start(App *app, bool replace)
{
    Saving *saving = app->saving;
    g_autofree char *path = g_build_filename(app->folder, saving->name, NULL);
    OutFileRules rules = {.replace = replace,
                          .inputs =
                              (const char *const *)saving->frame.scene->analysis->table->inputs};
    g_autoptr(GError) error = NULL;
    if (saving->kind >= SAVE_ROWS ||
        encoding_choose(&saving->encoding, path,
                        saving->kind == SAVE_AVI ? app->options->codec : CODEC_DEFAULT,
                        saving->format, &error))
        saving->file = outfile_open(path, rules, &error);

    if (saving->file) {
        saving->thread = g_thread_new("save", save, saving);
    } else if (error->code == ERROR_EXISTS) {
        app->overlay = OVERLAY_REPLACE;
    } else {
        app_alarm(app, error);
        g_clear_pointer(&app->saving, saving_free);
    }
}

const char *saving_obstacle(const App *app, SaveKind kind)
{
    const Scene *scene = app_scene(app);
    if (saving_is_running(app->saving))
        return "Another file is still being written";
    if (painting_is_blank(app))
        return "Paint some more points first";
    if (kind == SAVE_ROWS && scene->analysis->recipe.source.kind == SOURCE_PATH)
        return "These rows have not been painted or pasted, so they need no saving";
    if (kind == SAVE_TABLE && app->shown.page != PAGE_RESULT)
        return "The table is saved from the Result page";
    if (kind < SAVE_PNG && !study_is_complete(scene->study))
        return "The run can be exported once it has been computed to its end";
    return kind < SAVE_PNG && scene_length(scene) == 0 ? "This page is a still picture" : NULL;
}

void act_save(App *app, int kind)
{
    const Frame *frame = &app->shown.frame;
    kind = kind == SAVE_AVI && scene_length(frame->scene) == 0 ? SAVE_PNG : kind;
    const char *obstacle = saving_obstacle(app, (SaveKind)kind);
    if (obstacle) {
        app_notify(app, "%s", obstacle);
        return;
    }
    g_clear_pointer(&app->saving, saving_free);
    app->saving = g_new(Saving, 1);
    *app->saving =
        (Saving){.kind = (SaveKind)kind,
                 .frame = frame_copy(frame),
                 .name = kind == SAVE_ROWS ? rows_file_name(frame->scene->analysis, app->folder)
                                           : file_name(frame, (SaveKind)kind),
                 .format = app->format,
                 .threads = omp_get_max_threads()};
    saving_start(app, false);
}

// From now on the rows are read from their file, so a copied command gives just what is shown.
static void go_on_from_file(App *app, const Saving *saving)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    if (recipe.source.table != saving->frame.scene->analysis->table || painting_is_blank(app))
        return;
    unsaved_forget(app, recipe.source.table);
    table_unref(recipe.source.table);
    recipe.source =
        (Source){.path = g_intern_string(saving->file->path), .options = recipe.source.options};
    navigation_revise(app, &recipe, app->shown.frame.playhead);
    app->request = REQUEST_AMENDMENT;
}

void saving_poll(App *app)
{
    if (!saving_is_running(app->saving) && app->overlay != OVERLAY_REPLACE)
        g_clear_pointer(&app->saving, saving_free); // its question was closed without a yes
    Saving *saving = app->saving;
    if (!saving || !saving->ended)
        return;
    if (!saving->error && saving->kind == SAVE_ROWS)
        go_on_from_file(app, saving);
    if (app->overlay == OVERLAY_QUIT && app->unsaved->len == 0) {
        app->overlay = OVERLAY_NONE;
        app->quit = !saving->error;
    }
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
