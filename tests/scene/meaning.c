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

static bool polygon_holds(const PolygonItem *polygon, Point at)
{
    static const float slack = 0.1F; // pixels
    bool left = false;
    bool right = false;
    for (size_t i = 0; i < polygon->count; i++) {
        Point from = polygon->corners[i];
        Point to = polygon->corners[(i + 1) % polygon->count];
        float side = (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
        left |= side > slack * point_distance(from, to);
        right |= side < -slack * point_distance(from, to);
    }
    return !left || !right;
}

// Of this colour, however faint. With a place, only those that cover it.
static size_t count_polygons(const DrawList *list, Colour colour, const Point *at)
{
    size_t found = 0;
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++)
        found += item->kind == ITEM_POLYGON && memcmp(&item->colour, &colour, 3) == 0 &&
                 (!at || polygon_holds(&item->polygon, *at));
    return found;
}

static size_t nearest_of(Matrix centres, const double *point)
{
    size_t nearest = 0;
    for (size_t i = 1; i < centres.rows; i++)
        if (squared_distance(point, matrix_row(centres, i), VIEW_AXES) <
            squared_distance(point, matrix_row(centres, nearest), VIEW_AXES))
            nearest = i;
    return nearest;
}

// Walks from each row towards the next, until the nearest centre changes.
static void assert_faces_part(const DrawList *list, const Plot *plot, Matrix centres)
{
    size_t crossings = 0;
    for (size_t row = 0; row + 1 < plot->rows; row++) {
        double ends[2][VIEW_AXES];
        memcpy(ends, matrix_row(plot->space->points, row), sizeof ends);
        size_t own = nearest_of(centres, ends[0]);
        if (nearest_of(centres, ends[1]) == own)
            continue;
        for (int halving = 0; halving < 30; halving++) {
            double middle[VIEW_AXES];
            for (size_t axis = 0; axis < VIEW_AXES; axis++)
                middle[axis] = (ends[0][axis] + ends[1][axis]) / 2;
            memcpy(ends[nearest_of(centres, middle) != own], middle, sizeof middle);
        }
        Point at = drawn_at(list, plot, ends[0]);
        g_assert_cmpuint(count_polygons(list, theme_get(THEME_LIGHT)->muted, &at), >, 0);
        crossings++;
    }
    g_assert_cmpuint(crossings, >, 100);
}

static void assert_floor_is_tinted(const DrawList *list, const Viewport *viewport, Matrix centres)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 200; trial++) {
        Spot spot = viewport_wall_corner(viewport, 2, -1, 0);
        for (size_t axis = 0; axis < 2; axis++)
            spot.at[axis] *= (float)g_rand_double_range(random, -0.99, 0.99);
        double view[VIEW_AXES];
        double point[VIEW_AXES] = {0};
        plot_spot_to_view(viewport->plot, spot, view);
        space_move_point(viewport->plot->space, point, view);
        Colour colour = theme_cluster(theme_get(THEME_LIGHT), nearest_of(centres, point));
        Point at = viewport_project(viewport, spot);
        g_assert_cmpuint(count_polygons(list, colour, &at), >, 0);
    }
}

static void test_a_border_stands_wherever_the_nearest_centre_changes(void)
{
    static const size_t ks[] = {2, 3, 7};
    for (size_t trial = 0; trial < 2 * G_N_ELEMENTS(ks); trial++) {
        Recipe recipe = fixture_recipe(NULL, ks[trial / 2]);
        recipe.dataset.features = trial % 2 ? "2,6,8" : NULL;
        g_autoptr(Scene) scene = fixture_scene(recipe, &kmeans_method);
        g_auto(Frame) frame = fixture_frame(scene);
        frame.view.stretch = trial == 3;
        frame.playhead = 0.75; // the centres are on their way
        Moment moment = moment_of(&frame);
        g_auto(Matrix) centres = moment_centres(&moment);
        g_autoptr(DrawList) list = fixture_draw(&frame);
        Viewport viewport = viewport_of(&frame);
        assert_faces_part(list, scene->plot, centres);
        assert_floor_is_tinted(list, &viewport, centres);
        if (centres.rows <= 3)
            g_assert_cmpuint(count_polygons(list, theme_get(THEME_LIGHT)->muted, NULL), ==,
                             centres.rows == 2 ? 1 : 3);
    }
}

static void test_no_border_is_drawn_that_would_be_untrue(void)
{
    for (int trial = 0; trial < 2; trial++) {
        Recipe recipe = fixture_recipe(NULL, K);
        recipe.space.kind = trial ? SPACE_FULL : SPACE_PCA;
        g_autoptr(Scene) scene = fixture_scene(recipe, trial ? &kmeans_method : &gmm_method);
        g_auto(Frame) frame = fixture_frame(scene);
        frame.playhead = 1.5;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        g_assert_cmpuint(count_polygons(list, theme_get(THEME_LIGHT)->muted, NULL), ==, 0);
        g_autofree char *words = list_words(list);
        g_assert_null(strstr(words, "border"));
    }
}

static void test_the_first_of_two_equal_centres_has_their_region(void)
{
    g_auto(Frame) frame = diabetes_at_its_end();
    Viewport viewport = viewport_of(&frame);
    g_autoptr(DrawList) list = draw_list_new();
    Canvas canvas = canvas_begin(list, 1280, 720, THEME_LIGHT);
    const Colour *palette = marks_palette(&canvas, 2, 0);
    regions_draw(&canvas, &viewport, (Matrix){(double[2 * VIEW_AXES]){0}, 2, VIEW_AXES}, palette,
                 1);
    g_assert_cmpuint(count_polygons(list, palette[0], NULL), >, 0);
    g_assert_cmpuint(count_polygons(list, palette[1], NULL), ==, 0);
}

