#include "fixture.h"

#include "render/cpu.h"
#include "scene/panel/legend.h"
#include "scene/plot/marks.h"

#include <math.h>

enum { BOX_CORNERS = 8 };

static const Rect area = {0, 90, 936, 590};

static Camera random_camera(GRand *random)
{
    return (Camera){.azimuth = (float)g_rand_double_range(random, -360, 360),
                    .elevation = (float)g_rand_double_range(random, -85, 85),
                    .zoom = 1};
}

static void test_the_box_and_the_rows_fit_from_every_side(void)
{
    g_autoptr(Scene) scene = fixture_plot(NULL);
    const Plot *plot = scene->plot;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Canvas canvas = {.scale = 1};
    for (int trial = 0; trial < 500; trial++) {
        Viewport viewport = viewport_new(&canvas, plot, area, random_camera(random));
        for (size_t i = 0; i < BOX_CORNERS + plot->rows; i++) {
            Spot corner = i < BOX_CORNERS
                              ? viewport_wall_corner(&viewport, 0, i < 4 ? -1 : 1, i % 4)
                              : plot_row_spot(plot, i - BOX_CORNERS);
            g_assert_true(rect_contains(area, viewport_project(&viewport, corner)));
            g_assert_cmpfloat(fabsf(viewport_depth(&viewport, corner)), <=, 1.0001);
        }
    }
}

static void test_unprojecting_undoes_projecting(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    Canvas canvas = {.scale = 1};
    for (size_t features = 1; features <= 4; features++) {
        g_autoptr(Scene) scene = fixture_plot(blobs_write((Blobs){60, features, 0, "x", 3}));
        const Plot *plot = scene->plot;
        for (size_t row = 0; row < plot->rows; row++) {
            Viewport viewport = viewport_new(&canvas, plot, area, random_camera(random));
            Spot spot = plot_row_spot(plot, row);
            Spot found = viewport_unproject(&viewport, viewport_project(&viewport, spot), spot);
            for (size_t axis = 0; axis < VIEW_AXES; axis++)
                g_assert_cmpfloat_with_epsilon(found.at[axis], spot.at[axis], 1e-4);
        }
    }
}

static void test_a_flat_plot_is_in_the_files_units(void)
{
    g_autoptr(Scene) scene = fixture_plot(blobs_write((Blobs){60, 2, 0, "x", 4}));
    const Plot *plot = scene->plot;
    for (size_t row = 0; row < plot->rows; row++) {
        double view[VIEW_AXES];
        plot_spot_to_view(plot, plot_row_spot(plot, row), view);
        for (size_t axis = 0; axis < 2; axis++)
            g_assert_cmpfloat_with_epsilon(
                view[axis], matrix_row(scene->analysis->dataset->values, row)[axis], 1e-5);
    }
}

// Uniform columns of very different spreads. `last` may replace the last row.
static Scene *scene_of_spreads(size_t features, size_t rows, const char *last, Scaling scale)
{
    static const double spreads[] = {1000, 0.5, 30};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(GString) text = g_string_new(features == 2 ? "a,b\n" : "a,b,c\n");
    for (size_t cell = 0; cell < (rows - (last != NULL)) * features; cell++)
        g_string_append_printf(text, "%s%c",
                               text_fixed(spreads[cell % features] * g_rand_double(random), 5).text,
                               (cell + 1) % features ? ',' : '\n');
    write_text("spreads.csv", g_string_append(text, last ? last : "")->str);
    Recipe recipe = fixture_recipe("spreads.csv", 3);
    recipe.space.scale = scale;
    return fixture_scene(recipe, &kmeans_method);
}

// How many pixels a step of 1 in the clustered space is, along an axis of a flat plot.
static double pixels_a_step(const Scene *scene, const View *view, size_t axis)
{
    static const double step = 0.1;
    Canvas canvas = {.scale = 1, .view = *view};
    Viewport viewport = viewport_new(&canvas, scene->plot, area, view_default().camera);
    double middle[VIEW_AXES];
    double point[VIEW_AXES] = {0};
    plot_spot_to_view(scene->plot, (Spot){0}, middle);
    space_move_point(scene->plot->space, point, middle);
    Point from = viewport_project(&viewport, plot_point_place(scene->plot, point));
    point[axis] += step;
    return point_distance(from, viewport_project(&viewport, plot_point_place(scene->plot, point))) /
           step;
}

