// What each menu holds. Methods, pages, samples and keys come from their own tables.
#include "table/samples.h"
#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

static const char *data_value(const App *app, const Recipe *recipe, G_GNUC_UNUSED ShortText *room)
{
    if (painting_is_blank(app))
        return "empty plot";
    const Source *source = &recipe->source;
    const char *title = (source->table ? source->table : app_scene(app)->analysis->table)->title;
    if (source->kind == SOURCE_PATH && !source->path)
        return "diabetes";
    return title + (g_str_has_prefix(title, SAMPLE_PREFIX) ? strlen(SAMPLE_PREFIX) : 0);
}

static void fill_data(const App *app, const Recipe *recipe, GArray *items)
{
    const char *now = data_value(app, recipe, NULL);
    for (int i = 0; builtin_samples[i].name; i++)
        menu_add(items, .tile = true, .label = builtin_samples[i].name,
                 .note = builtin_samples[i].lesson, .action = act_open_sample, .argument = i,
                 .ticked = g_str_equal(now, builtin_samples[i].name));
    menu_add(items, .tile = true, .label = "empty plot", .note = "Paint points of your own",
             .action = act_empty_plot, .ticked = painting_is_blank(app));
    menu_add(items, .heading = "", .label = "Open a file…", .action = act_browse,
             .argument = BROWSE_FILE);
    menu_add(items, .label = "Paste cells from a spreadsheet", .action = act_paste);
    menu_add(items, .label = "Paint on these rows", .action = act_paint,
             .ticked = app->painting != NULL);
    menu_add(items, .label = "Choose the features…", .action = act_pick_features,
             .disabled = painting_is_blank(app));
    menu_add(items, .label = "Undo", .action = act_undo, .argument = -1);
    menu_add(items, .label = "Redo", .action = act_undo, .argument = 1);
    for (guint i = 0; i < app->unsaved->len; i++)
        menu_add(items, .heading = i == 0 ? "Not saved yet" : NULL,
                 .label = unsaved_table(app, i)->title, .action = act_open_unsaved,
                 .argument = (int)i, .ticked = g_str_equal(now, unsaved_table(app, i)->title));
}

static const char *method_value(G_GNUC_UNUSED const App *app, const Recipe *recipe,
                                G_GNUC_UNUSED ShortText *room)
{
    return recipe->method->title;
}

// An item for each of `names`, which end with NULL.
static void add_choices(GArray *items, const char *heading, const char *const *names, Action action,
                        int chosen)
{
    for (int i = 0; names[i]; i++)
        menu_add(items, .heading = i == 0 ? heading : NULL, .label = names[i], .action = action,
                 .argument = i, .ticked = i == chosen);
}

static void fill_method(G_GNUC_UNUSED const App *app, const Recipe *recipe, GArray *items)
{
    const Method *now = recipe->method;
    for (int i = 0; method_table[i]; i++)
        menu_add(items, .label = method_table[i]->title, .action = act_set_method, .argument = i,
                 .ticked = method_table[i] == now);
    if (now->uses & USES_COVARIANCE)
        add_choices(items, "Covariance", covariance_names, act_set_covariance,
                    (int)recipe->options.covariance);
}

static const char *start_value(G_GNUC_UNUSED const App *app, const Recipe *recipe, ShortText *room)
{
    const MethodOptions *options = &recipe->options;
    if (start_is_placed(options))
        return "by hand";
    if (options->best)
        return "searched";
    if (!start_is_random(options->start))
        return options->start.kind == START_TREE ? "tree's cut" : "as given";
    g_snprintf(room->text, sizeof room->text, "%s, seed %u",
               options->start.kind == START_RANDOM ? "random" : "k-means++", options->seed);
    return room->text;
}

static void fill_start(const App *app, const Recipe *recipe, GArray *items)
{
    static const char *const kinds[] = {[START_RANDOM] = "Random rows",
                                        [START_PLUS_PLUS] = "k-means++",
                                        [START_TREE] = "The tree's cut",
                                        NULL};
    const MethodOptions *options = &recipe->options;
    bool placed = start_is_placed(options);
    add_choices(items, NULL, kinds, act_set_start, placed ? -1 : (int)options->start.kind);
    menu_add(items, .label = "Place them by hand", .action = act_tool, .argument = TOOL_CENTRES,
             .ticked = placed);
    menu_add(items, .heading = "", .label = "Next seed", .action = act_change_seed, .argument = 1);
    menu_add(items, .label = "Previous seed", .action = act_change_seed, .argument = -1,
             .disabled = options->seed == 0);
    menu_add(items, .label = "Can this be better?", .action = act_search,
             .disabled = options->best || painting_is_blank(app));
}

static const char *linkage_value(G_GNUC_UNUSED const App *app, const Recipe *recipe,
                                 G_GNUC_UNUSED ShortText *room)
{
    return linkage_names[recipe->options.linkage];
}

static void fill_linkage(G_GNUC_UNUSED const App *app, const Recipe *recipe, GArray *items)
{
    add_choices(items, NULL, linkage_names, act_set_linkage, (int)recipe->options.linkage);
}