// The share of the rows that the best straight line on the screen puts with their own colour.
static double share_parted(const Cloud *cloud)
{
    enum { REACH = 1500, ANGLES = 60 };
    const uint32_t *colours = (cloud->blend > 0.5F ? cloud->after : cloud->before).index;
    int best = 0;
    for (int angle = 0; angle < ANGLES; angle++) {
        float turn = 2 * (float)G_PI * (float)angle / ANGLES;
        int gains[2 * REACH] = {0};
        int right = 0;
        for (size_t row = 0; row < cloud->count; row++) {
            Point at =
                project(&cloud->projection, (float[]){cloud->x[row], cloud->y[row], cloud->z[row]});
            gains[(int)(REACH + at.x * cosf(turn) + at.y * sinf(turn))] += colours[row] ? 1 : -1;
            right += colours[row] == 0;
        }
        for (int place = 0; place < 2 * REACH; place++) {
            right += gains[place];
            best = MAX(best, right);
        }
    }
    return best / (double)cloud->count;
}

static void test_one_line_parts_two_colours_all_through_the_film(void)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        Recipe recipe = fixture_recipe(NULL, 2);
        recipe.options.seed = seed;
        g_autoptr(Scene) scene = fixture_scene(recipe, &kmeans_method);
        g_auto(Frame) frame = fixture_frame(scene);
        g_autoptr(Film) film = film_of_scene(&frame, (FilmFormat){1280, 720, 2});
        g_autoptr(DrawList) list = draw_list_new();
        double sum = 0;
        size_t first = 6; // the rows have their colours by then
        for (size_t number = first; number < film->frames; number++) {
            film->compose(film, number, list);
            double share = share_parted(find_item(list, ITEM_CLOUD)->cloud);
            g_assert_cmpfloat(share, >, seed == 0 ? 0.93 : 0.8);
            sum += share;
        }
        g_assert_cmpfloat(sum / (double)(film->frames - first), >, 0.93);
    }
}

// Each chart's line ends in a dot, and those are the last two discs.
static void test_the_two_charts_put_an_iteration_at_one_place(void)
{
    g_auto(Frame) frame = diabetes_at_its_end();
    frame.playhead = 10 + PHASE_HALF;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    Point dots[2] = {0};
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++) {
        if (item->kind == ITEM_STROKE && point_distance(item->stroke.from, item->stroke.to) == 0) {
            dots[0] = dots[1];
            dots[1] = item->stroke.from;
        }
    }
    g_assert_cmpfloat_with_epsilon(dots[0].x, dots[1].x, 0.01);
    g_assert_cmpfloat(dots[1].y, >, dots[0].y + 100);
}

static void test_a_mixtures_purity_is_that_of_the_colours_on_show(void)
{
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe(NULL, K), &gmm_method);
    g_auto(Frame) frame = fixture_frame(scene);
    for (int half = 2; half <= 8; half++) {
        frame.playhead = half / 2.0;
        g_autoptr(Clustering) shared = analysis_clustering(scene->analysis, (size_t)half / 2 - 1);
        g_autoptr(DrawList) list = fixture_draw(&frame);
        g_assert_true(
            g_str_has_suffix(list->words[WORDS_TITLE], text_fixed(shared->purity, 5).text));
    }
}

static void test_a_sum_that_is_not_in_the_axes_units_says_so(void)
{
    for (int raw = 0; raw < 2; raw++) {
        Recipe recipe = fixture_recipe(NULL, K);
        recipe.dataset.features = "2,6";
        recipe.space.scale = raw ? SCALE_NONE : SCALE_Z;
        g_autoptr(Scene) scene = fixture_scene(recipe, &kmeans_method);
        g_auto(Frame) frame = fixture_frame(scene);
        g_autoptr(DrawList) list = fixture_draw(&frame);
        assert_says(list, raw ? "bmi, not standardised" : "bmi, standardised");
        g_autofree char *said = list_words(list);
        g_assert_cmpint(strstr(said, "in standardised units") == NULL, ==, raw);
    }
}

static void test_a_centre_leaves_a_small_cluster_in_sight(void)
{
    write_text("tight.csv", "a,b\n0,0\n1,1\n0,1\n1,0\n20,20\n20.4,20\n20,20.4\n20.4,20.4\n");
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe("tight.csv", 2), &kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    const Clustering *result = scene->analysis->result;
    for (size_t row = 0; row < scene->plot->rows; row++) {
        Point centre =
            drawn_at(list, scene->plot, matrix_row(result->centres, result->labels[row]));
        Point at = drawn_at(list, scene->plot, matrix_row(scene->plot->space->points, row));
        const Item *disc = find_stroke(list, centre, centre, &theme_get(THEME_LIGHT)->background);
        g_assert_cmpfloat(disc->stroke.width / 2, <, point_distance(at, centre));
    }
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
    g_test_add_func("/meaning/borders", test_a_border_stands_wherever_the_nearest_centre_changes);
    g_test_add_func("/meaning/no-borders", test_no_border_is_drawn_that_would_be_untrue);
    g_test_add_func("/meaning/equal", test_the_first_of_two_equal_centres_has_their_region);
    g_test_add_func("/meaning/view", test_one_line_parts_two_colours_all_through_the_film);
    g_test_add_func("/meaning/one-x", test_the_two_charts_put_an_iteration_at_one_place);
    g_test_add_func("/meaning/mixture", test_a_mixtures_purity_is_that_of_the_colours_on_show);
    g_test_add_func("/meaning/units", test_a_sum_that_is_not_in_the_axes_units_says_so);
    scratch_test_add("/meaning/small-cluster", test_a_centre_leaves_a_small_cluster_in_sight);
    return g_test_run();
}
