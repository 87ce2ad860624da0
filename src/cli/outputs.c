#include "cli/outputs.h"

#include "cli/csv.h"
#include "cli/interrupt.h"
#include "model/model.h"
#include "render/png.h"
#include "report/console.h"
#include "scene/film.h"
#include "scene/repaint.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <glib/gstdio.h>

enum { MOST_STILLS = 1000 };

// Its strings are interned.
typedef struct {
    const char *path;
    const char *identity; // the same for every spelling of one file's path
    bool replace;
    size_t step; // what a still shows, as --iteration and --phase say it
    const char *phase;
} Claim;

static GStrv list_inputs(const CommandContext *context)
{
    const MethodOptions *options = &context->arguments->recipe.options;
    const char *others[] = {options->start.kind == START_FILE ? options->start.path : NULL,
                            context->arguments->task_options.answer,
                            context->arguments->model_path};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)context->table->inputs);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (others[i])
            g_strv_builder_add(builder, others[i]);
    return g_strv_builder_end(builder);
}

// While a list of open files lasts, a signal only cancels the job.
static GPtrArray *files_begin(void)
{
    interrupt_defer(true);
    return g_ptr_array_new_with_free_func((GDestroyNotify)outfile_free);
}

// Removes what was not put in place. Returns `succeeded`, unless a signal has come meanwhile.
static bool files_end(const CommandContext *context, GPtrArray *files, bool succeeded,
                      GError **error)
{
    g_ptr_array_unref(files);
    interrupt_defer(false);
    return succeeded && job_continues(context->job, error);
}

static OutFile *files_open(const CommandContext *context, GPtrArray *files, const Claim *claim,
                           GError **error)
{
    g_auto(GStrv) inputs = list_inputs(context);
    OutFileRules rules = {
        .replace = claim->replace, .inputs = (const char *const *)inputs, .waits = true};
    OutFile *file =
        job_continues(context->job, error) ? outfile_open(claim->path, rules, error) : NULL;
    if (file)
        g_ptr_array_add(files, file);
    return file;
}

static bool can_write(const CommandContext *context, Claim *claim, GError **error)
{
    GPtrArray *files = files_begin();
    OutFile *file = files_open(context, files, claim, error);
    g_autofree char *identity = file ? outfile_identity(file) : NULL;
    claim->identity = g_intern_string(identity);
    return files_end(context, files, file != NULL, error);
}

