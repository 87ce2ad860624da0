// Fills in what a command line implies, and refuses what makes no sense as a whole.
#include "cli/options/option.h"
#include "method/start.h"
#include "table/span.h"
#include "util/system.h"

#include <string.h>

static bool check_conflicts(const Arguments *arguments, GError **error)
{
    static const char *const pairs[][2] = {
        {"init", "init-rows"},     {"init", "init-centres"},     {"init-rows", "init-centres"},
        {"restarts", "init-rows"}, {"restarts", "init-centres"}, {"newick", "json"},
        {"newick", "trace"},       {"clusters", "height"},       {"trace", "json"},
    };
    // The last pair goes together where the trace adds figures to the JSON.
    size_t count =
        G_N_ELEMENTS(pairs) - (arguments->recipe.method->uses & USES_DISTANCE_SUMS ? 1 : 0);
    for (size_t i = 0; i < count; i++)
        if (arguments_give(arguments, pairs[i][0]) && arguments_give(arguments, pairs[i][1]))
            return refuse(error, "--%s and --%s do not go together; choose one", pairs[i][0],
                          pairs[i][1]);
    if (arguments->recipe.options.start.kind == START_TREE &&
        arguments->recipe.options.restarts > 1)
        return refuse(error, "--init tree always starts the same way, so --restarts has no effect");
    int printed = arguments_piped_files(arguments) +
                  (arguments->json || arguments->trace || arguments->newick);
    return printed <= 1 || refuse(error, "two results would share standard output; name a file");
}

// Without -k, the start or a height says how many clusters there are. A pipe cannot be read twice
// to find out.
static void fill_lists(Arguments *arguments)
{
    MethodOptions *options = &arguments->recipe.options;
    Start start = options->start;
    if (arguments->feature_lists->len == 0)
        g_ptr_array_add(arguments->feature_lists, NULL);
    if (arguments->ks->len > 0)
        return;
    if (!isnan(options->height))
        options->k = 0;
    if (start.kind == START_ROWS)
        options->k = start.values->len;
    if (start.kind == START_FILE && g_file_test(start.path, G_FILE_TEST_IS_REGULAR))
        options->k = MAX(centres_count(start.path), 1);
    g_array_append_val(arguments->ks, options->k);
}

static bool check_lists(const Arguments *arguments, GError **error)
{
    const CommandInfo *command = &command_table[arguments->command];
    const MethodOptions *options = &arguments->recipe.options;
    Start start = options->start;
    bool several_ks = arguments->ks->len > 1;
    if (several_ks && arguments->command != COMMAND_EXPORT && !command->sweeps)
        return refuse(error,
                      "-k takes one number here; cluster, export, sweep and compare take a list");
    if (arguments->feature_lists->len > 1 && arguments->command != COMMAND_EXPORT)
        return refuse(error, "only export takes several -f; write one list with commas");
    if (several_ks && (start.kind == START_ROWS || start.kind == START_FILE))
        return refuse(error, "a given start fits one k, so -k takes one number");
    if (start.kind == START_ROWS && start.values->len != options->k)
        return refuse(error, "--init-rows names %u row%s, but -k is %zu", start.values->len,
                      text_plural(start.values->len), options->k);
    bool chooses_k = command->solves && options->k == 0;
    if (arguments->recipe.method->uses & USES_K && isnan(options->height) && !chooses_k &&
        arguments->view.only_cluster > options->k)
        return refuse(error, "--only %zu needs a -k of at least that",
                      arguments->view.only_cluster);
    return true;
}

static bool names_a_folder(const char *path)
{
    if (outfile_is_stream(path))
        return false;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *name = g_path_get_basename(path);
    return G_IS_DIR_SEPARATOR(path[strlen(path) - 1]) || !strchr(name, '.');
}

static void imply_files(Arguments *arguments)
{
    static const char *const names[DATA_COUNT] = {
        [DATA_MODEL] = "model.json", [DATA_TABLE] = "table.csv", [DATA_REPORT] = "report.txt"};
    arguments->output_is_folder = !arguments->output || names_a_folder(arguments->output);
    for (DataFile file = 0; file < DATA_COUNT && arguments_fill_folder(arguments); file++) {
        g_autofree char *path = g_build_filename(arguments->output, names[file], NULL);
        if (names[file] && !arguments->data_paths[file])
            arguments->data_paths[file] = g_intern_string(path);
    }
    if (arguments->command == COMMAND_APPLY && !arguments->data_paths[DATA_TABLE])
        arguments->data_paths[DATA_TABLE] = STANDARD_OUTPUT;
    arguments->recipe.source.options.keep_original |= arguments->data_paths[DATA_TABLE] != NULL;
}

static bool has_ending(const char *path, const char *const *endings)
{
    const char *ending = path ? strrchr(path, '.') : NULL;
    return ending && span_is_one_of(span_of(ending), endings);
}

static bool is_terminal(const char *path)
{
    return g_strcmp0(path, STANDARD_OUTPUT) == 0 && system_is_terminal(stdout);
}

