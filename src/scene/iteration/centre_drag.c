// Dragging a centre, and the run that branches from it.
#include "scene/iteration/parts.h"

#include "scene/plot/marks.h"

size_t centre_at(const IterationPicture *picture, Point at)
{
    size_t picked = 0;
    float nearest = 1.4F * marks_centre_radius(picture->canvas, picture->k);
    for (size_t i = 0; i < picture->moment.seeds; i++) {
        float distance = point_distance(at, viewport_project(picture->viewport, picture->spots[i]));
        if (distance < nearest) {
            nearest = distance;
            picked = i + 1;
        }
    }
    return rect_contains(picture->viewport->area, at) ? picked : 0;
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

static Response grab(const Canvas *canvas, Frame *frame, Rect area, Point at)
{
    IterationPicture seen = iteration_picture(canvas, frame, area);
    size_t centre = centre_at(&seen, at);
    if (centre == 0)
        return (Response){0};
    drag_clear(&frame->drag);
    frame->playhead =
        (double)seen.moment.index + resting_phase(&seen.moment, seen.type->moves_first);
    IterationPicture resting = iteration_picture(canvas, frame, area);
    Point middle = viewport_project(resting.viewport, resting.spots[centre - 1]);
    frame->drag = (Drag){.part = centre - 1,
                         .step = seen.moment.index + (seen.moment.moved > 0.5F),
                         .offset = {middle.x - at.x, middle.y - at.y}};
    return (Response){.taken = true, .pauses = true};
}

static Response move(const Canvas *canvas, Frame *frame, Rect area, Point to)
{
    Drag *drag = &frame->drag;
    IterationPicture picture = iteration_picture(canvas, frame, area);
    Point middle = {to.x + drag->offset.x, to.y + drag->offset.y};
    Spot spot = viewport_unproject(picture.viewport, middle, picture.spots[drag->part]);
    double view[VIEW_AXES];
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        view[axis] = plot_value(frame->scene->plot, axis, CLAMP(spot.at[axis], -1, 1));
    g_auto(Matrix) centres = matrix_new(picture.k, picture.centres.columns);
    matrix_copy(&centres, picture.centres);
    space_move_point(frame->scene->plot->space, matrix_row(centres, drag->part), view);

    g_clear_pointer(&drag->trial, clustering_unref);
    drag->trial = iteration_trial(frame->scene, drag->step, centres);
    return (Response){.taken = true};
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
    Recipe recipe = analysis_recipe(frame->scene->analysis);
    g_clear_pointer(&recipe.options.moves, g_ptr_array_unref);
    recipe.options.moves = moves_until(frame->scene, drag->step);
    recipe.options.best &= !(frame->scene->analysis->recipe.method->has & HAS_JUMPS);
    add_move(recipe.options.moves, drag->step, drag->trial->centres, drag->part);
    double rows_followed = frame->scene->type->iterative->moves_first ? PHASE_ARRIVED : PHASE_HALF;
    return (Response){
        .asks = true, .recipe = recipe, .playhead = (double)drag->step + rows_followed};
}

// A press on a centre pauses at the nearest half-step, and a release asks for the new run.
Response iterative_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    if (gesture.panning || gesture.kind == GESTURE_WHEEL)
        return (Response){0};
    if (gesture.kind == GESTURE_RELEASE)
        return release(frame);
    return (gesture.kind == GESTURE_PRESS ? grab : move)(canvas, frame, area, gesture.at);
}
