#include "cli/outputs.h"

#include "cli/csv.h"
#include "cli/interrupt.h"
#include "model/model.h"
#include "render/png.h"
#include "report/console.h"
#include "report/progress.h"
#include "scene/film.h"
#include "scene/repaint.h"
#include "util/memory.h"

#include <errno.h>

// Its strings are interned.
typedef struct {
    const char *path;
    const char *identity; // the same for every spelling of one file's path
    bool replace;
} Claim;

// Writes the file's contents, and commits it.
typedef bool Writer(const CommandContext *context, const void *subject, OutFile *file,
                    GError **error);

// With no writer, it only tries whether the file could be written.
static bool write_file(const CommandContext *context, Claim *claim, Writer *writer,
                       const void *subject, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)context->table->inputs);
    Start start = context->arguments->recipe.options.start;
    if (start.kind == START_FILE)
        g_strv_builder_add(builder, start.path);
    if (context->arguments->model_path)
        g_strv_builder_add(builder, context->arguments->model_path);
    if (context->arguments->recipe.options.answer)
        g_strv_builder_add(builder, context->arguments->recipe.options.answer);
    g_auto(GStrv) inputs = g_strv_builder_end(builder);
    OutFileRules rules = {.replace = claim->replace, .inputs = (const char *const *)inputs};

    interrupt_defer(true);
    OutFile *file =
        job_continues(context->job, error) ? outfile_open(claim->path, rules, error) : NULL;
    g_autofree char *identity = file ? outfile_identity(file) : NULL;
    claim->identity = g_intern_string(identity);
    bool written = file && (!writer || writer(context, subject, file, error));
    g_clear_pointer(&file, outfile_free);
    interrupt_defer(false);
    return written && job_continues(context->job, error);
}

