// What each menu holds. Methods, pages, samples and keys come from their own tables.
#include "table/samples.h"
#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/controls/widgets.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

#define menu_add(items, ...) g_array_append_vals(items, &(MenuItem){__VA_ARGS__}, 1)

static const char *data_name(const App *app, const Recipe *recipe)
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
    const char *now = data_name(app, recipe);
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

// An item for each of `names`, which end with NULL.
static void add_choices(GArray *items, const char *heading, const char *const *names, Action action,
                        int chosen)
{
    for (int i = 0; names[i]; i++)
        menu_add(items, .heading = i == 0 ? heading : NULL, .label = names[i], .action = action,
                 .argument = i, .ticked = i == chosen);
}

static void set_covariance(App *app, int kind)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    recipe.options.covariance = (CovarianceKind)kind;
    navigation_change(app, &recipe);
}

static void fill_method(const Recipe *recipe, GArray *items)
{
    const Method *now = recipe->method;
    for (int i = 0; method_table[i]; i++)
        menu_add(items, .label = method_table[i]->title, .action = act_set_method, .argument = i,
                 .ticked = method_table[i] == now);
    if (now->uses & USES_COVARIANCE)
        add_choices(items, "Covariance", covariance_names, set_covariance,
                    (int)recipe->options.covariance);
}

static char *start_name(const MethodOptions *options)
{
    if (start_is_placed(options))
        return g_strdup("by hand");
    if (options->best)
        return g_strdup("searched");
    if (!start_is_random(options->start))
        return g_strdup(options->start.kind == START_TREE ? "tree's cut" : "as given");
    return g_strdup_printf(
        "%s, seed %u", options->start.kind == START_RANDOM ? "random" : "k-means++", options->seed);
}

static void set_start(App *app, int kind)
{
    Start start = {.kind = (StartKind)kind};
    if (start_is_random(start))
        app->usual_start = start.kind;
    g_auto(Recipe) recipe = navigation_recipe(app);
    navigation_forget_start(app, &recipe);
    method_options_set_start(&recipe.options, start);
    navigation_branch(app, &recipe);
}

static void fill_start(const App *app, const Recipe *recipe, GArray *items)
{
    static const char *const kinds[] = {[START_RANDOM] = "Random rows",
                                        [START_PLUS_PLUS] = "k-means++",
                                        [START_TREE] = "The tree's cut",
                                        NULL};
    const MethodOptions *options = &recipe->options;
    bool placed = start_is_placed(options);
    add_choices(items, NULL, kinds, set_start, placed ? -1 : (int)options->start.kind);
    menu_add(items, .label = "Place them by hand", .action = act_tool, .argument = TOOL_CENTRES,
             .ticked = placed);
    menu_add(items, .heading = "", .label = "Next seed", .action = act_change_seed, .argument = 1);
    menu_add(items, .label = "Previous seed", .action = act_change_seed, .argument = -1,
             .disabled = options->seed == 0);
    menu_add(items, .label = "Can this be better?", .action = act_search,
             .disabled = options->best || painting_is_blank(app));
}

typedef enum { STANDARD, UNSCALED, LOGS, COSINE, CORRELATION, SCALES } ScaleChoice;

static const struct {
    const char *name, *help;
    Scaling scale;
    Distance distance;
} scales[SCALES] = {
    [STANDARD] = {"standard", "each feature counts alike", SCALE_Z, DISTANCE_EUCLIDEAN},
    [UNSCALED] = {"none", "the file's own units", SCALE_NONE, DISTANCE_EUCLIDEAN},
    [LOGS] = {"logs", "of long tails, then standard", SCALE_Z, DISTANCE_EUCLIDEAN},
    [COSINE] = {"cosine", "rows by their direction", SCALE_NONE, DISTANCE_COSINE},
    [CORRELATION] = {"correlation", "rows by their shape", SCALE_NONE, DISTANCE_CORRELATION},
};

static void set_scale(App *app, int choice)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    recipe.space.scale = scales[choice].scale;
    recipe.space.log = choice == LOGS ? "auto" : "none";
    recipe.space.distance = scales[choice].distance;
    navigation_prepare_anew(app, &recipe);
}