// A picture is never standardised, but the recipe keeps its scale for the next file.
static int scale_in_use(const Recipe *recipe)
{
    const Table *table = recipe->source.table;
    SpaceOptions options = recipe->space;
    if (table && table->picture_width > 0)
        options = (SpaceOptions){.scale = SCALE_NONE, .distance = options.distance};
    return scale_choice_of(&options);
}

static const char *scale_name(const App *app, const Recipe *recipe)
{
    return painting_is_blank(app) ? "none" : scale_choices[scale_in_use(recipe)].name;
}

static bool has_pca(const App *app)
{
    return app_scene(app)->analysis->dataset->values.columns > VIEW_AXES && !painting_is_blank(app);
}

static const char *scale_value(const App *app, const Recipe *recipe, ShortText *room)
{
    SpaceKind kind = recipe->space.kind;
    g_snprintf(room->text, sizeof room->text, "%s%s", scale_name(app, recipe),
               kind == SPACE_MAP                   ? ", map"
               : kind == SPACE_PCA && has_pca(app) ? ", PCA"
                                                   : "");
    return room->text;
}

static void fill_scale(const App *app, const Recipe *recipe, GArray *items)
{
    for (int i = 0; scale_choices[i].name; i++)
        menu_add(items, .label = scale_choices[i].name, .note = scale_choices[i].help,
                 .action = act_set_scale, .argument = i, .disabled = painting_is_blank(app),
                 .ticked = g_str_equal(scale_choices[i].name, scale_name(app, recipe)));
    menu_add(items, .heading = "", .label = "Cluster after PCA", .action = act_switch_space,
             .argument = SPACE_PCA, .ticked = has_pca(app) && recipe->space.kind == SPACE_PCA,
             .disabled = !has_pca(app));
    menu_add(items, .label = "Cluster a map", .note = "t-SNE", .action = act_switch_space,
             .argument = SPACE_MAP, .ticked = recipe->space.kind == SPACE_MAP,
             .disabled = painting_is_blank(app));
}

// The lines of the help on how things look, less those that tell of the mouse.
static void fill_view(const App *app, G_GNUC_UNUSED const Recipe *recipe, GArray *items)
{
    bool within = false;
    for (const Binding *binding = bindings; binding < bindings + binding_count; binding++) {
        within = binding->group ? g_str_equal(binding->group, "Look") : within;
        int argument = binding->strokes[0].argument;
        if (within && binding->action)
            menu_add(items, .label = binding->help, .action = binding->action, .argument = argument,
                     .ticked = action_is_on(app, binding->action, argument),
                     .disabled = action_is_blocked(app, binding->action, argument));
    }
}

static const struct {
    const char *name;
    int width, height;
} sizes[] = {{"640 × 360", 640, 360},
             {"1280 × 720", 1280, 720},
             {"1920 × 1080", 1920, 1080},
             {"3840 × 2160", 3840, 2160},
             {"1080 × 1080", 1080, 1080}};

static void set_size(App *app, int size)
{
    app->format.width = sizes[size].width;
    app->format.height = sizes[size].height;
    app->overlay = OVERLAY_MENU; // what to export is still to be chosen
}

static void fill_export(const App *app, G_GNUC_UNUSED const Recipe *recipe, GArray *items)
{
    static const char *const formats[] = {[SAVE_AVI] = "AVI video",
                                          [SAVE_MP4] = "MP4 video, for slides",
                                          [SAVE_GIF] = "GIF animation",
                                          [SAVE_HTML] = "Web page that steps",
                                          [SAVE_PNG] = "PNG picture",
                                          [SAVE_SVG] = "SVG drawing",
                                          [SAVE_ROWS] = "Painted or pasted rows",
                                          [SAVE_TABLE] = "The table, with its clusters"};
    for (int kind = 0; kind < (int)G_N_ELEMENTS(formats); kind++)
        menu_add(items, .label = formats[kind], .action = act_save, .argument = kind,
                 .disabled = saving_obstacle(app, (SaveKind)kind) != NULL);
    menu_add(items, .label = "Copy the command line", .action = act_copy_command);
    for (int i = 0; i < (int)G_N_ELEMENTS(sizes); i++)
        menu_add(items, .heading = i == 0 ? "Size" : NULL, .label = sizes[i].name,
                 .action = set_size, .argument = i,
                 .ticked =
                     app->format.width == sizes[i].width && app->format.height == sizes[i].height);
    menu_add(items, .heading = "", .label = "Choose the folder…", .note = app->folder,
             .action = act_browse, .argument = BROWSE_FOLDER);
}

const Menu menus[MENU_COUNT] = {
    [MENU_DATA] = {.label = "Data", .value = data_value, .fill = fill_data},
    [MENU_METHOD] = {.label = "Method", .value = method_value, .fill = fill_method},
    [MENU_START] = {.label = "Start",
                    .value = start_value,
                    .fill = fill_start,
                    .needs = USES_START},
    [MENU_LINKAGE] = {.label = "Linkage",
                      .value = linkage_value,
                      .fill = fill_linkage,
                      .needs = USES_LINKAGE},
    [MENU_SCALE] = {.label = "Scale", .value = scale_value, .fill = fill_scale},
    [MENU_VIEW] = {.label = "View", .fill = fill_view},
    [MENU_EXPORT] = {.label = "Export", .fill = fill_export},
};