static bool try_claim(const CommandContext *context, Claim *claim, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    if (write_file(context, claim, NULL, NULL, &refusal))
        return true;
    g_autofree char *question = g_strdup_printf("%s already exists. Replace it?", claim->path);
    if (!g_error_matches(refusal, KREEL_ERROR, ERROR_EXISTS) || !console_confirm(question)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    claim->replace = true;
    return write_file(context, claim, NULL, NULL, error);
}

static bool claim_path(CommandContext *context, const char *path, GError **error)
{
    Claim claim = {.path = g_intern_string(path), .replace = context->arguments->force};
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

bool output_make_folder(const Arguments *arguments, GError **error)
{
    const char *output = arguments->output;
    return !output || !arguments->output_is_folder || g_mkdir_with_parents(output, 0777) == 0 ||
           fail(error, "cannot make the folder %s: %s", output, g_strerror(errno));
}

bool output_claim_data(CommandContext *context, GError **error)
{
    if (context->arguments->data_paths[DATA_REPAINTED] && context->table->picture_width == 0)
        return refuse(error, "--repainted is for a picture, and the input is no picture");
    if (arguments_fill_folder(context->arguments) && !output_make_folder(context->arguments, error))
        return false;
    for (DataFile file = 0; file < DATA_COUNT; file++) {
        const char *path = context->arguments->data_paths[file];
        if (path && !claim_path(context, path, error))
            return false;
    }
    return true;
}

const char *output_claim_picture(CommandContext *context, const Analysis *analysis, GError **error)
{
    return output_claim_picture_as(context, analysis, arguments_extension(context->arguments),
                                   error);
}

const char *output_claim_picture_as(CommandContext *context, const Analysis *analysis,
                                    const char *extension, GError **error)
{
    const Arguments *arguments = context->arguments;
    size_t step = arguments->phase ? arguments->iteration : 0;
    g_autofree char *ending =
        scene_type_still_ending(scene_type_of(analysis->method), step, arguments->phase, extension);
    g_autofree char *name = analysis_file_name(analysis, ending);
    g_autofree char *path =
        arguments->output_is_folder
            ? g_build_filename(arguments->output ? arguments->output : "", name, NULL)
            : g_strdup(arguments->output);
    bool claimed = output_make_folder(arguments, error) && claim_path(context, path, error);
    return claimed ? g_intern_string(path) : NULL;
}

static bool write_claimed(CommandContext *context, const char *path, Writer *writer,
                          const void *subject, GError **error)
{
    Claim **claim = (Claim **)context->claims->pdata;
    while (!g_str_equal((*claim)->path, path))
        claim++;
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *label = g_strconcat("Writing ", name, NULL);
    G_GNUC_UNUSED g_autoptr(Progress) bar =
        g_str_equal(path, STANDARD_OUTPUT) ? NULL : progress_new(label, context->job);
    bool written = write_file(context, *claim, writer, subject, error);
    context_lap(context, LAP_WRITE);
    return written;
}

static bool write_film(const CommandContext *context, const void *film, OutFile *file,
                       GError **error)
{
    Encoding encoding; // a folder may take several
    return encoding_choose(&encoding, file->path, context->arguments->codec, error) &&
           export_film(film, encoding, file, context->job, error);
}

// NULL if the scene has no such iteration.
static Film *film_new(const Arguments *arguments, Scene *scene, GError **error)
{
    size_t length = scene_length(scene);
    if (arguments->iteration > length) {
        const char *step = scene->type->cuts ? "merge" : "iteration";
        g_set_error(error, KREEL_ERROR, ERROR_FAILED,
                    "there is no %s %zu: this run ends with %s %zu", step, arguments->iteration,
                    step, length);
        return NULL;
    }
    bool still = encoding_is_still(arguments->encoding);
    Frame frame = {
        .scene = scene,
        .view = arguments->view,
        .playhead = (double)(arguments->iteration > 0 ? arguments->iteration : length),
        .k = scene->analysis->recipe.options.k,
        .overview = still && arguments->iteration == 0 && !arguments->phase,
    };
    if (arguments->phase &&
        !scene_type_find_phase(scene->type, arguments->phase, arguments->iteration, length,
                               &frame.playhead, error))
        return NULL;
    frame_open(&frame, false);
    FilmFormat format = encoding_fit(arguments->encoding, arguments->format);
    if (frame.overview && scene->type->overview_size && !arguments_give(arguments, "size"))
        scene->type->overview_size(&frame, &format.width, &format.height);
    return still ? film_of_frame(&frame, format) : film_of_scene(&frame, format);
}

bool output_write_picture(CommandContext *context, Analysis *analysis, const char *path,
                          GError **error)
{
    g_autoptr(Scene) scene = scene_new(analysis, NULL, error);
    g_autoptr(Film) film = scene ? film_new(context->arguments, scene, error) : NULL;
    if (!film)
        return false;
    context->frames += film->frames;
    return write_claimed(context, path, write_film, film, error);
}

typedef struct {
    DataWriter *writer;
    const void *subject;
} Data;

static bool write_data(const CommandContext *context, const void *subject, OutFile *file,
                       GError **error)
{
    const Data *data = subject;
    return data->writer(data->subject, file->stream, context->job, error) &&
           outfile_commit(file, error);
}

bool output_write_one(CommandContext *context, DataFile file, DataWriter *writer,
                      const void *subject, GError **error)
{
    const char *path = context->arguments->data_paths[file];
    Data data = {.writer = writer, .subject = subject};
    if (!write_claimed(context, path, write_data, &data, error))
        return false;
    if (!outfile_is_stream(path))
        console_notice("wrote %s", path);
    g_autofree char *name =
        file == DATA_TABLE ? labelled_column_name(context->table, "cluster") : NULL;
    if (name && !g_str_equal(name, "cluster"))
        console_notice("the input has a column called cluster, so the new one is %s", name);
    return true;
}

typedef struct {
    DataFile file;
    const Analysis *analysis;
    LabelledExtras extras;
} Part;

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

static bool write_part(const void *subject, FILE *stream, Job *job, GError **error)
{
    const Part *part = subject;
    switch (part->file) {
    case DATA_ASSIGNMENTS:
        return csv_write_assignments(part->analysis, stream, job, error);
    case DATA_CENTRES:
        return csv_write_centres(part->analysis, stream, job, error);
    case DATA_REPAINTED:
        return write_repainted(part->analysis, stream, error);
    case DATA_TABLE:
        return labelled_write(part->analysis, part->extras, stream, job, error);
    default:
        return model_write(part->analysis, stream, error);
    }
}

bool output_write_data(CommandContext *context, const Analysis *analysis, GError **error)
{
    const Arguments *arguments = context->arguments;
    for (DataFile file = 0; file < DATA_COUNT; file++) {
        Part part = {.file = file, .analysis = analysis, .extras = arguments->extras};
        if (arguments->data_paths[file] &&
            !output_write_one(context, file, write_part, &part, error))
            return false;
    }
    if (arguments->data_paths[DATA_MODEL] && model_rows_held(analysis))
        console_notice("the model holds a copy of %s, so share it only as you would the data",
                       model_rows_held(analysis));
    return true;
}

void output_announce(const CommandContext *context, const char *path)
{
    if (outfile_is_stream(path))
        return;
    if (arguments_want_summary(context->arguments))
        console_result(path);
    else
        console_notice("wrote %s", path);
    fflush(stdout);
}