static bool try_claim(const CommandContext *context, Claim *claim, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    if (can_write(context, claim, &refusal))
        return true;
    g_autofree char *question = g_strdup_printf("%s already exists. Replace it?", claim->path);
    if (!g_error_matches(refusal, KREEL_ERROR, ERROR_EXISTS) || !console_confirm(question)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    claim->replace = true;
    return can_write(context, claim, error);
}

static bool claim_path(CommandContext *context, const char *path, size_t step, const char *phase,
                       GError **error)
{
    Claim claim = {.path = g_intern_string(path),
                   .replace = context->arguments->force,
                   .step = step,
                   .phase = phase};
    if (!try_claim(context, &claim, error))
        return false;
    for (guint i = 0; i < context->claims->len; i++) {
        const Claim *earlier = context->claims->pdata[i];
        if (earlier->identity == claim.identity && !outfile_is_stream(path))
            return refuse(error, "two of the outputs would both be %s", path);
    }
    g_ptr_array_add(context->claims, g_memdup2(&claim, sizeof claim));
    return true;
}

bool output_claim_data(CommandContext *context, GError **error)
{
    if (context->arguments->data_paths[DATA_REPAINTED] && context->table->picture_width == 0)
        return refuse(error, "--repainted is for a picture, and the input is no picture");
    for (DataFile file = 0; file < DATA_COUNT; file++) {
        const char *path = context->arguments->data_paths[file];
        if (path && !claim_path(context, path, 0, NULL, error))
            return false;
    }
    return true;
}

const char *output_claim_picture(CommandContext *context, const Analysis *analysis,
                                 const char *extension, GError **error)
{
    const Arguments *arguments = context->arguments;
    size_t step = arguments->phase ? arguments->iteration : 0;
    bool every = arguments->iteration == EVERY_ITERATION;
    g_autofree char *ending = every ? g_strdup("")
                                    : scene_type_still_ending(arguments_scene_type(arguments), step,
                                                              arguments->phase, extension);
    const char *stem = command_table[arguments->command].file_stem;
    g_autofree char *name = stem ? g_strconcat(stem, ending, NULL)
                                 : task_file_name(arguments_task(arguments), analysis, ending);
    g_autofree char *path =
        arguments->output_is_folder
            ? g_build_filename(arguments->output ? arguments->output : "", name, NULL)
            : g_strdup(arguments->output);
    bool claimed =
        every || claim_path(context, path, arguments->iteration, arguments->phase, error);
    return claimed ? g_intern_string(path) : NULL;
}

// Adds a path for each half-step. They sort in order, since the start is step 0.
static bool claim_stills(CommandContext *context, const Scene *scene, const char *stem,
                         GPtrArray *paths, GError **error)
{
    const char *const *phases = scene->type->timeline->phase_names;
    const char *wanted = context->arguments->phase;
    size_t steps = scene_length(scene);
    size_t parts = phases ? g_strv_length((char **)phases) - 1 : 1;
    if (steps * parts > MOST_STILLS)
        return fail(error, "--iteration all writes at most %s pictures, and this run needs %s",
                    text_count(MOST_STILLS).text, text_count(steps * parts).text);
    for (size_t i = phases ? 0 : 1; i <= steps * parts; i++) {
        size_t step = blocks_needed(i, parts);
        const char *phase = phases ? phases[i == 0 ? 0 : (i - 1) % parts + 1] : NULL;
        if (wanted && g_strcmp0(wanted, phase) != 0)
            continue;
        g_autofree char *path =
            g_strdup_printf("%s_step_%0*zu%s%s.png", stem, snprintf(NULL, 0, "%zu", steps), step,
                            phase ? "_" : "", phase ? phase : "");
        if (!claim_path(context, path, step, phase, error))
            return false;
        g_ptr_array_add(paths, (char *)g_intern_string(path));
    }
    return true;
}

static const Claim *find_claim(const CommandContext *context, const char *path)
{
    Claim **claim = (Claim **)context->claims->pdata;
    while (!g_str_equal((*claim)->path, path))
        claim++;
    return *claim;
}

// NULL for standard output, which may be the same terminal.
static Progress *start_bar(const CommandContext *context, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *label = g_strconcat("Writing ", name, NULL);
    return g_str_equal(path, STANDARD_OUTPUT) ? NULL : progress_new(label, context->job);
}

// NULL if the scene has no such iteration.
static Film *film_new(const Arguments *arguments, Scene *scene, const Claim *claim, GError **error)
{
    size_t length = scene_length(scene);
    if (claim->step > length) {
        const char *step = scene_cuts(scene) ? "merge" : "iteration";
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "there is no %s %zu: this run ends with %s %zu", step, claim->step, step,
                    length);
        return NULL;
    }
    bool still = encoding_is_still(arguments->encoding);
    Frame frame = {
        .scene = scene,
        .view = arguments->view,
        .playhead = (double)(claim->step > 0 ? claim->step : length),
        .k = scene->analysis->recipe.options.k,
        .overview = still && claim->step == 0 && !claim->phase,
    };
    if (claim->phase && !method_find_phase(scene->analysis->recipe.method, claim->phase,
                                           claim->step, length, &frame.playhead, error))
        return NULL;
    frame_open(&frame, false);
    FilmFormat format = encoding_fit(arguments->encoding, arguments->format);
    if (frame.overview && scene->type->overview_size && !arguments_give(arguments, "size"))
        scene->type->overview_size(&frame, &format.width, &format.height);
    if (encoding_has_stops(arguments->encoding))
        return film_of_steps(&frame, format);
    return still ? film_of_frame(&frame, format) : film_of_scene(&frame, format);
}

static bool write_picture(CommandContext *context, GPtrArray *files, Scene *scene, const char *path,
                          GError **error)
{
    const Claim *claim = find_claim(context, path);
    g_autoptr(Film) film = film_new(context->arguments, scene, claim, error);
    Encoding encoding;
    if (!film || !encoding_choose(&encoding, path, context->arguments->codec, error))
        return false;
    context->frames += film->frames;
    g_autoptr(Progress) bar G_GNUC_UNUSED = start_bar(context, path);
    OutFile *file = files_open(context, files, claim, error);
    return file && export_film(film, encoding, file, context->job, error);
}

static bool write_repainted(const Analysis *analysis, FILE *stream, GError **error)
{
    size_t count = analysis->table->values.rows;
    size_t width = analysis->table->picture_width;
    memory_autofree uint32_t *pixels = repaint_picture(analysis, error);
    if (!pixels || !memory_suffices((double)count * PNG_BYTES_PER_PIXEL, error))
        return false;
    g_autoptr(GBytes) png =
        png_encode((Image){pixels, (int)width, (int)(count / width)}, false, error);
    if (png)
        fwrite(g_bytes_get_data(png, NULL), 1, g_bytes_get_size(png), stream);
    return png != NULL;
}

// What is written: a study, or else labels that none has made.
typedef struct {
    const Study *study;
    const Dataset *dataset;
    const uint32_t *labels;
    size_t k;
} Contents;

