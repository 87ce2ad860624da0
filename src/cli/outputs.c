#include "cli/context.h"

#include "cli/csv.h"
#include "cli/interrupt.h"
#include "render/png.h"
#include "report/console.h"
#include "scene/film.h"
#include "scene/repaint.h"
#include "util/blocks.h"
#include "util/memory.h"
#include "util/system.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { MOST_STILLS = 1000 };

// Its strings are interned.
typedef struct {
    const char *path;
    const char *identity; // the same for every spelling of one file's path
    bool replace;
    guint run;
    DataFile contents; // or DATA_NONE for a picture
    size_t step;       // what a still shows, as --iteration and --phase say it
    const char *phase;
    const char *held; // the rows that a model would hold a copy of, in words; NULL for none
} Claim;

static OutFile *open_file(const CommandContext *context, const Claim *claim, GError **error)
{
    const Start *start = &context->arguments->recipe.options.start;
    const char *others[] = {start->kind == START_FILE ? start->path : NULL,
                            context->arguments->task_options.answer,
                            context->arguments->model_path};
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)context->table->inputs);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (others[i])
            g_strv_builder_add(builder, others[i]);
    g_auto(GStrv) inputs = g_strv_builder_end(builder);
    OutFileRules rules = {.replace = claim->replace, .inputs = (const char *const *)inputs};
    interrupt_defer(true);
    OutFile *file =
        job_continues(context->job, error) ? outfile_open(claim->path, rules, error) : NULL;
    if (file)
        g_ptr_array_add(context->files, file);
    return file;
}

// Frees the files after the first `kept`. Fails if a signal has come meanwhile.
static bool close_files(const CommandContext *context, guint kept, GError **error)
{
    g_ptr_array_set_size(context->files, (gint)kept);
    interrupt_defer(kept > 0);
    return job_continues(context->job, error);
}

static bool can_write(const CommandContext *context, Claim *claim, GError **error)
{
    guint written = context->files->len;
    OutFile *file = open_file(context, claim, error);
    g_autofree char *identity = file ? outfile_identity(file) : NULL;
    claim->identity = g_intern_string(identity);
    return close_files(context, written, file ? error : NULL) && file;
}

static bool add_claim(CommandContext *context, Claim claim, GError **error)
{
    claim.replace = context->arguments->force;
    g_autofree char *question = g_strdup_printf("%s already exists. Replace it?", claim.path);
    for (GError *refusal = NULL; !can_write(context, &claim, &refusal); g_clear_error(&refusal)) {
        claim.replace =
            g_error_matches(refusal, KREEL_ERROR, ERROR_EXISTS) && console_confirm(question);
        if (!claim.replace) {
            g_propagate_error(error, refusal);
            return false;
        }
    }
    for (guint i = 0; i < context->claims->len; i++) {
        const Claim *earlier = context->claims->pdata[i];
        if (earlier->identity == claim.identity && !outfile_is_stream(claim.path))
            return refuse(error, "two of the outputs would both be %s", claim.path);
    }
    g_ptr_array_add(context->claims, g_memdup2(&claim, sizeof claim));
    return true;
}

bool output_claim_data(CommandContext *context, GError **error)
{
    if (context->arguments->data_paths[DATA_REPAINTED] && context->table->picture_width == 0)
        return refuse(error, "--repainted is for a picture, and the input is no picture");
    for (DataFile file = 0; file < DATA_COUNT; file++) {
        Claim claim = {.path = context->arguments->data_paths[file], .contents = file};
        if (claim.path && !add_claim(context, claim, error))
            return false;
    }
    return true;
}

// `ending` serves if -o is a folder.
static const char *picture_path(const Arguments *arguments, const Analysis *analysis,
                                const char *ending)
{
    if (!arguments->output_is_folder)
        return arguments->output;
    g_autofree char *name = arguments->command == COMMAND_TREE
                                ? g_strconcat("tree", ending, NULL)
                                : task_file_name(arguments_task(arguments), analysis, ending);
    g_autofree char *path =
        g_build_filename(arguments->output ? arguments->output : "", name, NULL);
    return g_intern_string(path);
}

