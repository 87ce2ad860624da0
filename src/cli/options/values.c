// From the text of an option's value into the arguments.
#include "cli/options/option.h"

#include <math.h>
#include <string.h>

enum { MOST_K_VALUES = 1000 };

static const float LEAST_ZOOM = 1e-3F;
static const float MOST_CAMERA_VALUE = 1e6F;

static bool refuse_form(const Option *option, const char *text, GError **error)
{
    return refuse(error, "'%s' is not of the form %s", text, option->argument);
}

static bool parse_whole(const char *text, size_t least, size_t most, size_t *value, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL))
        return refuse(error, "'%s' is not a whole number from %s to %s", text,
                      text_count(least).text, text_count(most).text);
    *value = number;
    return true;
}

static bool parse_real(const char *text, double *value, GError **error)
{
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return (end > text && !*end && isfinite(*value)) || refuse(error, "'%s' is not a number", text);
}

static bool parse_choice(const char *text, const char *const *choices, int *place, GError **error)
{
    int count = 0;
    for (; choices[count]; count++) {
        if (g_ascii_strcasecmp(text, choices[count]) == 0) {
            *place = count;
            return true;
        }
    }
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    const char *nearest = g_ascii_isalpha(*text) ? text_nearest(text, choices, count) : NULL;
    if (nearest)
        return refuse(error, "'%s' is not one of %s; did you mean %s?", text, all, nearest);
    return refuse(error, "'%s' is not one of %s", text, all);
}

static bool parse_count(const Option *option, const char *text, size_t *value, GError **error)
{
    return parse_whole(text, (size_t)option->least, (size_t)option->most, value, error);
}

static bool parse_amount(const Option *option, const char *text, double *value, GError **error)
{
    if (!parse_real(text, value, error))
        return false;
    if (option->most > 0 && (*value < option->least || *value > option->most))
        return refuse(error, "%s is out of range; give %s to %s", text,
                      text_exact(option->least).text, text_exact(option->most).text);
    return *value >= 0 || refuse(error, "%s is negative; give 0 or more", text);
}

// Appends each N, and every number of each FIRST-LAST, to `list`, which may grow to `longest`.
static bool parse_ranges(const char *text, GArray *list, size_t longest, GError **error)
{
    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    for (char **range = ranges; *range; range++) {
        char *dash = **range ? strchr(*range + 1, '-') : NULL;
        if (dash)
            *dash = '\0';
        size_t first = 0;
        size_t last = 0;
        if (!parse_whole(g_strstrip(*range), 1, MOST_CLUSTERS, &first, error) ||
            !parse_whole(dash ? g_strstrip(dash + 1) : *range, first, MOST_CLUSTERS, &last, error))
            return false;
        if (list->len + (last - first) >= longest)
            return refuse(error, "the list has more than %s values", text_count(longest).text);
        for (size_t number = first; number <= last; number++)
            g_array_append_val(list, number);
    }
    return true;
}

