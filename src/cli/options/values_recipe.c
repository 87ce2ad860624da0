// The kinds of value that say what is clustered, and how.
#include "cli/options/option.h"

#include <string.h>

static int compare_sizes(const void *a, const void *b)
{
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

// Appends N, or every number of FIRST-LAST, to `list`, which may grow to `longest`.
static bool parse_range(char *text, GArray *list, size_t longest, GError **error)
{
    char *dash = *text ? strchr(text + 1, '-') : NULL;
    if (dash)
        *dash = '\0';
    size_t first = 0;
    size_t last = 0;
    if (!parse_whole(g_strstrip(text), 1, MOST_CLUSTERS, &first, error) ||
        !parse_whole(dash ? g_strstrip(dash + 1) : text, first, MOST_CLUSTERS, &last, error))
        return false;
    if (list->len + (last - first) >= longest)
        return refuse(error, "the list has more than %s values", text_count(longest).text);
    for (size_t number = first; number <= last; number++)
        g_array_append_val(list, number);
    return true;
}

static bool parse_ranges(const char *text, GArray *list, size_t longest, GError **error)
{
    g_auto(GStrv) ranges = g_strsplit(text, ",", -1);
    for (char **range = ranges; *range; range++) {
        if (!parse_range(*range, list, longest, error))
            return false;
    }
    return true;
}

// With `offset` added to each.
static char *format_list(const GArray *list, size_t offset)
{
    GString *text = g_string_new("");
    for (guint i = 0; i < list->len; i++)
        g_string_append_printf(text, "%s%zu", i ? "," : "",
                               g_array_index(list, size_t, i) + offset);
    return g_string_free(text, FALSE);
}

static bool ks_parse(const Option *option G_GNUC_UNUSED, const char *text, void *field,
                     GError **error)
{
    Arguments *arguments = field;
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

static char *ks_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    const Arguments *arguments = field;
    size_t k = arguments->recipe.options.k;
    const CommandInfo *command = &command_table[arguments->command];
    const GArray *ks = arguments->task_options.ks;
    if (!command->sweeps || (command->solves && k > 0))
        return k > 0 ? g_strdup_printf("%zu", k) : NULL;
    return ks ? format_list(ks, 0) : NULL;
}

const ValueType value_ks = {.parse = ks_parse, .format = ks_format};

static bool features_parse(const Option *option G_GNUC_UNUSED, const char *text, void *field,
                           GError **error G_GNUC_UNUSED)
{
    Arguments *arguments = field;
    g_ptr_array_add(arguments->feature_lists, (char *)g_intern_string(text));
    arguments->recipe.dataset.features = arguments->feature_lists->pdata[0];
    return true;
}

static char *features_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    const char *features = ((const Arguments *)field)->recipe.dataset.features;
    return g_strdup(features ? features : "all");
}

const ValueType value_features = {.parse = features_parse, .format = features_format};

static bool raw_parse(const Option *option G_GNUC_UNUSED, const char *text G_GNUC_UNUSED,
                      void *field, GError **error G_GNUC_UNUSED)
{
    Arguments *arguments = field;
    Recipe *recipe = &arguments->recipe;
    recipe->space.scale = SCALE_NONE;
    recipe->space.kind = SPACE_FULL;
    // The lab's tree. Its cuts split off single rows, so it is not for commands that seek clusters.
    if (!command_table[arguments->command].sweeps)
        recipe->options.linkage = LINKAGE_CENTROID;
    return true;
}

static char *raw_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    const SpaceOptions *space = &((const Arguments *)field)->recipe.space;
    return space->scale == SCALE_NONE && space->kind == SPACE_FULL ? g_strdup("") : NULL;
}

const ValueType value_raw = {.parse = raw_parse, .format = raw_format};

static bool distance_parse(const Option *option, const char *text, void *field, GError **error)
{
    Recipe *recipe = field;
    if (!parse_choice(text, option->choices, (int *)&recipe->space.distance, error))
        return false;
    if (recipe->space.distance != DISTANCE_EUCLIDEAN)
        recipe->space.scale = SCALE_NONE;
    return true;
}

static char *distance_format(const Option *option, const void *field)
{
    return g_strdup(option->choices[((const Recipe *)field)->space.distance]);
}

const ValueType value_distance = {.parse = distance_parse, .format = distance_format};

