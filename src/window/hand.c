#include "window/hand.h"

#include "scene/kmeans_plot.h"
#include "scene/marks.h"
#include "window/requests.h"

#include <math.h>

static Lens plot_lens(const App *app)
{
    Stage stage = app_stage(app);
    return kmeans_page.lens(&stage, &app->sheet, app_page_area(app));
}

// The caller frees the values.
static Matrix shown_centres(const Sheet *sheet)
{
    Moment moment = moment_at(sheet->study->kmeans->run, sheet->playhead);
    return moment_centres(&moment, g_new(double, moment.now->from.rows *moment.now->from.columns));
}

size_t hand_pick(const App *app, Point at)
{
    Stage stage = app_stage(app);
    Lens lens = plot_lens(app);
    Matrix centres = shown_centres(&app->sheet);
    size_t picked = 0;
    float nearest =
        rect_contains(lens.area, at) ? 1.4F * marks_centre_radius(&stage, centres.rows) : 0;
    for (size_t i = 0; i < centres.rows; i++) {
        float distance = point_distance(
            at, lens_project(&lens, plot_point_spot(lens.plot, matrix_row(centres, i))));
        if (distance < nearest) {
            nearest = distance;
            picked = i + 1;
        }
    }
    g_free(centres.values);
    return picked;
}

void hand_grab(App *app, size_t cluster, Point at)
{
    Sheet *sheet = &app->sheet;
    Moment moment = moment_at(sheet->study->kmeans->run, sheet->playhead);
    bool moved = moment.moved > 0.5F;
    double rest = moved ? 1 : moment_is_arriving(&moment) ? PLAYHEAD_SEEDED : PHASE_ASSIGNED;
    app_pause(app);
    sheet->playhead = (double)moment.index + rest;

    hand_clear(&app->hand);
    Matrix centres = shown_centres(sheet);
    Lens lens = plot_lens(app);
    Point middle = lens_project(&lens, plot_point_spot(lens.plot, matrix_row(centres, cluster)));
    app->hand =
        (Hand){{centres, NULL}, cluster, moment.index + moved, {middle.x - at.x, middle.y - at.y}};
    app->grip = GRIP_CENTRE;
}

void hand_move(App *app, Point to)
{
    Hand *hand = &app->hand;
    Lens lens = plot_lens(app);
    const Plot *plot = lens.plot;
    double *centre = matrix_row(hand->trial.centres, hand->cluster);
    Point middle = {to.x + hand->offset.x, to.y + hand->offset.y};
    Spot spot = lens_unproject(&lens, middle, plot_point_spot(plot, centre));
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        spot.at[axis] = CLAMP(spot.at[axis], -1, 1);

    double view[VIEW_AXES];
    plot_spot_to_view(plot, spot, view);
    space_move_point(plot->space, centre, view);
    g_clear_pointer(&hand->trial.assignment, assignment_unref);
    hand->trial.assignment = assignment_new(plot->space->points, hand->trial.centres);
}

static void add_move(GPtrArray *moves, size_t iteration, Matrix centres, size_t cluster)
{
    size_t bytes = centres.columns * sizeof(double);
    CentreMove *move = g_malloc(sizeof *move + bytes);
    *move = (CentreMove){iteration, cluster, centres.columns};
    memcpy(move->position, matrix_row(centres, cluster), bytes);
    g_ptr_array_add(moves, move);
}

// Every jump in the run up to `last`, by hand or by a search, as moves that replay it.
static GPtrArray *moves_until(const Run *run, size_t last)
{
    GPtrArray *moves = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *given = run_options(run)->moves;
    guint next = 0;
    for (size_t i = 0; i <= last && i < run_length(run); i++) {
        const Iteration *step = run_iteration(run, i);
        for (; given && next < given->len && ((CentreMove *)given->pdata[next])->iteration == i;
             next++)
            add_move(moves, i, step->from, ((CentreMove *)given->pdata[next])->cluster);
        for (size_t cluster = 0; step->arrival == ARRIVAL_SEARCH && cluster < step->from.rows;
             cluster++)
            add_move(moves, i, step->from, cluster);
    }
    return moves;
}

void hand_release(App *app)
{
    Hand *hand = &app->hand;
    if (!hand->trial.assignment) {
        hand_clear(hand);
        return;
    }
    Run *run = app->sheet.study->kmeans->run;
    g_auto(Recipe) recipe = recipe_copy(&app->sheet.study->recipe);
    g_clear_pointer(&recipe.kmeans.moves, g_ptr_array_unref);
    recipe.kmeans.moves = moves_until(run, hand->iteration);
    recipe.kmeans.best = false;
    add_move(recipe.kmeans.moves, hand->iteration, hand->trial.centres, hand->cluster);

    Sheet *next = app_request(app, &recipe, PAGE_KMEANS);
    next->playhead = (double)hand->iteration + PHASE_ASSIGNED;
    next->earlier = run_ref(run);
}

void hand_clear(Hand *hand)
{
    g_clear_pointer(&hand->trial.assignment, assignment_unref);
    g_clear_pointer(&hand->trial.centres.values, g_free);
}