static bool complete_output(Arguments *arguments, GError **error)
{
    // Under such a name, text would be a file that nothing opens.
    static const char *const not_text[] = {".xlsx", ".xls", ".ods", ".parquet", ".npy",
                                           ".npz",  ".zip", ".gz",  NULL};
    const char *repainted = arguments->data_paths[DATA_REPAINTED];
    const char *table = arguments->data_paths[DATA_TABLE];
    const char *output = arguments->output;
    if (is_terminal(repainted))
        return refuse(error, "a picture cannot go to a terminal; give --repainted a file");
    if (repainted && !outfile_is_stream(repainted) &&
        !has_ending(repainted, (const char *[]){".png", NULL}))
        return refuse(error, "--repainted writes a PNG; give it a name that ends in .png");
    if (has_ending(table, not_text))
        return refuse(error,
                      "--table writes plain text, not a %s file; give it a name that ends in .csv",
                      strrchr(table, '.'));
    if (is_terminal(output))
        return refuse(error, "a video cannot go to a terminal; give -o a file");
    if (arguments->window && !arguments->output_is_folder)
        return refuse(error, "with the window, -o is the folder for its exports, not a file");
    if (!arguments_export(arguments))
        return true;
    if (output && g_str_has_suffix(output, ".csv") && !arguments->output_is_folder)
        return refuse(error, "-o is for a folder or a picture; for a table, use --table %s",
                      output);

    bool several = arguments_runs(arguments) > 1;
    if (several && !arguments->output_is_folder)
        return refuse(error, "several videos cannot all be %s; give -o a folder", output);
    if (arguments->iteration == EVERY_ITERATION && !arguments->output_is_folder)
        return refuse(error, "--iteration all writes many pictures; give -o a folder");
    for (DataFile file = 0; several && file < DATA_COUNT; file++)
        if (arguments->data_paths[file])
            return refuse(error, "a file of data holds one run; give one -k and one -f");
    g_autofree char *typical = g_strconcat("picture", arguments_extension(arguments), NULL);
    Encoding encoding;
    if (!encoding_choose(&encoding, arguments->output_is_folder ? typical : output,
                         arguments->codec, arguments->format, error))
        return false;
    arguments->still = encoding_is_still(encoding);
    return arguments->still || arguments_scene_type(arguments)->timeline ||
           refuse(error, "a %s is a still picture; give -o a name that ends in .png or .svg",
                  arguments_task(arguments)->name);
}

static bool check_needs(const Arguments *arguments, GError **error)
{
    for (const Option *option = option_table; option->name; option++) {
        const char *lack = option_lack(option, arguments);
        if (lack && arguments_give(arguments, option->name))
            return refuse(error, "%s has no effect %s", option_spelling(option).text, lack);
    }
    return true;
}

// Of values, where check_needs is of whole options.
static bool check_values(const Arguments *arguments, GError **error)
{
    const Recipe *recipe = &arguments->recipe;
    bool is_map = recipe->space.kind == SPACE_MAP;
    bool has_dendrogram = !arguments_task(arguments) && recipe->method->has & HAS_EVERY_K;
    const char *answer = arguments->task_options.answer;
    if (arguments->view.heat_map && !arguments->window && !has_dendrogram)
        return refuse(error, "--show heatmap goes beside a dendrogram: use kreel tree");
    if (!is_map && !arguments->window && arguments_give(arguments, "perplexity"))
        return refuse(error, "--perplexity has no effect without --space map");
    if (is_map && arguments->view.loadings)
        return refuse(error, "--show loadings: a map bends the features, so none has a direction");
    if (is_map && arguments->command == COMMAND_CHECK)
        return refuse(error,
                      "no two programs draw the same map, so check takes --space pca or full");
    if (!answer && arguments->command == COMMAND_CHECK)
        return refuse(error, "check needs --answer FILE, with your program's clusters or centres");
    if (g_strcmp0(answer, "-") == 0 && g_strcmp0(recipe->source.path, "-") == 0)
        return refuse(error, "the data and the answer cannot both come from standard input");
    return !arguments->phase || method_find_phase(recipe->method, arguments->phase,
                                                  arguments->iteration, 1, &(double){0}, error);
}

// With --method auto the recipe has no method yet, and options are checked against the usual one.
static bool settle_choice(Arguments *arguments, GError **error)
{
    const Method **method = &arguments->recipe.method;
    bool raw = arguments_give(arguments, "raw");
    arguments->task_options.kept =
        (*method ? KEEP_METHOD : 0) | (arguments_give(arguments, "log") ? KEEP_LOGS : 0) |
        (arguments->recipe.space.scale == SCALE_NONE || arguments_give(arguments, "scale")
             ? KEEP_SCALE
             : 0) |
        (raw || arguments_give(arguments, "space") ? KEEP_SPACE : 0);
    bool settled = *method || arguments->task_options.choose;
    *method = *method ? *method : USUAL_METHOD;
    return settled || refuse(error, "--method auto is for kreel cluster");
}

bool arguments_complete(Arguments *arguments, GError **error)
{
    if (!settle_choice(arguments, error))
        return false;
    fill_lists(arguments);
    imply_files(arguments);
    arguments->recipe.options.with_distance_sums = arguments->trace;
    arguments->recipe.options.traced = arguments->trace;
    arguments->task_options.labels_only = !arguments->window && !arguments->json &&
                                          !arguments_want_summary(arguments) &&
                                          !arguments_export(arguments);
    return check_conflicts(arguments, error) && check_lists(arguments, error) &&
           complete_output(arguments, error) && check_needs(arguments, error) &&
           check_values(arguments, error);
}
