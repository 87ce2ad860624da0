// From what the window shows back to a command line.
#include "cli/options/option.h"

#include "util/system.h"

#include <math.h>

// With `offset` added to each.
static void format_list(GString *text, const GArray *list, size_t offset)
{
    for (guint i = 0; list && i < list->len; i++)
        g_string_append_printf(text, "%s%zu", i ? "," : "",
                               g_array_index(list, size_t, i) + offset);
}

static void format_ks(GString *text, const Arguments *arguments)
{
    size_t k = arguments->recipe.options.k;
    const CommandInfo *command = &command_table[arguments->command];
    if (k > 0 && (!command->sweeps || command->solves))
        g_string_printf(text, "%zu", k);
    else if (command->sweeps)
        format_list(text, arguments->task_options.ks, 0);
}

static void format_moves(GString *text, const GPtrArray *moves)
{
    for (guint i = 0; moves && i < moves->len; i++) {
        const CentreMove *move = moves->pdata[i];
        g_string_append_printf(text, "%s%zu:%zu", i ? "\n" : "", move->iteration + 1,
                               move->cluster + 1);
        for (size_t j = 0; j < move->dimensions; j++)
            g_string_append_printf(text, "%c%s", j ? ',' : ':', text_exact(move->position[j]).text);
    }
}

static void format_camera(GString *text, Camera camera)
{
    float values[] = {camera.azimuth, camera.elevation, camera.zoom, camera.pan_x, camera.pan_y};
    bool panned = camera.pan_x != 0 || camera.pan_y != 0;
    size_t count = panned ? G_N_ELEMENTS(values) : 2 + (camera.zoom != 1);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", i ? "," : "", text_exact_float(values[i]).text);
}

static void format_layers(GString *text, const Option *option, const View *view)
{
    bool layers[] = {view->by_class, view->spokes, view->loadings, view->heat_map};
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
        if (layers[i])
            g_string_append_printf(text, "%s%s", text->len ? "," : "", option->choices[i]);
}

static void format_count(GString *text, const Option *option, size_t count)
{
    if ((double)count >= option->least)
        g_string_printf(text, "%zu", count);
}

// The kinds that are one word or one text, or NULL if it is unset.
static const char *plain_value(const Option *option, const Recipe *recipe, const void *field)
{
    const Start *start = &recipe->options.start;
    switch (option->kind) {
    case VALUE_ON:
    case VALUE_OFF:
        return *(const bool *)field == (option->kind == VALUE_ON) ? "given" : NULL;
    case VALUE_RAW:
        return recipe->space.scale == SCALE_NONE && recipe->space.kind == SPACE_FULL ? "given"
                                                                                     : NULL;
    case VALUE_TEXT:
    case VALUE_PATH:
    case VALUE_OUTPUT:
        return *(const char *const *)field;
    case VALUE_CHOICE:
    case VALUE_DISTANCE: // an enum may go on past the choices
        return option->choices[MIN(*(const guint *)field, g_strv_length((char **)option->choices))];
    case VALUE_FEATURES:
        return recipe->dataset.features ? recipe->dataset.features : "all";
    case VALUE_METHOD:
        return recipe->method ? recipe->method->name : "auto";
    case VALUE_START_ROWS:
        return start->kind == START_ROWS ? start->names : NULL;
    case VALUE_START_FILE:
        return start->kind == START_FILE ? start->path : NULL;
    default:
        return NULL;
    }
}

