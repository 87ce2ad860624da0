#include "window/paint/painting.h"

#include "window/actions.h"
#include "window/navigation.h"

enum { FEWEST_ROWS = 3 };

// Of each axis, added at both ends, to paint in.
static const double margin = 0.1;

void painting_free(Painting *painting)
{
    plot_unref(painting->axes);
    recipe_clear(&painting->origin);
    dataset_unref(painting->named);
    g_array_unref(painting->rows);
    g_clear_pointer(&painting->made, table_unref);
    table_unref(painting->seen);
    g_rand_free(painting->random);
    g_free(painting);
}

static void stop(App *app)
{
    g_clear_pointer(&app->painting, painting_free);
    if (app->grip == GRIP_PAINT)
        app->grip = GRIP_NONE;
    app->stale = true;
}

static Plot *empty_plot(Space *space, GError **error)
{
    Plot *plot = plot_new(space, NULL, error);
    if (!plot)
        return NULL;
    plot->rows = 0;
    g_array_set_size(plot->outliers, 0);
    for (size_t axis = 0; axis < PAINT_AXES; axis++)
        plot->ranges[axis] = range_padded(plot->ranges[axis], margin);
    return plot;
}

static bool start(App *app, Space *space)
{
    g_autoptr(GError) error = NULL;
    Plot *axes = empty_plot(space, &error);
    if (!axes) {
        app_alarm(app, error);
        return false;
    }
    stop(app);
    app->painting = g_new(Painting, 1);
    *app->painting = (Painting){
        .tool = TOOL_SPRAY,
        .axes = axes,
        .named = dataset_ref(space->dataset),
        .rows = g_array_new(FALSE, FALSE, sizeof(PaintedRow)),
        .seen = table_ref(app_scene(app)->analysis->table),
        .random = g_rand_new_with_seed(0),
    };
    return true;
}

// Goes on from the rows on screen.
static void take_rows(App *app)
{
    Painting *painting = app->painting;
    dataset_unref(painting->named);
    const Dataset *dataset = painting->named = dataset_ref(app_scene(app)->analysis->dataset);
    g_array_set_size(painting->rows, (guint)dataset->values.rows);
    for (size_t i = 0; i < dataset->values.rows; i++) {
        PaintedRow *row = &g_array_index(painting->rows, PaintedRow, i);
        memcpy(row->values, matrix_row(dataset->values, i), sizeof row->values);
        row->class = dataset->classes ? dataset->classes[i] : NO_CLASS;
    }
    bool painted = app_scene(app)->analysis->recipe.source.kind == SOURCE_PAINTED;
    painting->title = painted ? g_intern_string(dataset->table->title) : NULL;
    g_clear_pointer(&painting->made, table_unref);
    painting->changed = painting->blank = false;
    if (app->grip == GRIP_PAINT)
        app->grip = GRIP_NONE;
}

// Whether the axes are in the rows' own units.
static bool is_plain(const SpaceOptions *options)
{
    return options->distance == DISTANCE_EUCLIDEAN && log_list_is_none(options->log);
}

// Why these rows cannot be painted on, or NULL.
static const char *obstacle(const Space *space)
{
    if (space->dataset->values.columns != PAINT_AXES || space_is_map(space))
        return "Painting needs a flat plot: choose two features with F, or a flat sample, or the "
               "empty plot";
    if (!is_plain(&space->options))
        return "Painting needs the scale to be standard or none";
    return space->points.rows > MOST_PAINTED_ROWS ? "At most 20,000 rows can be painted on" : NULL;
}

// The run on screen again, on other axes. One that is on its way keeps its own playhead.
static void redraw(App *app, double playhead)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    bool pending = app->pending.computation;
    Request request = pending ? app->request : REQUEST_AMENDMENT;
    if (navigation_page(app) != PAGE_RUN) {
        navigation_turn(app, PAGE_RUN);
        return;
    }
    navigation_revise(app, &recipe, pending ? app->pending.frame.playhead : playhead);
    app->request = request;
}

static void start_on_rows(App *app)
{
    Space *space = app_scene(app)->plot->space;
    if (obstacle(space)) {
        app_notify(app, "%s", obstacle(space));
    } else if (start(app, space)) {
        navigation_cancel_request(app);
        app->painting->origin = analysis_recipe(app_scene(app)->analysis);
        take_rows(app);
        redraw(app, INFINITY);
    }
}

void act_empty_plot(App *app, G_GNUC_UNUSED int unused)
{
    double corners[][PAINT_AXES] = {{-7, -4}, {7, 4}};
    TableContents contents = {.title = "painted",
                              .values = {corners[0], G_N_ELEMENTS(corners), PAINT_AXES},
                              .feature_names = (const char *[]){"x", "y"}};
    SpaceOptions unscaled = {.scale = SCALE_NONE};
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table = table_from_numbers(&contents, &error);
    g_autoptr(Dataset) dataset = table ? dataset_new(table, &(DatasetOptions){0}, &error) : NULL;
    g_autoptr(Space) space = dataset ? space_new(dataset, &unscaled, true, NULL, &error) : NULL;
    if (!space) {
        app_alarm(app, error);
    } else if (start(app, space)) {
        navigation_cancel_request(app);
        act_show_page(app, PAGE_RUN);
        app_pause(app);
        app->painting->blank = true;
        app->shown.frame.view.camera = view_default().camera;
    }
}

void act_tool(App *app, int tool)
{
    if (!app->painting)
        start_on_rows(app);
    if (app->painting) {
        app->painting->tool = (Tool)tool;
        app->painting->placing = false;
    }
}

