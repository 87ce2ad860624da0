// What is drawn stands for the numbers. Unlike the reference pictures, these cannot be renewed.
#include "fixture.h"

#include "scene/iteration/iterative.h"
#include "scene/plot/marks.h"

#include <math.h>

enum { K = 3 };

static const Rect area = {0, 0, 1280, 720};

static Frame diabetes_at_its_end(void)
{
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe(NULL, K), &kmeans_method);
    return fixture_frame(scene);
}

static Viewport viewport_of(const Frame *frame)
{
    return frame_viewport(&(Canvas){.theme = theme_get(THEME_LIGHT), .scale = 1}, frame, area);
}

// By way of the cloud's own projection, as the rows are drawn.
static Point drawn_at(const DrawList *list, const Plot *plot, const double *point)
{
    return project(&find_item(list, ITEM_CLOUD)->cloud->projection,
                   plot_point_spot(plot, point).at);
}

// A stroke between these points; a disc, if they are the same.
static const Item *find_stroke(const DrawList *list, Point from, Point to, const Colour *colour)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++)
        if (item->kind == ITEM_STROKE && point_distance(item->stroke.from, from) < 0.05F &&
            point_distance(item->stroke.to, to) < 0.05F &&
            (!colour || memcmp(&item->colour, colour, 3) == 0))
            return item;
    return NULL;
}

static void test_a_centre_is_drawn_where_its_coordinates_project(void)
{
    g_auto(Frame) frame = diabetes_at_its_end();
    const Run *run = frame.scene->analysis->fit.state;
    for (size_t i = 0; i < 2 * run_length(run); i++) {
        frame.playhead = (double)(i + 1) / 2;
        const Iteration *iteration = run_iteration(run, i / 2);
        g_autoptr(DrawList) list = fixture_draw(&frame);
        for (size_t cluster = 0; cluster < K; cluster++) {
            Matrix centres = i % 2 ? iteration->centres : iteration->from;
            Point at = drawn_at(list, frame.scene->plot, matrix_row(centres, cluster));
            Colour colour = theme_cluster(theme_get(THEME_LIGHT), cluster);
            g_assert_nonnull(find_stroke(list, at, at, &colour));
        }
    }
}

static void test_a_trail_leads_from_the_seed_to_the_first_mean(void)
{
    g_auto(Frame) frame = diabetes_at_its_end();
    const Iteration *first = run_iteration(frame.scene->analysis->fit.state, 0);
    for (int shown = 0; shown < 2; shown++) {
        frame.view.trails = shown;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        Point seed = drawn_at(list, frame.scene->plot, first->from.values);
        Point mean = drawn_at(list, frame.scene->plot, first->centres.values);
        g_assert_cmpint(find_stroke(list, seed, mean, NULL) != NULL, ==, shown);
    }
}

static void test_a_line_joins_each_row_to_its_own_centre(void)
{
    g_auto(Frame) frame = diabetes_at_its_end();
    frame.view.spokes = true;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    const Fit *fit = &frame.scene->analysis->fit;
    for (size_t row = 0; row < fit->space->points.rows; row++) {
        const double *centre = matrix_row(fit->result->centres, fit->result->labels[row]);
        Point from = drawn_at(list, frame.scene->plot, matrix_row(fit->space->points, row));
        g_assert_nonnull(find_stroke(list, from, drawn_at(list, frame.scene->plot, centre), NULL));
    }
}

static void test_rows_take_the_colours_of_their_classes(void)
{
    g_auto(Frame) frame = diabetes_at_its_end();
    frame.view.by_class = true;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    const Cloud *cloud = find_item(list, ITEM_CLOUD)->cloud;
    for (size_t row = 0; row < cloud->count; row++) {
        size_t kind = (size_t)frame.scene->analysis->dataset->classes[row];
        Colour wanted = theme_class(theme_get(THEME_LIGHT), kind);
        g_assert_cmpmem(&cloud->after.palette[cloud->after.index[row]], 4, &wanted, 4);
    }
}

// An arrow's shaft leaves the origin the way that more of its feature would move a row.
static void test_each_feature_has_an_arrow_along_its_loadings(void)
{
    g_auto(Frame) frame = diabetes_at_its_end();
    frame.view.loadings = true;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    const Space *space = frame.scene->plot->space;
    size_t features = space->dataset->values.columns;
    Point origin = drawn_at(list, frame.scene->plot, (double[VIEW_AXES]){0});
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t feature = 0; feature < features; feature++) {
        double point[VIEW_AXES];
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            point[axis] = space->loadings[axis * features + feature];
        Point way = drawn_at(list, frame.scene->plot, point);
        float wanted = atan2f(way.y - origin.y, way.x - origin.x);
        bool found = false;
        for (const Item *item = items; item < items + count; item++)
            found |=
                item->kind == ITEM_STROKE && point_distance(item->stroke.from, origin) < 0.05F &&
                fabsf(atan2f(item->stroke.to.y - origin.y, item->stroke.to.x - origin.x) - wanted) <
                    0.01F;
        g_assert_true(found);
    }
}

static void test_a_chart_rises_where_its_numbers_do(void)
{
    g_auto(Frame) frame = diabetes_at_its_end();
    const Run *run = frame.scene->analysis->fit.state;
    double purity[100];
    for (size_t i = 0; i < run_length(run); i++) {
        purity[i] = run_iteration(run, i)->purity;
    }
    g_autoptr(DrawList) list = fixture_draw(&frame);
    Rect panel = area;
    rect_cut_left(&panel, viewport_of(&frame).area.x + viewport_of(&frame).area.width);
    assert_charts(list, panel, purity, run_length(run));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/meaning/centres", test_a_centre_is_drawn_where_its_coordinates_project);
    g_test_add_func("/meaning/trails", test_a_trail_leads_from_the_seed_to_the_first_mean);
    g_test_add_func("/meaning/lines", test_a_line_joins_each_row_to_its_own_centre);
    g_test_add_func("/meaning/classes", test_rows_take_the_colours_of_their_classes);
    g_test_add_func("/meaning/loadings", test_each_feature_has_an_arrow_along_its_loadings);
    g_test_add_func("/meaning/charts", test_a_chart_rises_where_its_numbers_do);
    return g_test_run();
}
