// What the pictures of DBSCAN show, against distances that are measured here.
#include "iterations.h"

#include "method/dbscan/dbscan.h"
#include "scene/dbscan/scene.h"

#include <math.h>

enum { ROWS = 150, MIN_ROWS = 6, FPS = 10 };

static const Rect area = {0, 0, 1280, 720};

static Frame frame_of_recipe(Recipe recipe)
{
    g_autoptr(Scene) scene = fixture_scene(recipe, &dbscan_method);
    return fixture_frame(scene);
}

static Frame frame_of(size_t rows, size_t features, double eps)
{
    Recipe recipe = fixture_recipe(blobs_write((Blobs){rows, features, 0, "x", 5}), USUAL_K);
    recipe.method = &dbscan_method;
    recipe.space.kind = SPACE_FULL;
    recipe.options.eps = eps;
    recipe.options.min_rows = MIN_ROWS;
    return frame_of_recipe(recipe);
}

static bool are_near(const Frame *frame, size_t a, size_t b, double eps)
{
    Matrix points = frame->scene->plot->space->points;
    return sqrt(squared_distance(matrix_row(points, a), matrix_row(points, b), points.columns)) <=
           eps;
}

static size_t neighbours_of(const Frame *frame, size_t row, double eps)
{
    size_t count = 0;
    for (size_t other = 0; other < frame->scene->plot->rows; other++)
        count += are_near(frame, row, other, eps);
    return count;
}

static RowKind kind_of(const Frame *frame, size_t row, double eps)
{
    if (neighbours_of(frame, row, eps) >= MIN_ROWS)
        return ROW_CORE;
    for (size_t other = 0; other < frame->scene->plot->rows; other++)
        if (are_near(frame, row, other, eps) && neighbours_of(frame, other, eps) >= MIN_ROWS)
            return ROW_BORDER;
    return ROW_NOISE;
}

static Point drawn_at(const DrawList *list, const Frame *frame, size_t row)
{
    return project(&find_item(list, ITEM_CLOUD)->cloud->projection,
                   plot_row_spot(frame->scene->plot, row).at);
}

static Colour colour_of(const DrawList *list, size_t row)
{
    const CloudColours *colours = &find_item(list, ITEM_CLOUD)->cloud->after;
    return colours->palette[colours->index[row]];
}

static bool is_colour(Colour a, Colour b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool has_ring_at(const DrawList *list, Point at)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++)
        if (item->kind == ITEM_STROKE && item->stroke.ring_radius > 0 &&
            point_distance(item->stroke.from, at) < 0.01F)
            return true;
    return false;
}

// The last that is drawn in ink.
static const PolygonItem *find_circle(const DrawList *list)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    while (count-- > 0)
        if (items[count].kind == ITEM_POLYGON && items[count].polygon.width > 0 &&
            is_colour(items[count].colour, theme_get(THEME_LIGHT)->ink))
            return &items[count].polygon;
    g_assert_not_reached();
}

// How far a point is outside a convex outline that is wound clockwise; negative inside.
static float distance_outside(const PolygonItem *outline, Point point)
{
    float most = -INFINITY;
    for (size_t i = 0; i < outline->count; i++) {
        Point a = outline->corners[i];
        Point b = outline->corners[(i + 1) % outline->count];
        most = fmaxf(most, ((b.y - a.y) * (point.x - a.x) - (b.x - a.x) * (point.y - a.y)) /
                               point_distance(a, b));
    }
    return most;
}

// In the plane, the rows in the circle are just those within eps. Where depth or more features are
// lost, it holds those at least.
static void test_the_circle_holds_the_rows_within_eps(void)
{
    for (size_t trial = 0; trial < 16; trial++) {
        size_t features = 2 + trial % 4;
        double eps = 0.25 * (double)features;
        g_auto(Frame) frame = frame_of(ROWS, features, eps);
        frame.view.stretch = trial / 4 % 2;
        frame.view.kind = trial / 8 ? VIEW_FLAT : VIEW_BOX;
        g_autoptr(DrawList) plain = fixture_draw(&frame);
        size_t row = 0;
        Canvas canvas = frame_canvas(&(Canvas){.theme = theme_get(THEME_LIGHT)}, &frame, area);
        Viewport viewport = frame_viewport(&canvas, &frame, area);
        frame.hovering = true;
        frame.pointer = drawn_at(plain, &frame, 7 * trial);
        g_assert_true(viewport_pick_row(&viewport, frame.pointer, 1, &row));

        g_autoptr(DrawList) list = fixture_draw(&frame);
        g_autofree char *count =
            g_strdup_printf("rows within eps\n%zu\n", neighbours_of(&frame, row, eps));
        assert_says(list, count);
        assert_says(list, features > viewport.axes ? "projected" : "of radius eps\n");
        for (size_t other = 0; other < ROWS; other++) {
            float outside = distance_outside(find_circle(list), drawn_at(list, &frame, other));
            if (are_near(&frame, row, other, eps))
                g_assert_cmpfloat(outside, <, 0.3);
            else if (features == 2)
                g_assert_cmpfloat(outside, >, -0.3);
        }
    }
}

