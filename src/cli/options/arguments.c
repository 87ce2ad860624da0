#include "cli/options/option.h"

// The assignment's, but for commands that look for the best clusters, or find k elsewhere.
static Recipe default_recipe(Command command)
{
    Recipe recipe = recipe_default();
    if (command_table[command].sweeps) {
        recipe.space.kind = SPACE_FULL;
        recipe.space.log = "auto";
        recipe.options.covariance = COVARIANCE_AUTO;
    }
    if (command == COMMAND_TREE) {
        recipe.method = &tree_method;
        recipe.space.kind = SPACE_FULL;
    }
    if (command == COMMAND_CLUSTER)
        recipe.method = NULL; // auto
    if (command_table[command].solves || command == COMMAND_TREE || command == COMMAND_CHECK)
        recipe.options.k = 0;
    return recipe;
}

Arguments arguments_new(Command command)
{
    return (Arguments){
        .command = command,
        .recipe = default_recipe(command),
        .task_options.choose = command == COMMAND_CLUSTER,
        .ks = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .feature_lists = g_ptr_array_new(),
        .view = view_default(),
        .format = {.width = 1280, .height = 720, .fps = 30},
        .window = command == COMMAND_WINDOW,
    };
}

void arguments_clear(Arguments *arguments)
{
    recipe_clear(&arguments->recipe);
    g_clear_pointer(&arguments->given, g_hash_table_unref);
    g_clear_pointer(&arguments->ks, g_array_unref);
    g_clear_pointer(&arguments->feature_lists, g_ptr_array_unref);
}

bool arguments_give(const Arguments *arguments, const char *option_name)
{
    g_assert(option_find(option_name));
    return arguments->given && g_hash_table_contains(arguments->given, option_name);
}

guint arguments_runs(const Arguments *arguments)
{
    return arguments->command == COMMAND_EXPORT ? arguments->feature_lists->len * arguments->ks->len
                                                : 1;
}

bool arguments_fill_folder(const Arguments *arguments)
{
    return arguments->command == COMMAND_CLUSTER && arguments_export(arguments) &&
           arguments->output_is_folder;
}

bool arguments_export(const Arguments *arguments)
{
    return arguments->command == COMMAND_EXPORT || (arguments->output && !arguments->window);
}

const char *arguments_extension(const Arguments *arguments)
{
    bool moment = arguments->iteration > 0 || arguments->phase;
    bool video = arguments->window || arguments_give(arguments, "codec") ||
                 (arguments->command == COMMAND_EXPORT && !moment);
    return video ? ".avi" : ".png";
}

int arguments_piped_files(const Arguments *arguments)
{
    int count = g_strcmp0(arguments->output, STANDARD_OUTPUT) == 0;
    for (DataFile file = 0; file < DATA_COUNT; file++)
        count += g_strcmp0(arguments->data_paths[file], STANDARD_OUTPUT) == 0;
    return count;
}

bool arguments_want_summary(const Arguments *arguments)
{
    return !arguments->json && !arguments->newick && arguments_piped_files(arguments) == 0;
}