// A picture is never standardised, but the recipe keeps its scale for the next file.
static ScaleChoice scale_in_use(const App *app, const Recipe *recipe)
{
    const SpaceOptions *space = &recipe->space;
    if (space->distance != DISTANCE_EUCLIDEAN && !painting_is_blank(app))
        return space->distance == DISTANCE_COSINE ? COSINE : CORRELATION;
    if (painting_is_blank(app) || (recipe->source.table && recipe->source.table->picture_width > 0))
        return UNSCALED;
    return !log_list_is_none(space->log) ? LOGS : space->scale == SCALE_Z ? STANDARD : UNSCALED;
}

static bool has_pca(const App *app)
{
    return app_scene(app)->analysis->dataset->values.columns > VIEW_AXES && !painting_is_blank(app);
}

static char *scale_name(const App *app, const Recipe *recipe)
{
    SpaceKind kind = recipe->space.kind;
    const char *space = kind == SPACE_PCA && has_pca(app) ? ", PCA" : "";
    return g_strconcat(scales[scale_in_use(app, recipe)].name, kind == SPACE_MAP ? ", map" : space,
                       NULL);
}

static void fill_scale(const App *app, const Recipe *recipe, GArray *items)
{
    for (int i = 0; i < SCALES; i++)
        menu_add(items, .label = scales[i].name, .note = scales[i].help, .action = set_scale,
                 .argument = i, .disabled = painting_is_blank(app),
                 .ticked = i == (int)scale_in_use(app, recipe));
    menu_add(items, .heading = "", .label = "Cluster after PCA", .action = act_switch_space,
             .argument = SPACE_PCA, .ticked = has_pca(app) && recipe->space.kind == SPACE_PCA,
             .disabled = !has_pca(app));
    menu_add(items, .label = "Cluster a map", .note = "t-SNE", .action = act_switch_space,
             .argument = SPACE_MAP, .ticked = recipe->space.kind == SPACE_MAP,
             .disabled = painting_is_blank(app));
}

// The lines of the help on how things look, less those that tell of the mouse.
static void fill_view(const App *app, GArray *items)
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

static void fill_export(const App *app, GArray *items)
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

GArray *menu_items(const App *app)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    GArray *items = g_array_new(FALSE, FALSE, sizeof(MenuItem));
    MenuId menu = app->menu.open;
    if (menu == MENU_DATA)
        fill_data(app, &recipe, items);
    else if (menu == MENU_METHOD)
        fill_method(&recipe, items);
    else if (menu == MENU_START)
        fill_start(app, &recipe, items);
    else if (menu == MENU_LINKAGE)
        add_choices(items, NULL, linkage_names, act_set_linkage, (int)recipe.options.linkage);
    else if (menu == MENU_SCALE)
        fill_scale(app, &recipe, items);
    else
        (menu == MENU_VIEW ? fill_view : fill_export)(app, items);
    return items;
}

void menu_add_button(const Canvas *canvas, App *app, MenuId menu, bool labelled, Rect *row)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    g_autofree char *start = start_name(&recipe.options);
    g_autofree char *scale = scale_name(app, &recipe);
    const Button buttons[MENU_COUNT] = {
        [MENU_DATA] = {.label = "Data", .value = data_name(app, &recipe)},
        [MENU_METHOD] = {.label = "Method", .value = recipe.method->title},
        [MENU_START] = {.label = "Start", .value = start},
        [MENU_LINKAGE] = {.label = "Linkage", .value = linkage_names[recipe.options.linkage]},
        [MENU_SCALE] = {.label = "Scale", .value = scale},
        [MENU_VIEW] = {.label = "View"},
        [MENU_EXPORT] = {.label = "Export"},
    };
    Button button = {.label = labelled ? buttons[menu].label : NULL,
                     .action = act_menu,
                     .argument = (int)menu,
                     .value = buttons[menu].value,
                     .active = app->overlay == OVERLAY_MENU && app->menu.open == menu};
    app->menu.buttons[menu] =
        widget_add(canvas, app, button, row, menu < MENU_VIEW ? ALIGN_LEFT : ALIGN_RIGHT);
}