// For g_free, and NULL if it is unset. Values that repeat go on a line each.
static char *format_value(const Option *option, const Arguments *arguments)
{
    const void *field = (const char *)arguments + option->field;
    const Start *start = &arguments->recipe.options.start;
    ValueKind kind = option->kind;
    GString *text = g_string_new(plain_value(option, &arguments->recipe, field));
    if (kind == VALUE_COUNT || kind == VALUE_STEP)
        format_count(text, option, *(const size_t *)field);
    else if (kind == VALUE_COUNT32)
        format_count(text, option, *(const uint32_t *)field);
    else if (kind == VALUE_REAL && !isnan(*(const double *)field))
        g_string_assign(text, text_exact(*(const double *)field).text);
    else if (kind == VALUE_KS)
        format_ks(text, arguments);
    else if (kind == VALUE_START_ROWS && start->kind == START_ROWS && !start->names)
        format_list(text, start->values, 1);
    else if (kind == VALUE_MOVES)
        format_moves(text, arguments->recipe.options.moves);
    else if (kind == VALUE_SIZE)
        g_string_printf(text, "%dx%d", arguments->format.width, arguments->format.height);
    else if (kind == VALUE_CAMERA && arguments->view.camera_given)
        format_camera(text, arguments->view.camera);
    else if (kind == VALUE_LAYERS)
        format_layers(text, option, &arguments->view);
    return g_string_free(text, text->len == 0);
}

static void append_word(GString *line, char joint, const char *word)
{
    g_autofree char *quoted = system_quote(word);
    g_string_append(g_string_append_c(line, joint), quoted);
}

// Whether the command would choose it from the data, even where its default is what is wanted.
static bool is_left_open(const Option *option, Command command)
{
    static const char *const chosen[] = {"features", "scale", "log", "space", NULL};
    return command == COMMAND_CLUSTER && g_strv_contains(chosen, option->name);
}

// Adds the option to `line`, and its effect to `so_far`, unless that already agrees with `wanted`.
static void append_option(GString *line, const Option *option, const Arguments *wanted,
                          Arguments *so_far)
{
    g_autofree char *text = format_value(option, wanted);
    g_autofree char *present = format_value(option, so_far);
    if (!text || (g_strcmp0(text, present) == 0 && !is_left_open(option, wanted->command)))
        return;
    g_auto(GStrv) values = g_strsplit(text, "\n", option->repeats ? -1 : 1);
    for (char **value = values; *value; value++) {
        append_word(line, ' ', option_spelling(option).text);
        // A value that starts like an option is joined to its own.
        if (option->argument)
            append_word(line, g_str_has_prefix(*value, "--") ? '=' : ' ', *value);
        option_apply(option, *value, so_far, NULL);
    }
}

// The first in the table that draws the page.
static Command command_of_page(PageId page, const Recipe *recipe)
{
    if (page == PAGE_RUN && recipe->method == &tree_method)
        return COMMAND_TREE;
    Command command = COMMAND_WINDOW + 1;
    while (command_table[command].page != page)
        command++;
    return command;
}

char *reproduce_command(const WindowOptions *options)
{
    const Recipe *recipe = options->recipe;
    Command command = command_of_page(options->page, recipe);
    g_auto(Arguments) so_far = arguments_new(command);
    g_auto(Arguments) wanted = arguments_new(command);
    recipe_clear(&wanted.recipe);
    wanted.recipe = recipe_copy(recipe);
    wanted.recipe.space.log = recipe->space.log ? recipe->space.log : "none";
    wanted.task_options = options->task_options;
    wanted.view = options->view; // less the layers that the window keeps for another picture
    wanted.view.heat_map &= command == COMMAND_TREE;
    wanted.view.loadings &= recipe->space.kind != SPACE_MAP;
    wanted.format = options->format;
    wanted.codec = options->codec;
    const Task *task = arguments_task(&wanted);
    g_autofree char *output =
        g_strconcat(task ? task->name : wanted.recipe.method->name,
                    arguments_scene_type(&wanted)->timeline ? ".avi" : ".png", NULL);
    wanted.output = command == COMMAND_EXPORT ? NULL : output;

    GString *line = g_string_new("kreel");
    append_word(line, ' ', command_table[command].name);
    if (recipe->source.path) {
        bool like_an_option = recipe->source.path[0] == '-' && recipe->source.path[1];
        g_autofree char *path = g_strconcat(like_an_option ? "./" : "", recipe->source.path, NULL);
        append_word(line, ' ', path);
    }
    for (const Option *option = option_table; option->name; option++) {
        if (option_serves(option, command) && !option_lack(option, &wanted))
            append_option(line, option, &wanted, &so_far);
    }
    return g_string_free(line, FALSE);
}