static void test_a_flat_plot_has_one_scale_unless_it_says_otherwise(void)
{
    View view = view_default();
    View flat = {.kind = VIEW_FLAT};
    for (size_t features = 2; features <= 3; features++) {
        for (Scaling scale = 0; scale < 2; scale++) {
            g_autoptr(Scene) scene = scene_of_spreads(features, 100, NULL, scale);
            g_assert_cmpfloat_with_epsilon(
                pixels_a_step(scene, &flat, 0) / pixels_a_step(scene, &flat, 1), 1, 0.003);
        }
    }
    g_autoptr(Scene) raw = scene_of_spreads(2, 100, NULL, SCALE_NONE);
    view.stretch = true;
    g_assert_cmpfloat(pixels_a_step(raw, &view, 1), >, 1000 * pixels_a_step(raw, &view, 0));
    g_auto(Frame) frame = fixture_frame(raw);
    frame.view.stretch = true;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_says(list, "not to scale");
}

// From any side, a step along the three axes together is drawn as a rotation would draw it.
static void test_a_box_has_one_scale(void)
{
    static const double step = 0.01;
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    Canvas canvas = {.scale = 1};
    for (int trial = 0; trial < 20; trial++) {
        g_autoptr(Scene) scene =
            trial == 0 ? fixture_plot(NULL) : scene_of_spreads(3, 100, "5,0.9,3", SCALE_Z);
        const Plot *plot = scene->plot;
        Viewport viewport = viewport_new(&canvas, plot, area, random_camera(random));
        Point from = viewport_project(&viewport, (Spot){0});
        double across = 0, down = 0, shear = 0;
        for (size_t axis = 0; axis < VIEW_AXES; axis++) {
            double middle[VIEW_AXES];
            double point[VIEW_AXES];
            plot_spot_to_view(plot, (Spot){0}, middle);
            space_move_point(plot->space, point, middle);
            point[axis] += step;
            Point to = viewport_project(&viewport, plot_point_place(plot, point));
            across += pow(to.x - from.x, 2);
            down += pow(to.y - from.y, 2);
            shear += (to.x - from.x) * (to.y - from.y);
        }
        g_assert_cmpfloat_with_epsilon(across / down, 1, 0.005);
        g_assert_cmpfloat_with_epsilon(shear / down, 0, 0.005);
    }
}

static void test_a_component_with_no_variance_stays_flat(void)
{
    write_text("plane.csv", "a,b,c,d\n1,2,3,-1\n2,1,3,1\n4,4,8,0\n0,5,5,-5\n7,1,8,6\n3,3,6,0\n");
    g_autoptr(Scene) scene = fixture_plot("plane.csv");
    for (size_t row = 0; row < scene->plot->rows; row++)
        g_assert_cmpfloat_with_epsilon(scene->plot->spots[2][row], 0, 1e-6);
    g_assert_cmpfloat(scene->plot->filled[2], ==, 1);
}

static void test_a_far_row_is_kept_at_the_edge_and_counted(void)
{
    g_autoptr(Scene) scene = scene_of_spreads(2, 1200, "666666,0.25", SCALE_NONE);
    const Plot *plot = scene->plot;
    g_assert_cmpfloat(plot->ranges[0].high, <, 1100);
    g_assert_cmpfloat(plot->spots[0][1199], ==, PLOT_EDGE);
    g_assert_cmpfloat_with_epsilon(plot->spots[1][1199], plot_place(plot, 1, 0.25), 1e-6);
    g_auto(Frame) frame = fixture_frame(scene);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_says(list, "1 far row at the edge");

    g_autoptr(Scene) small = scene_of_spreads(2, 1000, "666666,0.25", SCALE_NONE);
    g_assert_cmpuint(small->plot->outliers->len, ==, 0);
    g_assert_cmpfloat(small->plot->ranges[0].high, >, 666666);

    for (size_t rows = 9; rows < 100000; rows *= 4) {
        g_autoptr(Scene) clean = fixture_plot(blobs_write((Blobs){rows, 3, 0, "x", 9}));
        g_assert_cmpuint(clean->plot->outliers->len, ==, 0);
    }
}

static void test_borders_lie_midway_between_centres_and_only_in_true_planes(void)
{
    for (size_t features = 2; features <= 3; features++) {
        g_autoptr(Scene) scene = scene_of_spreads(features, 100, NULL, SCALE_Z);
        g_autoptr(DrawList) list = draw_list_new();
        Canvas canvas = canvas_begin(list, 1280, 720, THEME_LIGHT);
        canvas.view.kind = VIEW_FLAT;
        Viewport viewport = viewport_new(&canvas, scene->plot, area, view_default().camera);
        Matrix centres = scene->analysis->fit.result->centres;
        const Spot *spots = marks_spots(&canvas, scene->plot, centres);
        regions_draw(&canvas, &viewport, centres, marks_palette(&canvas, 3, 0), 1);

        size_t count = 0;
        size_t borders = 0;
        const Item *items = draw_list_items(list, &count);
        for (const Item *item = items; count > 0 && item < items + count; item++) {
            if (item->kind != ITEM_STROKE)
                continue;
            Point at = point_mix(item->stroke.from, item->stroke.to, 0.5F);
            float gaps[3];
            for (size_t i = 0; i < 3; i++)
                gaps[i] = point_distance(at, viewport_project(&viewport, spots[i]));
            float least = fminf(gaps[0], fminf(gaps[1], gaps[2]));
            g_assert_cmpint((gaps[0] < least + 0.5F) + (gaps[1] < least + 0.5F) +
                                (gaps[2] < least + 0.5F),
                            ==, 2);
            borders++;
        }
        g_assert_cmpuint(borders, ==, features == 2 ? 3 : 0);
    }
}