bool output_claim_pictures(CommandContext *context, const Analysis *analysis, guint run,
                           GError **error)
{
    const Arguments *arguments = context->arguments;
    if (!arguments_export(arguments) || arguments->iteration == EVERY_ITERATION)
        return true; // how many stills there are is known only after the run
    const char *extensions[] = {arguments_extension(arguments), ".svg"};
    for (int i = 0; i < 1 + arguments_fill_folder(arguments); i++) {
        g_autofree char *ending = scene_type_still_ending(
            arguments_scene_type(arguments), arguments->phase ? arguments->iteration : 0,
            arguments->phase, extensions[i]);
        Claim claim = {picture_path(arguments, analysis, ending), .run = run, .contents = DATA_NONE,
                       .step = arguments->iteration, .phase = arguments->phase};
        if (!add_claim(context, claim, error))
            return false;
    }
    return true;
}

// One for each half-step. They sort in order, since the start is step 0.
static bool claim_stills(CommandContext *context, const Scene *scene, guint run, GError **error)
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
        ShortText ending = text_short("_step_%0*zu%s%s.png", snprintf(NULL, 0, "%zu", steps), step,
                                      phase ? "_" : "", phase ? phase : "");
        Claim claim = {picture_path(context->arguments, scene->analysis, ending.text), .run = run,
                       .contents = DATA_NONE, .step = step, .phase = phase};
        if (!add_claim(context, claim, error))
            return false;
    }
    return true;
}

static bool write_picture(CommandContext *context, Scene *scene, const Claim *claim,
                          const OutFile *file, Job *job, GError **error)
{
    const Arguments *arguments = context->arguments;
    size_t length = scene_length(scene);
    const char *step = scene_cuts(scene) ? "merge" : "iteration";
    if (claim->step > length)
        return fail(error, "there is no %s %zu: this run ends with %s %zu", step, claim->step, step,
                    length);
    Frame frame = {
        .scene = scene,
        .view = arguments->view,
        .playhead = (double)(claim->step > 0 ? claim->step : length),
        .k = scene->analysis->recipe.options.k,
        .overview = arguments->still && claim->step == 0 && !claim->phase,
    };
    Encoding encoding;
    if (!encoding_choose(&encoding, claim->path, arguments->codec, arguments->format, error) ||
        (claim->phase && !method_find_phase(scene->analysis->recipe.method, claim->phase,
                                            claim->step, length, &frame.playhead, error)))
        return false;
    frame_open(&frame, false);
    if (frame.overview && scene->type->overview_size && !arguments_give(arguments, "size"))
        scene->type->overview_size(&frame, &encoding.format.width, &encoding.format.height);
    g_autoptr(Film) film =
        (arguments->still                ? film_of_frame
         : encoding.container->has_stops ? film_of_steps
                                         : film_of_scene)(&frame, encoding.format);
    context->frames += film->frames;
    return export_film(film, encoding, file, job, error);
}

static bool write_repainted(const Analysis *analysis, FILE *stream, GError **error)
{
    size_t count = analysis->table->values.rows;
    size_t width = analysis->table->picture_width;
    memory_autofree uint32_t *pixels = repaint_picture(analysis, error);
    return pixels && memory_suffices((double)count * PNG_BYTES_PER_PIXEL, error) &&
           png_write((Image){pixels, (int)width, (int)(count / width)}, stream, error);
}

// The report prints itself, so for that long the file stands in for standard output.
static bool write_report(const Study *study, const OutFile *file, GError **error)
{
    if (!system_swap_stdout(file->stream))
        return outfile_fail(file, g_strerror(errno), error);
    study->task->print(study);
    return (system_swap_stdout(file->stream) && !ferror(stdout)) ||
           outfile_fail(file, g_strerror(errno), error);
}

static bool write_data(const CommandContext *context, const Study *study, DataFile contents,
                       const OutFile *file, Job *job, GError **error)
{
    const Analysis *analysis = study->analysis;
    switch (contents) {
    case DATA_ASSIGNMENTS:
        return csv_write_assignments(analysis, file->stream, job, error);
    case DATA_CENTRES:
        csv_write_centres(analysis, file->stream);
        return true;
    case DATA_REPAINTED:
        return write_repainted(analysis, file->stream, error);
    case DATA_REPORT:
        return write_report(study, file, error);
    case DATA_TABLE:
        return labelled_write(analysis, context->arguments->extras, file->stream, job, error);
    default:
        return model_write(analysis, file->stream, error);
    }
}