static bool write_contents(const CommandContext *context, const Contents *contents, DataFile file,
                           FILE *stream, GError **error)
{
    const Analysis *analysis = contents->study ? contents->study->analysis : NULL;
    switch (file) {
    case DATA_ASSIGNMENTS:
        return csv_write_assignments(analysis, stream, context->job, error);
    case DATA_CENTRES:
        return csv_write_centres(analysis, stream, context->job, error);
    case DATA_REPAINTED:
        return write_repainted(analysis, stream, error);
    case DATA_REPORT:
        console_divert(stream);
        contents->study->task->print(contents->study);
        console_divert(NULL);
        return true;
    case DATA_TABLE:
        return analysis ? labelled_write(analysis, context->arguments->extras, stream, context->job,
                                         error)
                        : labelled_write_labels(contents->dataset, contents->labels, contents->k,
                                                stream, context->job, error);
    default:
        return model_write(analysis, stream, error);
    }
}

// What a file would hold a copy of, in words; NULL for none.
static const char *rows_held(const Contents *contents, DataFile file)
{
    return file == DATA_MODEL && contents->study ? model_rows_held(contents->study->analysis)
                                                 : NULL;
}

// A folder's model is left out if it would hold a copy of rows, unless --model asks for it.
static bool is_withheld(const CommandContext *context, const Contents *contents, DataFile file)
{
    return rows_held(contents, file) && !arguments_give(context->arguments, "model");
}

static bool write_data(const CommandContext *context, GPtrArray *files, const Contents *contents,
                       GError **error)
{
    for (DataFile kind = 0; kind < DATA_COUNT; kind++) {
        const char *path = context->arguments->data_paths[kind];
        if (!path || is_withheld(context, contents, kind))
            continue;
        g_autoptr(Progress) bar G_GNUC_UNUSED = start_bar(context, path);
        OutFile *file = files_open(context, files, find_claim(context, path), error);
        if (!file || !write_contents(context, contents, kind, file->stream, error) ||
            !outfile_commit(file, error))
            return false;
    }
    return true;
}

static void finish_data(const CommandContext *context, const Contents *contents, DataFile file,
                        const char *path)
{
    const char *held = rows_held(contents, file);
    if (is_withheld(context, contents, file)) {
        // An older one would be taken for this table's.
        bool removed = find_claim(context, path)->replace && g_unlink(path) == 0;
        console_notice("%s, since it would hold a copy of %s (--model FILE writes one)",
                       removed ? "removed the older model and wrote none" : "wrote no model", held);
        return;
    }
    if (!outfile_is_stream(path))
        console_notice("wrote %s", path);
    if (held)
        console_notice("the model holds a copy of %s, so share it only as you would the data",
                       held);
    g_autofree char *name =
        file == DATA_TABLE ? labelled_column_name(context->table, "cluster") : NULL;
    if (name && !g_str_equal(name, "cluster"))
        console_notice("the input has a column called cluster, so the new one is %s", name);
}

// No file is replaced until all are whole.
static bool write_all(CommandContext *context, const Contents *contents, Scene *scene,
                      const char *const *pictures, GError **error)
{
    GPtrArray *files = files_begin();
    bool written = write_data(context, files, contents, error);
    for (; written && *pictures; pictures++)
        written = write_picture(context, files, scene, *pictures, error);
    written = written && job_continues(context->job, error) &&
              outfile_place_all((OutFile **)files->pdata, files->len, error);
    for (DataFile file = 0; written && file < DATA_COUNT; file++)
        if (context->arguments->data_paths[file])
            finish_data(context, contents, file, context->arguments->data_paths[file]);
    if (context->claims->len > 0)
        context_lap(context, LAP_WRITE);
    return files_end(context, files, written, error);
}

static void announce(const CommandContext *context, const char *const *pictures)
{
    for (; *pictures && !outfile_is_stream(*pictures); pictures++) {
        if (arguments_want_summary(context->arguments))
            console_result(*pictures);
        else
            console_notice("wrote %s", *pictures);
    }
    fflush(stdout);
}

bool output_write(CommandContext *context, Study *study, const char *const *pictures,
                  GError **error)
{
    g_autoptr(Scene) scene = *pictures ? scene_new(study, NULL, error) : NULL;
    Contents contents = {.study = study};
    if (!scene || context->arguments->iteration != EVERY_ITERATION)
        return (scene || !*pictures) && write_all(context, &contents, scene, pictures, error);
    g_autoptr(GPtrArray) stills = g_ptr_array_new();
    if (!claim_stills(context, scene, *pictures, stills, error))
        return false;
    g_ptr_array_add(stills, NULL);
    if (!write_all(context, &contents, scene, (void *)stills->pdata, error))
        return false;
    announce(context, (void *)stills->pdata);
    return true;
}

bool output_write_labels(CommandContext *context, const Dataset *dataset, const uint32_t *labels,
                         size_t k, GError **error)
{
    Contents contents = {.dataset = dataset, .labels = labels, .k = k};
    return write_all(context, &contents, NULL, (const char *[]){NULL}, error);
}

void output_announce(const CommandContext *context, const char *const *pictures)
{
    if (context->arguments->iteration != EVERY_ITERATION)
        announce(context, pictures);
}