void act_next_tool(App *app, int direction)
{
    if (app->painting)
        act_tool(app, ((int)app->painting->tool + TOOL_COUNT + direction) % TOOL_COUNT);
}

bool start_is_placed(const MethodOptions *options)
{
    const GPtrArray *moves = options->moves;
    return moves && options->k > 0 && moves->len >= options->k &&
           ((const CentreMove *)moves->pdata[options->k - 1])->iteration == 0;
}

static Table *make_table(const Painting *painting, GError **error)
{
    g_auto(Matrix) values = matrix_new(painting->rows->len, PAINT_AXES);
    g_autofree int32_t *classes = g_new(int32_t, values.rows);
    bool any_class = false;
    for (size_t i = 0; i < values.rows; i++) {
        const PaintedRow *row = &g_array_index(painting->rows, PaintedRow, i);
        matrix_set_row(values, i, row->values);
        classes[i] = row->class;
        any_class |= row->class != NO_CLASS;
    }
    const Dataset *named = painting->named;
    const char *names[] = {dataset_feature_name(named, 0), dataset_feature_name(named, 1)};
    TableContents contents = {.title = painting->title,
                              .values = values,
                              .feature_names = names,
                              .classes = any_class ? classes : NULL,
                              .class_names = (const char *const *)named->table->class_names};
    return table_from_numbers(&contents, error);
}

static void request_run(App *app)
{
    Painting *painting = app->painting;
    g_autoptr(GError) error = NULL;
    painting->changed = false;
    g_clear_pointer(&painting->made, table_unref);
    if (!painting->title) {
        g_autofree char *numbered = g_strdup_printf("painted_%d", ++app->paintings);
        painting->title = g_intern_string(app->paintings > 1 ? numbered : "painted");
    }
    painting->made = make_table(painting, &error);
    if (!painting->made) {
        app_alarm(app, error);
        return;
    }
    g_auto(Recipe) recipe = navigation_recipe(app);
    g_clear_pointer(&recipe.source.table, table_unref);
    recipe.source = (Source){.kind = SOURCE_PAINTED, .table = table_ref(painting->made)};
    recipe.dataset.features = recipe.dataset.rows = NULL;
    recipe.space.log = "none";
    double eps = recipe.options.eps;
    // A drag belongs to an iteration of the old rows' run.
    if (painting->blank || !start_is_placed(&recipe.options) ||
        recipe.options.moves->len > recipe.options.k)
        navigation_forget_start(app, &recipe);
    recipe.options.eps = painting->blank ? NAN : eps;
    if (painting->blank) { // so that distances are what they seem
        recipe.space.scale = SCALE_NONE;
        recipe.space.distance = DISTANCE_EUCLIDEAN;
    }
    unsaved_keep(app, &recipe);
    navigation_revise(app, &recipe, INFINITY);
    app->request = painting->shown_stroke == painting->stroke ? REQUEST_AMENDMENT : REQUEST_CHANGE;
    painting->asked_stroke = painting->stroke;
}

size_t painting_rows_lacking(const App *app)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    size_t fewest = MAX(recipe.method->uses & USES_K ? recipe.options.k : 0, FEWEST_ROWS);
    return fewest - MIN(fewest, app->painting->rows->len);
}

void act_paint(App *app, G_GNUC_UNUSED int unused)
{
    if (!app->painting) {
        start_on_rows(app);
        return;
    }
    if (app->painting->changed && painting_rows_lacking(app) == 0)
        request_run(app);
    stop(app);
    if (navigation_page(app) == PAGE_RUN)
        redraw(app, app->shown.frame.playhead);
}

void painting_undo_blank(App *app)
{
    Painting *painting = app->painting;
    if (app->shown.computation->axes == painting->axes)
        take_rows(app); // they were erased
    else if (painting->rows->len > 0)
        g_array_set_size(painting->rows, painting->rows->len - 1);
    else
        act_paint(app, 0);
}

Plot *painting_axes(const App *app, const Recipe *recipe)
{
    const Painting *painting = app->painting;
    if (!painting || !recipe->source.table)
        return NULL;
    bool of_origin = recipe->source.table == painting->origin.source.table &&
                     recipe->dataset.features == painting->origin.dataset.features;
    bool painted = recipe->source.kind == SOURCE_PAINTED && !recipe->dataset.features;
    return is_plain(&recipe->space) && (of_origin || painted) ? painting->axes : NULL;
}

// Whether what is on screen is no longer what is painted.
static bool is_left_behind(const App *app)
{
    const Painting *painting = app->painting;
    bool same_table = app_scene(app)->analysis->table == painting->seen;
    if (navigation_page(app) != PAGE_RUN)
        return true;
    if (same_table && (painting->blank || app->pending.computation))
        return false;
    return app->shown.computation->axes != painting->axes;
}

static void meet_table(App *app, Table *table)
{
    Painting *painting = app->painting;
    table_unref(painting->seen);
    painting->seen = table_ref(table);
    painting->shown_stroke = painting->asked_stroke;
    if (table != painting->made)
        take_rows(app);
    painting->blank &= painting_rows_lacking(app) > 0;
}

void painting_poll(App *app)
{
    Painting *painting = app->painting;
    if (!painting)
        return;
    if (is_left_behind(app)) {
        stop(app);
        return;
    }
    if (app_scene(app)->analysis->table != painting->seen)
        meet_table(app, app_scene(app)->analysis->table);
    if (app->grip == GRIP_PAINT)
        tool_linger(app);
    if (painting->changed && painting_rows_lacking(app) > 0)
        painting->blank = true;
    else if (painting->changed && !app->pending.computation)
        request_run(app);
}