static int compare_sizes(const void *a, const void *b)
{
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

static bool parse_ks(const char *text, Arguments *arguments, GError **error)
{
    if (!parse_ranges(text, arguments->ks, MOST_K_VALUES, error))
        return false;
    g_array_sort(arguments->ks, compare_sizes);
    const size_t *ks = &g_array_index(arguments->ks, size_t, 0);
    for (guint i = arguments->ks->len - 1; i > 0; i--) {
        if (ks[i] == ks[i - 1])
            g_array_remove_index(arguments->ks, i);
    }
    MethodOptions *options = &arguments->recipe.options;
    const CommandInfo *command = &command_table[arguments->command];
    if (command->sweeps && !(command->solves && arguments->ks->len == 1)) {
        options->k = command->solves ? 0 : options->k;
        arguments->task_options.ks = arguments->ks;
    } else {
        options->k = ks[0];
    }
    return true;
}

static bool parse_rows(const Option *option, const char *text, Start *start, GError **error)
{
    GArray *rows = g_array_new(FALSE, TRUE, sizeof(size_t));
    *start = (Start){.kind = START_ROWS, .values = rows};
    if (text[strspn(text, "0123456789,- ")]) {
        g_auto(GStrv) names = g_strsplit(text, ",", -1);
        g_array_set_size(rows, g_strv_length(names));
        start->names = g_intern_string(text);
        return true;
    }
    if (!parse_ranges(text, rows, (size_t)option->most, error))
        return false;
    for (guint i = 0; i < rows->len; i++)
        g_array_index(rows, size_t, i)--;
    return true;
}

static bool parse_move(const Option *option, const char *text, GPtrArray **moves, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    if (g_strv_length(parts) != 3 || !*parts[2])
        return refuse_form(option, text, error);
    g_auto(GStrv) numbers = g_strsplit(parts[2], ",", -1);
    size_t dimensions = g_strv_length(numbers);
    g_autofree CentreMove *move = g_malloc(sizeof *move + dimensions * sizeof(double));
    move->dimensions = dimensions;
    if (!parse_count(option, parts[0], &move->iteration, error) ||
        !parse_whole(parts[1], 1, MOST_CLUSTERS, &move->cluster, error))
        return false;
    move->iteration--;
    move->cluster--;
    for (size_t i = 0; i < dimensions; i++) {
        if (!parse_real(numbers[i], &move->position[i], error))
            return false;
    }

    if (!*moves)
        *moves = g_ptr_array_new_with_free_func(g_free);
    gint place = (gint)(*moves)->len;
    while (place > 0 && ((CentreMove *)(*moves)->pdata[place - 1])->iteration > move->iteration)
        place--;
    g_ptr_array_insert(*moves, place, g_steal_pointer(&move));
    return true;
}

static bool parse_size(const Option *option, const char *text, FilmFormat *format, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    if (g_strv_length(sides) != 2)
        return refuse_form(option, text, error);
    size_t width = 0;
    size_t height = 0;
    if (!parse_count(option, sides[0], &width, error) ||
        !parse_count(option, sides[1], &height, error))
        return false;
    format->width = (int)width;
    format->height = (int)height;
    return true;
}

static bool parse_camera(const Option *option, const char *text, View *view, GError **error)
{
    view->camera_given = true;
    Camera *camera = &view->camera;
    float *values[] = {&camera->azimuth, &camera->elevation, &camera->zoom, &camera->pan_x,
                       &camera->pan_y};
    g_auto(GStrv) numbers = g_strsplit(text, ",", -1);
    guint count = g_strv_length(numbers);
    if (count != 2 && count != 3 && count != G_N_ELEMENTS(values))
        return refuse_form(option, text, error);
    for (guint i = 0; i < count; i++) {
        double value = 0;
        if (!parse_real(numbers[i], &value, error))
            return false;
        if (fabs(value) > MOST_CAMERA_VALUE)
            return refuse(error, "%s is too large", numbers[i]);
        *values[i] = (float)value;
    }
    if (fabsf(camera->elevation) > 90)
        return refuse(error, "the elevation runs from -90 to 90 degrees");
    return camera->zoom >= LEAST_ZOOM ||
           refuse(error, "the zoom must be at least %g; 1 fits the plot", LEAST_ZOOM);
}

static bool parse_layers(const Option *option, const char *text, View *view, GError **error)
{
    bool *layers[] = {&view->by_class, &view->spokes, &view->loadings, &view->heat_map};
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    for (char **name = names; *name; name++) {
        int layer = 0;
        if (!parse_choice(*name, option->choices, &layer, error))
            return false;
        *layers[layer] = true;
    }
    return true;
}

// The kinds whose value is plain, or is the `place` of one of the choices.
static void store(const Option *option, const char *text, int place, Arguments *arguments,
                  void *field)
{
    Recipe *recipe = &arguments->recipe;
    switch (option->kind) {
    case VALUE_CHOICE:
        *(int *)field = place;
        break;
    case VALUE_DISTANCE:
        recipe->space.distance = place;
        if (recipe->space.distance != DISTANCE_EUCLIDEAN)
            recipe->space.scale = SCALE_NONE;
        break;
    case VALUE_METHOD:
        recipe->method = method_table[place];
        break;
    case VALUE_FEATURES:
        g_ptr_array_add(arguments->feature_lists, (char *)text);
        recipe->dataset.features = arguments->feature_lists->pdata[0];
        break;
    case VALUE_START_FILE:
        recipe->options.start.kind = START_FILE;
        recipe->options.start.path = text;
        break;
    case VALUE_OUTPUT:
        *(const char **)field = g_str_equal(text, "-") ? STANDARD_OUTPUT : text;
        break;
    default:
        *(const char **)field = option->choices ? option->choices[place] : text;
    }
}

static bool parse_value(const Option *option, const char *text, Arguments *arguments,
                        GError **error)
{
    void *field = (char *)arguments + option->field;
    size_t count = 0;
    int place = 0;
    switch (option->kind) {
    case VALUE_STEP:
        *(size_t *)field = EVERY_ITERATION;
        return g_str_equal(text, "all") || parse_count(option, text, field, error);
    case VALUE_COUNT:
        return parse_count(option, text, field, error);
    case VALUE_COUNT32:
        if (!parse_count(option, text, &count, error))
            return false;
        *(uint32_t *)field = (uint32_t)count;
        return true;
    case VALUE_REAL:
        return parse_amount(option, text, field, error);
    case VALUE_KS:
        return parse_ks(text, arguments, error);
    case VALUE_START_ROWS:
        return parse_rows(option, text, &arguments->recipe.options.start, error);
    case VALUE_MOVES:
        return parse_move(option, text, &arguments->recipe.options.moves, error);
    case VALUE_SIZE:
        return parse_size(option, text, &arguments->format, error);
    case VALUE_CAMERA:
        return parse_camera(option, text, &arguments->view, error);
    case VALUE_LAYERS:
        return parse_layers(option, text, &arguments->view, error);
    default:
        if (option->kind == VALUE_PATH && *(const char **)field) // all but the last would be lost
            return refuse(error, "give it once, or name a folder of the files");
        if (option->choices && !parse_choice(text, option->choices, &place, error))
            return false;
        store(option, g_intern_string(text), place, arguments, field);
        return true;
    }
}

static void set_flag(const Option *option, Arguments *arguments)
{
    if (option->kind != VALUE_RAW) {
        *(bool *)((char *)arguments + option->field) = option->kind == VALUE_ON;
        return;
    }
    arguments->recipe.space.scale = SCALE_NONE;
    arguments->recipe.space.kind = SPACE_FULL;
    // The lab's tree. Its cuts split off single rows, which is no way to seek clusters.
    if (!command_table[arguments->command].sweeps)
        arguments->recipe.options.linkage = LINKAGE_CENTROID;
}

bool option_apply(const Option *option, const char *text, Arguments *arguments, GError **error)
{
    if (!option->argument) {
        set_flag(option, arguments);
        return true;
    }
    if (!*text)
        return refuse(error, "%s is empty; it takes %s", option_spelling(option).text,
                      option->argument);
    if (parse_value(option, text, arguments, error))
        return true;
    g_prefix_error(error, "%s: ", option_spelling(option).text);
    return false;
}