static void assert_kinds_are_shown(const Frame *frame, double eps, const Clustering *clustering)
{
    g_autoptr(DrawList) list = fixture_draw(frame);
    size_t counts[ROW_NOISE + 1] = {0};
    for (size_t row = 0; row < ROWS; row++) {
        RowKind kind = kind_of(frame, row, eps);
        Colour own = theme_cluster(theme_get(THEME_LIGHT), clustering->labels[row]);
        g_assert_true(is_colour(colour_of(list, row), own) == (kind == ROW_CORE));
        g_assert_true(has_ring_at(list, drawn_at(list, frame, row)) == (kind == ROW_BORDER));
        g_assert_true((colour_of(list, row).alpha < 128) == (kind == ROW_NOISE));
        counts[kind]++;
    }
    g_assert_true(counts[ROW_CORE] > 0 && counts[ROW_BORDER] > 0 && counts[ROW_NOISE] > 0);
    g_autofree char *key = g_strdup_printf("core\n%zu\nborder\n%zu\nnoise\n%zu\n", counts[ROW_CORE],
                                           counts[ROW_BORDER], counts[ROW_NOISE]);
    assert_says(list, key);
}

static void test_core_border_and_noise_look_different(void)
{
    g_auto(Frame) frame = frame_of(ROWS, 2, 0.2);
    assert_kinds_are_shown(&frame, 0.2, frame.scene->analysis->fit.result);
}

// A core row takes its colour in the step after the first of its neighbours does.
static void test_each_step_is_one_wave(void)
{
    g_auto(Frame) frame = frame_of(ROWS, 2, 0.25);
    const Clustering *result = frame.scene->analysis->fit.result;
    size_t steps[ROWS] = {0};
    for (size_t step = scene_length(frame.scene); step > 0; step--) {
        frame.playhead = (double)step;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        for (size_t row = 0; row < ROWS; row++)
            if (is_colour(colour_of(list, row),
                          theme_cluster(theme_get(THEME_LIGHT), result->labels[row])))
                steps[row] = step;
    }
    size_t starts = 0;
    for (size_t row = 0; row < ROWS; row++) {
        size_t first = steps[row];
        for (size_t other = 0; other < ROWS; other++)
            if (steps[other] > 0 && are_near(&frame, row, other, 0.25))
                first = MIN(first, steps[other]);
        g_assert_cmpuint(steps[row] - first, <=, 1);
        starts += steps[row] > 0 && steps[row] == first;
    }
    g_assert_cmpuint(starts, ==, result->k);
}

static Response send(Frame *frame, GestureKind kind, Point at)
{
    Canvas canvas = frame_canvas(&(Canvas){.theme = theme_get(THEME_LIGHT)}, frame, area);
    return frame_gesture(&canvas, frame, area, (Gesture){.kind = kind, .at = at});
}

static Point find_level(const Frame *frame)
{
    g_autoptr(DrawList) list = fixture_draw(frame);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++)
        if (item->kind == ITEM_STROKE && is_colour(item->colour, theme_get(THEME_LIGHT)->alarm))
            return point_mix(item->stroke.from, item->stroke.to, 0.5F);
    g_assert_not_reached();
}

static void test_the_clusters_follow_a_dragged_eps(void)
{
    g_auto(Frame) frame = frame_of(ROWS, 2, 0.25);
    Point held = find_level(&frame);
    g_assert_true(send(&frame, GESTURE_PRESS, held).taken);
    g_assert_false(send(&frame, GESTURE_RELEASE, held).asks);

    Point to = {held.x, held.y + 12};
    send(&frame, GESTURE_PRESS, held);
    send(&frame, GESTURE_DRAG, to);
    g_assert_cmpfloat_with_epsilon(find_level(&frame).y, to.y, 0.5);
    Response response = send(&frame, GESTURE_RELEASE, to);
    double eps = response.recipe.options.eps;
    g_assert_true(response.asks && eps < 0.25);

    g_auto(Frame) next = frame_of_recipe(response.recipe);
    assert_kinds_are_shown(&frame, eps, next.scene->analysis->fit.result);
}

// From all noise, through specks, to one cluster; and from two waves to thousands.
static void test_any_film_takes_ten_to_thirty_seconds(void)
{
    static const struct {
        size_t rows, features;
        double eps;
    } cases[] = {{9, 2, 0.001}, {9, 3, 100}, {300, 2, 0.1}, {20000, 1, 0.002}, {20000, 3, 0.06}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Frame) frame = frame_of(cases[i].rows, cases[i].features, cases[i].eps);
        g_autoptr(Film) film = film_of_scene(&frame, (FilmFormat){640, 360, FPS});
        g_assert_cmpuint(film->frames, >=, 10 * FPS);
        g_assert_cmpuint(film->frames, <=, 30 * FPS);
        g_assert_cmpuint(film_shortest_caption(film), >=, FPS);
        g_assert_cmpfloat(scene_played(frame.scene, 0, 30), ==, scene_length(frame.scene));
    }
}

static void test_finding_nothing_is_said(void)
{
    for (size_t rows = 1; rows < MIN_ROWS; rows += 2) {
        g_auto(Frame) frame = frame_of(rows, rows, 1);
        g_autoptr(DrawList) list = fixture_draw(&frame);
        assert_says(list, "Every row is noise");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/dbscan-scene/circle", test_the_circle_holds_the_rows_within_eps);
    scratch_test_add("/dbscan-scene/kinds", test_core_border_and_noise_look_different);
    scratch_test_add("/dbscan-scene/waves", test_each_step_is_one_wave);
    scratch_test_add("/dbscan-scene/drag", test_the_clusters_follow_a_dragged_eps);
    scratch_test_add("/dbscan-scene/film", test_any_film_takes_ten_to_thirty_seconds);
    scratch_test_add("/dbscan-scene/nothing", test_finding_nothing_is_said);
    return g_test_run();
}
