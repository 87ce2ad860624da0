// What each tool does to the rows.
#include "window/navigation.h"
#include "window/paint/painting.h"

enum { REACH = 16, SNAP = 8, DAB_GAP = 6 }; // in units
enum { BURST = 12, POINTS_A_SECOND = 60, DIGITS = 4 };

// Farther out, a row would be marked as lying beyond the plot.
static const float farthest = 0.97F;

// Rounded to less than a pixel, so that the saved numbers are short.
static void values_at(const Viewport *viewport, Point at, double values[PAINT_AXES])
{
    Spot spot = viewport_unproject(viewport, at, (Spot){0});
    for (size_t axis = 0; axis < PAINT_AXES; axis++) {
        Range range = viewport->plot->ranges[axis];
        double span = range.high - range.low;
        double value = range.low + span * (CLAMP(spot.at[axis], -farthest, farthest) + 1) / 2;
        double parts =
            pow(10, CLAMP(ceil(DIGITS - log10(span / viewport->zoom)), 0, DBL_MAX_10_EXP));
        values[axis] = round(value * parts) / parts;
    }
}

static bool is_on_plot(const Viewport *viewport, Point at)
{
    Spot spot = viewport_unproject(viewport, at, (Spot){0});
    return rect_contains(viewport->frame, at) && fabsf(spot.at[0]) <= 1 && fabsf(spot.at[1]) <= 1;
}

Point painted_row_pixel(const Viewport *viewport, const PaintedRow *row)
{
    Spot spot = {0};
    for (size_t axis = 0; axis < PAINT_AXES; axis++)
        spot.at[axis] = plot_place(viewport->plot, axis, row->values[axis]);
    return viewport_project(viewport, spot_in_box(spot));
}

static void add_point(App *app, const Viewport *viewport, Point at)
{
    Painting *painting = app->painting;
    if (painting->rows->len >= MOST_PAINTED_ROWS) {
        app_notify(app, "At most %s rows can be painted", text_count(MOST_PAINTED_ROWS).text);
    } else if (is_on_plot(viewport, at)) {
        PaintedRow row = {.class = NO_CLASS};
        values_at(viewport, at, row.values);
        g_array_append_val(painting->rows, row);
        painting->changed = app->stale = true;
    }
}

// A normal cloud, whose deviation is the brush's radius.
static void spray(App *app, const Viewport *viewport, Point at, int points)
{
    GRand *random = app->painting->random;
    for (int i = 0; i < points; i++) {
        double length =
            app_canvas(app).scale * BRUSH_RADIUS * sqrt(-2 * log(1 - g_rand_double(random)));
        double angle = 2 * G_PI * g_rand_double(random);
        add_point(
            app, viewport,
            (Point){at.x + (float)(length * cos(angle)), at.y + (float)(length * sin(angle))});
    }
    app->painting->sprayed = app->now;
}

static void erase(App *app, const Viewport *viewport, Point at)
{
    GArray *rows = app->painting->rows;
    float radius = app_canvas(app).scale * BRUSH_RADIUS;
    guint kept = 0;
    for (guint i = 0; i < rows->len; i++) {
        PaintedRow row = g_array_index(rows, PaintedRow, i);
        if (point_distance(painted_row_pixel(viewport, &row), at) > radius)
            g_array_index(rows, PaintedRow, kept++) = row;
    }
    app->painting->changed |= kept < rows->len;
    g_array_set_size(rows, kept);
}

// The nearest within so many units, or NULL.
static PaintedRow *row_near(const App *app, const Viewport *viewport, Point at, float reach)
{
    const GArray *rows = app->painting->rows;
    float least = app_canvas(app).scale * reach;
    PaintedRow *nearest = NULL;
    for (guint i = 0; i < rows->len; i++) {
        PaintedRow *row = &g_array_index(rows, PaintedRow, i);
        float distance = point_distance(painted_row_pixel(viewport, row), at);
        if (distance < least) {
            least = distance;
            nearest = row;
        }
    }
    return nearest;
}

// The centres are moves before the first iteration, so that a command line can repeat them.
static void place_centre(App *app, const Viewport *viewport, Point at)
{
    g_auto(Recipe) recipe = navigation_recipe(app);
    if (app->painting->blank || !(recipe.method->uses & USES_MOVES)) {
        app_notify(app, app->painting->blank ? "Paint some points first"
                                             : "This method has no centres to start from");
        return;
    }
    size_t size = sizeof(CentreMove) + sizeof(double[PAINT_AXES]);
    GPtrArray *moves = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0;
         app->painting->placing && start_is_placed(&recipe.options) && i < recipe.options.k; i++)
        g_ptr_array_add(moves, g_memdup2(recipe.options.moves->pdata[i], size));

    CentreMove *move = g_malloc(size);
    *move = (CentreMove){.cluster = moves->len, .dimensions = PAINT_AXES};
    double values[PAINT_AXES];
    values_at(viewport, at, values);
    const PaintedRow *under = row_near(app, viewport, at, SNAP);
    space_point_from_file(app_scene(app)->plot->space, under ? under->values : values,
                          move->position);
    g_ptr_array_add(moves, move);

    navigation_forget_start(app, &recipe);
    recipe.options.moves = moves;
    recipe.options.k = moves->len;
    recipe.options.restarts = 0;
    navigation_revise(app, &recipe, scene_earliest(app_scene(app)));
    app->painting->placing = true;
}

bool tool_press(App *app, Point at)
{
    Painting *painting = app->painting;
    Viewport viewport = painting_viewport(app);
    const PaintedRow *held = row_near(app, &viewport, at, REACH);
    if (!is_on_plot(&viewport, at) || (painting->tool == TOOL_MOVE && !held))
        return false;
    painting->held = held ? (size_t)(held - (PaintedRow *)painting->rows->data) : 0;
    painting->stroke++;
    if (painting->tool == TOOL_POINT)
        add_point(app, &viewport, at);
    else if (painting->tool == TOOL_SPRAY)
        spray(app, &viewport, at, BURST);
    else if (painting->tool == TOOL_ERASE)
        erase(app, &viewport, at);
    else if (painting->tool == TOOL_CENTRES)
        place_centre(app, &viewport, at);
    return true;
}

void tool_drag(App *app, Point from, Point to)
{
    Painting *painting = app->painting;
    Viewport viewport = painting_viewport(app);
    if (painting->tool == TOOL_MOVE) {
        values_at(&viewport, to, g_array_index(painting->rows, PaintedRow, painting->held).values);
        painting->changed = true;
    }
    // A quick stroke comes as a few long steps.
    float dabs = point_distance(from, to) / (app_canvas(app).scale * DAB_GAP);
    for (int dab = 0; (float)dab < dabs; dab++) {
        Point at = point_mix(to, from, (float)dab / dabs);
        if (painting->tool == TOOL_ERASE)
            erase(app, &viewport, at);
        else if (painting->tool == TOOL_SPRAY &&
                 g_rand_double(painting->random) < dabs - (float)dab)
            spray(app, &viewport, at, 1);
    }
}

void tool_linger(App *app)
{
    double due = (app->now - app->painting->sprayed) * POINTS_A_SECOND;
    Viewport viewport = painting_viewport(app);
    if (app->painting->tool == TOOL_SPRAY && due >= 1)
        spray(app, &viewport, app->pointer, (int)fmin(round(due), BURST));
}