static void test_a_logarithmic_axis_is_ticked_in_the_files_units(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    for (int trial = 0; trial < 2000; trial++) {
        LogScale scale = {pow(10, g_rand_double_range(random, -12, 12)), trial % 2};
        Range range = {-0.05, pow(10, g_rand_double_range(random, -1, 1.7))};
        Ticks ticks = ticks_of_axis(range, scale, 6);
        g_assert_cmpint(ticks.count, >=, 2);
        g_assert_cmpint(ticks.count, <=, 9);
        for (int i = 0; i < ticks.count; i++) {
            g_autoptr(GString) label = g_string_new(ticks.labels[i].text);
            g_string_replace(label, ",", "", 0);
            double value = g_ascii_strtod(label->str, NULL) / scale.smallest;
            g_assert_cmpfloat_with_epsilon(log(value + scale.has_zeros), ticks.places[i], 1e-6);
            g_assert_cmpfloat_with_epsilon(range_part(range, ticks.places[i]), 0.5, 0.5005);
        }
    }
}

static void test_labels_keep_clear_of_centres(void)
{
    write_text("named.csv", "name,a,b\nfirst,0,0\nsecond,1,0.1\nthird,9,9\nfourth,10,9.1\n");
    g_autoptr(Scene) scene = fixture_plot("named.csv");
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    g_autoptr(DrawList) list = draw_list_new();
    for (int trial = 0; trial < 200; trial++) {
        Canvas canvas = canvas_begin(list, 1280, 720, THEME_LIGHT);
        Viewport viewport = viewport_new(&canvas, scene->plot, area, view_default().camera);
        Spot centre = plot_row_spot(scene->plot, (size_t)trial % 4);
        centre.at[0] += (float)g_rand_double_range(random, -0.05, 0.2);
        centre.at[1] += (float)g_rand_double_range(random, -0.1, 0.1);
        marks_centre(&canvas, &viewport, centre, canvas.theme->ink, 0, 1);
        marks_labels(&canvas, &viewport);

        size_t count = 0;
        const Item *items = draw_list_items(list, &count);
        for (const Item *item = items; item < items + count; item++)
            g_assert_false(
                item->kind == ITEM_TEXT &&
                rect_contains(rect_inset(item->text->box, -marks_centre_radius(&canvas, 1)),
                              viewport_project(&viewport, centre)));
        assert_says(list, "fourth");
    }
}

static void test_ticks_are_round_and_read_back_as_their_values(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int trial = 0; trial < 2000; trial++) {
        double span = pow(10, g_rand_double_range(random, -30, 30));
        double low = span * g_rand_double_range(random, -1, 1) * (trial % 2 ? 1 : 1e6);
        Ticks ticks = ticks_within((Range){low, low + span}, 6);
        g_assert_cmpint(ticks.count, >=, 2);
        g_assert_cmpint(ticks.count, <=, 7);
        for (int i = 0; i < ticks.count; i++) {
            g_autoptr(GString) label = g_string_new(ticks.labels[i].text);
            g_string_replace(label, "−", "-", 0);
            g_string_replace(label, ",", "", 0);
            double value = g_ascii_strtod(label->str, NULL);
            g_assert_cmpfloat_with_epsilon(value, ticks.places[i], 1e-6 * span);
            g_assert_cmpfloat_with_epsilon(value, low + span / 2, 0.501 * span);
        }
    }
}

static void test_a_centre_behind_another_still_shows(void)
{
    enum { K = 3 };
    g_autoptr(Scene) scene = fixture_plot(NULL);
    const Plot *plot = scene->plot;
    g_autoptr(DrawList) list = draw_list_new();
    g_autoptr(CpuRenderer) renderer = cpu_renderer_new();
    Canvas canvas = canvas_begin(list, 1280, 720, THEME_LIGHT);
    Viewport viewport = viewport_new(&canvas, plot, area, view_default().camera);
    const Colour *palette = marks_palette(&canvas, K, 0);
    marks_centres(&canvas, &viewport, (Spot[K]){0}, palette, K, 1);

    Image image = cpu_render(renderer, list);
    for (size_t i = 0; i < K; i++) {
        uint32_t colour =
            0xFFU << 24 | palette[i].red << 16 | palette[i].green << 8 | palette[i].blue;
        int shown = 0;
        for (int pixel = 0; pixel < image.width * image.height; pixel++)
            shown += image.pixels[pixel] == colour;
        g_assert_cmpint(shown, >, 100);
    }
}

