#include "cli/options/option.h"

Arguments arguments_new(Command command)
{
    Arguments arguments = {
        .command = command,
        .given = g_ptr_array_new(),
        .recipe = recipe_default(),
        .task_options.choose = command_table[command].chooses,
        .ks = g_array_new(FALSE, FALSE, sizeof(size_t)),
        .feature_lists = g_ptr_array_new(),
        .view = view_default(),
        .format = {.width = 1280, .height = 720, .fps = 30},
        .window = command == COMMAND_WINDOW,
    };
    if (command_table[command].set_defaults)
        command_table[command].set_defaults(&arguments.recipe);
    return arguments;
}

void arguments_clear(Arguments *arguments)
{
    recipe_clear(&arguments->recipe);
    g_clear_pointer(&arguments->given, g_ptr_array_unref);
    g_clear_pointer(&arguments->ks, g_array_unref);
    g_clear_pointer(&arguments->feature_lists, g_ptr_array_unref);
}

bool arguments_give(const Arguments *arguments, const char *option_name)
{
    return g_ptr_array_find(arguments->given, option_find(option_name), NULL);
}

bool arguments_fill_folder(const Arguments *arguments)
{
    return command_table[arguments->command].fills_folder && arguments_export(arguments) &&
           arguments->output_is_folder;
}

bool arguments_export(const Arguments *arguments)
{
    return command_table[arguments->command].exports || (arguments->output && !arguments->window);
}

const char *arguments_extension(const Arguments *arguments)
{
    bool moment = arguments->iteration > 0 || arguments->phase;
    bool video = arguments->window || arguments_give(arguments, "codec") ||
                 (command_table[arguments->command].exports && !moment);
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
