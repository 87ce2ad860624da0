#include "scene/iteration/parts.h"

#include "scene/plot/marks.h"

static Point centre_pixel(const Viewport *viewport, Matrix centres, size_t cluster)
{
    return viewport_project(viewport,
                            plot_point_spot(viewport->plot, matrix_row(centres, cluster)));
}

size_t centre_at(const Canvas *canvas, const Viewport *viewport, const Moment *moment, Point at)
{
    g_auto(Matrix) centres = moment_centres(moment);
    size_t picked = 0;
    float nearest =
        rect_contains(viewport->area, at) ? 1.4F * marks_centre_radius(canvas, centres.rows) : 0;
    for (size_t i = 0; i < moment->seeds; i++) {
        float distance = point_distance(at, centre_pixel(viewport, centres, i));
        if (distance < nearest) {
            nearest = distance;
            picked = i + 1;
        }
    }
    return picked;
}

// The nearest phase at which the centres rest, as they are seen now.
static double resting_phase(const Moment *moment, bool moves_first)
{
    if (moment->moved > 0.5F)
        return moment->assigned > 0.5F ? 1 : PHASE_HALF;
    if (moves_first)
        return moment->now.arrival == ARRIVAL_MEANS ? 0 : PHASE_ARRIVED;
    return moment_is_arriving(moment) ? PHASE_ARRIVED : PHASE_HALF;
}

static Response grab(const Canvas *canvas, const Viewport *viewport, Frame *frame, Point at)
{
    Moment moment = moment_of(frame);
    size_t centre = centre_at(canvas, viewport, &moment, at);
    if (centre == 0)
        return (Response){0};
    bool moved = moment.moved > 0.5F;
    frame->playhead =
        (double)moment.index + resting_phase(&moment, iterative_type(frame->scene)->moves_first);

    Moment resting = moment_of(frame);
    g_auto(Matrix) centres = moment_centres(&resting);
    Point middle = centre_pixel(viewport, centres, centre - 1);
    g_clear_pointer(&frame->drag.trial, clustering_unref);
    frame->drag = (Drag){.part = centre - 1,
                         .step = moment.index + moved,
                         .offset = {middle.x - at.x, middle.y - at.y}};
    return (Response){.taken = true, .pauses = true};
}

static void move(const Viewport *viewport, Frame *frame, Point to)
{
    Drag *drag = &frame->drag;
    const Plot *plot = viewport->plot;
    Moment moment = moment_of(frame);
    g_auto(Matrix) centres = moment_centres(&moment);
    if (drag->trial)
        matrix_copy(&centres, drag->trial->centres);
    double *centre = matrix_row(centres, drag->part);
    Point middle = {to.x + drag->offset.x, to.y + drag->offset.y};
    Spot spot = viewport_unproject(viewport, middle, plot_point_spot(plot, centre));
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        spot.at[axis] = CLAMP(spot.at[axis], -1, 1);
    double view[VIEW_AXES];
    plot_spot_to_view(plot, spot, view);
    space_move_point(plot->space, centre, view);

    g_clear_pointer(&drag->trial, clustering_unref);
    drag->trial = iterative_type(frame->scene)->trial(frame->scene, drag->step, centres);
}

static void add_move(GPtrArray *moves, size_t iteration, Matrix centres, size_t cluster)
{
    size_t bytes = centres.columns * sizeof(double);
    CentreMove *move = g_malloc(sizeof *move + bytes);
    *move = (CentreMove){.iteration = iteration, .cluster = cluster, .dimensions = centres.columns};
    memcpy(move->position, matrix_row(centres, cluster), bytes);
    g_ptr_array_add(moves, move);
}

// Every jump in the run up to `last`, by hand or by a search, as moves that replay it.
static GPtrArray *moves_until(const Scene *scene, size_t last)
{
    GPtrArray *moves = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *given = scene_options(scene)->moves;
    guint next = 0;
    for (size_t i = 0; i <= last && i < scene_length(scene); i++) {
        Iteration step = scene_step(scene, i);
        for (; given && next < given->len && ((CentreMove *)given->pdata[next])->iteration == i;
             next++)
            add_move(moves, i, step.from, ((CentreMove *)given->pdata[next])->cluster);
        for (size_t cluster = 0; step.arrival == ARRIVAL_SEARCH && cluster < step.from.rows;
             cluster++)
            add_move(moves, i, step.from, cluster);
    }
    return moves;
}

static Response release(const Frame *frame)
{
    const Drag *drag = &frame->drag;
    if (!drag->trial)
        return (Response){0};
    const IterativeType *type = iterative_type(frame->scene);
    Recipe recipe = analysis_recipe(frame->scene->analysis);
    g_clear_pointer(&recipe.options.moves, g_ptr_array_unref);
    recipe.options.moves = moves_until(frame->scene, drag->step);
    recipe.options.best &= !(frame->scene->analysis->recipe.method->has & HAS_JUMPS);
    add_move(recipe.options.moves, drag->step, drag->trial->centres, drag->part);
    double rows_followed = type->moves_first ? PHASE_ARRIVED : PHASE_HALF;
    return (Response){
        .asks = true, .recipe = recipe, .playhead = (double)drag->step + rows_followed};
}

Response centre_drag(const Canvas *canvas, const Viewport *viewport, Frame *frame, Gesture gesture)
{
    if (gesture.kind == GESTURE_PRESS)
        return grab(canvas, viewport, frame, gesture.at);
    if (gesture.kind == GESTURE_RELEASE)
        return release(frame);
    move(viewport, frame, gesture.at);
    return (Response){.taken = true};
}