static void test_long_names_keep_the_ends_that_tell_them_apart(void)
{
    g_autoptr(Scene) scene =
        fixture_plot(blobs_write((Blobs){100, 2, 10, "a very long name of a class ", 6}));
    g_autoptr(DrawList) list = draw_list_new();
    Canvas canvas = canvas_begin(list, 1280, 720, THEME_LIGHT);
    class_key_draw(&canvas, scene->analysis->dataset->table, (Rect){0, 0, 280, 100}, 4);
    assert_says(list, "0\n");
    assert_says(list, "9\n");
}

static double linear(uint8_t channel)
{
    return pow((channel / 255.0 + 0.055) / 1.055, 2.4);
}

// CIE L*a*b* of a colour as seen through a matrix on linear RGB.
static void perceive(Colour colour, const double vision[3][3], double lab[3])
{
    static const double to_xyz[3][3] = {
        {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0178, 0.1095, 0.8728}};
    double cube_roots[3] = {0};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            double seen = vision[j][0] * linear(colour.red) + vision[j][1] * linear(colour.green) +
                          vision[j][2] * linear(colour.blue);
            cube_roots[i] += to_xyz[i][j] * CLAMP(seen, 0, 1);
        }
        cube_roots[i] = cbrt(cube_roots[i]);
    }
    lab[0] = 116 * cube_roots[1];
    lab[1] = 500 * (cube_roots[0] - cube_roots[1]);
    lab[2] = 200 * (cube_roots[1] - cube_roots[2]);
}

static void test_seven_colours_stay_apart_for_colour_blind_viewers(void)
{
    // Full colour vision, then protanopia, deuteranopia and tritanopia (Machado and others, 2009).
    static const double visions[][3][3] = {
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
        {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
        {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
    };
    for (ThemeKind kind = THEME_LIGHT; kind <= THEME_DARK; kind++) {
        for (size_t vision = 0; vision < G_N_ELEMENTS(visions); vision++) {
            double labs[7][3];
            for (size_t i = 0; i < 7; i++) {
                perceive(theme_cluster(theme_get(kind), i), visions[vision], labs[i]);
                for (size_t j = 0; j < i; j++)
                    if (sqrt(squared_distance(labs[i], labs[j], 3)) < 15)
                        g_test_fail_printf("theme %d, vision %zu: %zu is like %zu", kind, vision,
                                           i + 1, j + 1);
            }
        }
    }
}

static void test_the_first_classes_look_like_no_cluster(void)
{
    static const double vision[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (ThemeKind theme = THEME_LIGHT; theme <= THEME_DARK; theme++) {
        for (size_t kind = 0; kind < 3; kind++) {
            double class[3];
            perceive(theme_class(theme_get(theme), kind), vision, class);
            for (size_t i = 0; i < 7; i++) {
                double cluster[3];
                perceive(theme_cluster(theme_get(theme), i), vision, cluster);
                g_assert_cmpfloat(sqrt(squared_distance(class, cluster, 3)), >, 20);
            }
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/plot/fits", test_the_box_and_the_rows_fit_from_every_side);
    scratch_test_add("/plot/unproject", test_unprojecting_undoes_projecting);
    scratch_test_add("/plot/units", test_a_flat_plot_is_in_the_files_units);
    scratch_test_add("/plot/flat-scale", test_a_flat_plot_has_one_scale_unless_it_says_otherwise);
    scratch_test_add("/plot/box-scale", test_a_box_has_one_scale);
    scratch_test_add("/plot/no-variance", test_a_component_with_no_variance_stays_flat);
    scratch_test_add("/plot/outliers", test_a_far_row_is_kept_at_the_edge_and_counted);
    scratch_test_add("/plot/borders",
                     test_borders_lie_midway_between_centres_and_only_in_true_planes);
    scratch_test_add("/plot/log-ticks", test_a_logarithmic_axis_is_ticked_in_the_files_units);
    scratch_test_add("/plot/labels", test_labels_keep_clear_of_centres);
    scratch_test_add("/plot/ticks", test_ticks_are_round_and_read_back_as_their_values);
    scratch_test_add("/plot/hidden-centre", test_a_centre_behind_another_still_shows);
    scratch_test_add("/plot/long-names", test_long_names_keep_the_ends_that_tell_them_apart);
    scratch_test_add("/plot/colours", test_seven_colours_stay_apart_for_colour_blind_viewers);
    scratch_test_add("/plot/class-colours", test_the_first_classes_look_like_no_cluster);
    return g_test_run();
}
