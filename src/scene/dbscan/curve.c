#include "scene/dbscan/scene.h"

#include "scene/panel/chart.h"

enum { TITLE_HEIGHT = 20, TITLE_GAP = 14, FOOT_HEIGHT = 24, RIGHT = 8 };
enum { GRIP_RADIUS = 6, GRIP_REACH = 12 };

// Past these, the clusters cannot keep up with the pointer: only the core rows follow it.
enum { MOST_FOLLOWING_ROWS = 100000, MOST_FOLLOWING_WORK = 400000000 };

static const double share_in_sight = 0.98; // of the curve, whose last few rows can be far out
static const double least_share = 0.005;   // of the chart's height, that eps can be dragged to

// It depends on the scene alone, so it holds still in a drag.
static Graph grid_of(const Canvas *canvas, const DbscanScene *scene, Rect area)
{
    rect_cut_top(&area, px(canvas, TITLE_HEIGHT + TITLE_GAP));
    rect_cut_bottom(&area, px(canvas, FOOT_HEIGHT));
    rect_cut_right(&area, px(canvas, RIGHT));
    double high = scene->curve[(size_t)(share_in_sight * (double)(scene->curve_points - 1))];
    double top = fmax(1.5 * scene->course->dbscan->eps, isfinite(high) ? 1.25 * high : 0);
    top = top > 0 ? fmin(top, DBL_MAX) : 1;
    return chart_graph(canvas, area, (Range){0, 1}, (Range){0, top}, false);
}

static void draw_distances(const DbscanPicture *picture, const Graph *grid)
{
    const Canvas *canvas = picture->canvas;
    const DbscanScene *scene = picture->scene;
    double last = (double)scene->curve_points - 1;
    for (size_t i = 1; i < scene->curve_points && scene->curve[i] <= grid->y.high; i++) {
        Point from = graph_place(grid, (double)(i - 1) / last, scene->curve[i - 1]);
        Point to = graph_place(grid, (double)i / last, scene->curve[i]);
        draw_line(canvas->list, from, to, px(canvas, 2.4F),
                  scene->curve[i] <= picture->eps ? canvas->theme->ink : canvas->theme->faint);
    }
}

static void draw_level(const DbscanPicture *picture, const Graph *grid)
{
    const Canvas *canvas = picture->canvas;
    Colour colour = canvas->theme->alarm;
    Point left = graph_place(grid, 0, picture->eps);
    Point right = graph_place(grid, 1, picture->eps);
    draw_line(canvas->list, left, right, px(canvas, 1.6F), colour);
    draw_disc(canvas->list, right, px(canvas, GRIP_RADIUS + 1.5F), canvas->theme->background);
    draw_disc(canvas->list, right, px(canvas, GRIP_RADIUS), colour);

    TextStyle style = canvas_note(canvas, ALIGN_LEFT);
    style.colour = colour;
    const Frame *frame = picture->frame;
    bool pointed_at = frame->hovering && rect_contains(grid->frame, frame->pointer);
    draw_textf(canvas->list, (Point){left.x + px(canvas, 3), left.y - px(canvas, 11)}, style,
               "eps = %s%s", text_exact(picture->eps).text, pointed_at ? " · drag it" : "");
}

static const char *ordinal_ending(size_t number)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    return endings[number % 100 / 10 == 1 || number % 10 > 3 ? 0 : number % 10];
}

void dbscan_curve_draw(const DbscanPicture *picture, Rect area)
{
    const Canvas *canvas = picture->canvas;
    Graph grid = grid_of(canvas, picture->scene, area);
    size_t nth = picture->dbscan->min_rows - 1; // since the row itself counts
    const char *words =
        nth > 0 ? canvas_printf(canvas, "Distance to the %zu%s neighbour", nth, ordinal_ending(nth))
                : "Every row is core";
    canvas_text(canvas, rect_cut_top(&area, px(canvas, TITLE_HEIGHT)),
                canvas_strong(canvas, ALIGN_LEFT), words);
    graph_draw_levels(canvas, &grid);
    Point foot = {rect_middle(grid.frame).x,
                  area.y + area.height - px(canvas, FOOT_HEIGHT / 2.0F - 2)};
    draw_textf(canvas->list, foot, canvas_note(canvas, ALIGN_CENTRE), "the %s, sorted",
               text_counted(picture->dbscan->rows, "row").text);
    draw_distances(picture, &grid);
    draw_level(picture, &grid);
}

// With many features, a search measures nearly every pair.
static bool can_follow(Matrix points)
{
    return points.rows <= MOST_FOLLOWING_ROWS &&
           (points.columns <= VIEW_AXES ||
            points.rows * matrix_size(points) <= MOST_FOLLOWING_WORK);
}

static void try_eps(Frame *frame, double eps)
{
    const Fit *fit = &frame->scene->analysis->fit;
    if (eps == frame->drag.value)
        return;
    frame->drag.value = eps;
    if (!can_follow(fit->space->points))
        return;
    g_autoptr(Dbscan) dbscan =
        dbscan_new(((const DbscanCourse *)fit->state)->density, eps, NULL, NULL);
    uint32_t *labels =
        memcpy(labels_new(dbscan->rows), dbscan->labels, dbscan->rows * sizeof *labels);
    g_clear_pointer(&frame->drag.trial, clustering_unref);
    frame->drag.trial =
        clustering_of_labels(space_observations(fit->space), labels, dbscan->k, NULL);
}

static Response let_go(Frame *frame, double before)
{
    double eps = frame->drag.value;
    if (eps == 0 || eps == before) {
        drag_clear(&frame->drag);
        return (Response){.taken = true};
    }
    Recipe recipe = analysis_recipe(frame->scene->analysis);
    recipe.options.eps = eps;
    return (Response){.taken = true, .asks = true, .recipe = recipe, .playhead = INFINITY};
}

Response dbscan_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture)
{
    area = dbscan_panel_layout(canvas, area).curve;
    if (gesture.panning || gesture.kind == GESTURE_WHEEL)
        return (Response){0};
    const DbscanScene *scene = (const DbscanScene *)frame->scene;
    double before = scene->course->dbscan->eps;
    Graph grid = grid_of(canvas, scene, area);
    float reach = px(canvas, GRIP_REACH);
    if (gesture.kind == GESTURE_RELEASE)
        return let_go(frame, before);
    if (gesture.kind == GESTURE_PRESS) {
        if (rect_is_empty(area) || !rect_contains(rect_inset(grid.frame, -reach), gesture.at))
            return (Response){0};
        // Near the line, a press takes it as it is. Anywhere else, the line comes to the pointer.
        float gap = graph_place(&grid, 0, before).y - gesture.at.y;
        frame->drag.offset.y = fabsf(gap) <= reach ? gap : 0;
        if (fabsf(gap) <= reach)
            return (Response){.taken = true, .pauses = true};
    }
    double share = 1 - (gesture.at.y + frame->drag.offset.y - grid.frame.y) / grid.frame.height;
    try_eps(frame, dbscan_round_eps(CLAMP(share, least_share, 1) * grid.y.high));
    return (Response){.taken = true, .pauses = true};
}