static bool method_parse(const Option *option, const char *text, void *field, GError **error)
{
    int place = 0;
    if (!parse_choice(text, option->choices, &place, error))
        return false;
    *(const Method **)field = method_table[place];
    return true;
}

static char *method_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    const Method *method = *(const Method *const *)field;
    return g_strdup(method ? method->name : "auto");
}

const ValueType value_method = {.parse = method_parse, .format = method_format};

static Start *start_anew(void *field, StartKind kind)
{
    Start *start = field;
    g_clear_pointer(&start->values, g_array_unref);
    start->kind = kind;
    start->names = NULL;
    return start;
}

static bool init_parse(const Option *option, const char *text, void *field, GError **error)
{
    return parse_choice(text, option->choices, (int *)&start_anew(field, START_RANDOM)->kind,
                        error);
}

static char *init_format(const Option *option, const void *field)
{
    StartKind kind = ((const Start *)field)->kind;
    return kind <= START_TREE ? g_strdup(option->choices[kind]) : NULL;
}

const ValueType value_init = {.parse = init_parse, .format = init_format};

static bool rows_parse(const Option *option, const char *text, void *field, GError **error)
{
    GArray *rows = g_array_new(FALSE, TRUE, sizeof(size_t));
    Start *start = start_anew(field, START_ROWS);
    start->values = rows;
    if (text[strspn(text, "0123456789,- ")]) {
        g_auto(GStrv) names = g_strsplit(text, ",", -1);
        g_array_set_size(rows, g_strv_length(names));
        start->names = g_intern_string(text);
        return true;
    }
    if (!parse_ranges(text, rows, option->most, error))
        return false;
    for (guint i = 0; i < rows->len; i++)
        g_array_index(rows, size_t, i)--;
    return true;
}

static char *rows_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    const Start *start = field;
    if (start->kind != START_ROWS)
        return NULL;
    return start->names ? g_strdup(start->names) : format_list(start->values, 1);
}

const ValueType value_rows = {.parse = rows_parse, .format = rows_format};

static bool start_file_parse(const Option *option G_GNUC_UNUSED, const char *text, void *field,
                             GError **error G_GNUC_UNUSED)
{
    start_anew(field, START_FILE)->path = g_intern_string(text);
    return true;
}

static char *start_file_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    const Start *start = field;
    return start->kind == START_FILE ? g_strdup(start->path) : NULL;
}

const ValueType value_start_file = {.parse = start_file_parse, .format = start_file_format};

static bool moves_parse(const Option *option, const char *text, void *field, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    if (g_strv_length(parts) != 3 || !*parts[2])
        return refuse_form(option, text, error);
    g_auto(GStrv) numbers = g_strsplit(parts[2], ",", -1);
    size_t dimensions = g_strv_length(numbers);
    g_autofree CentreMove *move = g_malloc(sizeof *move + dimensions * sizeof(double));
    move->dimensions = dimensions;
    if (!parse_whole(parts[0], 1, option->most, &move->iteration, error) ||
        !parse_whole(parts[1], 1, MOST_CLUSTERS, &move->cluster, error))
        return false;
    move->iteration--;
    move->cluster--;
    for (size_t i = 0; i < dimensions; i++) {
        if (!parse_real(numbers[i], &move->position[i], error))
            return false;
    }

    GPtrArray **moves = field;
    if (!*moves)
        *moves = g_ptr_array_new_with_free_func(g_free);
    gint place = (gint)(*moves)->len;
    while (place > 0 && ((CentreMove *)(*moves)->pdata[place - 1])->iteration > move->iteration)
        place--;
    g_ptr_array_insert(*moves, place, g_steal_pointer(&move));
    return true;
}

static char *moves_format(const Option *option G_GNUC_UNUSED, const void *field)
{
    const GPtrArray *moves = *(GPtrArray *const *)field;
    if (!moves || moves->len == 0)
        return NULL;
    GString *text = g_string_new("");
    for (guint i = 0; i < moves->len; i++) {
        const CentreMove *move = moves->pdata[i];
        g_string_append_printf(text, "%s%zu:%zu", i ? "\n" : "", move->iteration + 1,
                               move->cluster + 1);
        for (size_t j = 0; j < move->dimensions; j++)
            g_string_append_printf(text, "%c%s", j ? ',' : ':', text_exact(move->position[j]).text);
    }
    return g_string_free(text, FALSE);
}

const ValueType value_moves = {.parse = moves_parse, .format = moves_format};