// A folder's model is left out if it would hold a copy of rows, unless --model asks for it.
static bool is_withheld(const CommandContext *context, const Claim *claim)
{
    return claim->held && !arguments_give(context->arguments, "model");
}

static bool write_claim(CommandContext *context, const Study *study, Scene *scene, Claim *claim,
                        Job *job, GError **error)
{
    claim->held = claim->contents == DATA_MODEL ? model_rows_held(study->analysis) : NULL;
    if (is_withheld(context, claim))
        return true;
    g_autofree char *name = g_path_get_basename(claim->path);
    g_autofree char *activity = g_strconcat("Writing ", name, NULL);
    job_describe(job, g_intern_string(activity));
    OutFile *file = open_file(context, claim, error);
    return file &&
           (scene && claim->contents == DATA_NONE
                ? write_picture(context, scene, claim, file, job, error)
                : write_data(context, study, claim->contents, file, job, error)) &&
           outfile_finish(file, error);
}

bool output_write(CommandContext *context, Study *study, guint run, GError **error)
{
    bool draws = arguments_export(context->arguments);
    bool every = draws && context->arguments->iteration == EVERY_ITERATION;
    g_autoptr(Scene) scene = draws ? scene_new(study, NULL, error) : NULL;
    if ((draws && !scene) || (every && !claim_stills(context, scene, run, error)))
        return false;
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    for (guint i = 0; i < context->claims->len; i++)
        if (((const Claim *)context->claims->pdata[i])->run == run)
            g_ptr_array_add(claims, context->claims->pdata[i]);
    if (claims->len == 0)
        return true;

    // Each file is a stage, unless they are alike enough for one to say how long the others take.
    Job *part = job_part(&context->run, context_work_share(context), WRITTEN_SHARE);
    Job *all = every ? job_stage(part, 0, 1, "Writing") : part;
    PROGRESS_SCOPE(all);
    for (guint i = 0; i < claims->len; i++) {
        Job *job = job_stage(all, (double)i / claims->len, (i + 1.0) / claims->len, "Writing");
        if (!write_claim(context, study, scene, claims->pdata[i], job, error))
            return false;
    }
    context_lap(context, LAP_WRITE);
    return true;
}

bool output_write_labels(CommandContext *context, const Dataset *dataset, const uint32_t *labels,
                         size_t k, GError **error)
{
    Job *job = job_stage(&context->run, context_work_share(context), 1, "Writing the table");
    PROGRESS_SCOPE(job);
    OutFile *file = open_file(context, context->claims->pdata[0], error);
    return file && labelled_write_labels(dataset, labels, k, file->stream, job, error) &&
           outfile_finish(file, error);
}

static void announce_data(const CommandContext *context, const Claim *claim)
{
    if (is_withheld(context, claim)) {
        // An older one would be taken for this table's.
        bool removed = claim->replace && g_unlink(claim->path) == 0;
        console_notice("%s, since it would hold a copy of %s (--model FILE writes one)",
                       removed ? "removed the older model and wrote none" : "wrote no model",
                       claim->held);
        return;
    }
    if (!outfile_is_stream(claim->path))
        console_notice("wrote %s", claim->path);
    if (claim->held)
        console_notice("the model holds a copy of %s, so share it only as you would the data",
                       claim->held);
    g_autofree char *name =
        claim->contents == DATA_TABLE ? labelled_column_name(context->table, "cluster") : NULL;
    if (name && !g_str_equal(name, "cluster"))
        console_notice("the input has a column called cluster, so the new one is %s", name);
}

bool output_place(CommandContext *context, GError **error)
{
    if (!job_continues(context->job, error) ||
        !outfile_place_all((OutFile **)context->files->pdata, context->files->len, error))
        return false;
    for (guint i = 0; i < context->claims->len; i++) {
        const Claim *claim = context->claims->pdata[i];
        if (claim->contents != DATA_NONE)
            announce_data(context, claim);
        context_lap(context, LAP_WRITE);
    }
    return close_files(context, 0, error);
}

void output_announce(const CommandContext *context)
{
    for (guint i = 0; i < context->claims->len; i++) {
        const Claim *claim = context->claims->pdata[i];
        if (claim->contents != DATA_NONE || outfile_is_stream(claim->path))
            continue;
        if (arguments_want_summary(context->arguments))
            console_result(claim->path);
        else
            console_notice("wrote %s", claim->path);
    }
}
