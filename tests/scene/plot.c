#include "fixture.h"

#include "render/cpu.h"
#include "scene/panel/class_key.h"
#include "scene/plot/marks.h"

#include <math.h>

static const Rect area = {0, 90, 936, 590};

static Camera random_camera(GRand *random)
{
    return (Camera){.azimuth = (float)g_rand_double_range(random, -360, 360),
                    .elevation = (float)g_rand_double_range(random, -85, 85),
                    .zoom = 1};
}

static void test_the_box_fits_from_every_side(void)
{
    g_autoptr(Scene) scene = fixture_plot(NULL);
    const Plot *plot = scene->plot;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Canvas canvas = {.scale = 1};
    for (int trial = 0; trial < 500; trial++) {
        Viewport viewport = viewport_new(&canvas, plot, area, random_camera(random));
        for (int i = 0; i < 8; i++) {
            Spot corner = {{i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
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
            g_autoptr(GString) label = g_string_new(ticks_label(ticks, i).text);
            g_string_replace(label, "−", "-", 0);
            g_string_replace(label, ",", "", 0);
            double value = g_ascii_strtod(label->str, NULL);
            g_assert_cmpfloat_with_epsilon(value, ticks_value(ticks, i), 1e-6 * span);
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/plot/fits", test_the_box_fits_from_every_side);
    scratch_test_add("/plot/unproject", test_unprojecting_undoes_projecting);
    scratch_test_add("/plot/units", test_a_flat_plot_is_in_the_files_units);
    scratch_test_add("/plot/ticks", test_ticks_are_round_and_read_back_as_their_values);
    scratch_test_add("/plot/hidden-centre", test_a_centre_behind_another_still_shows);
    scratch_test_add("/plot/long-names", test_long_names_keep_the_ends_that_tell_them_apart);
    scratch_test_add("/plot/colours", test_seven_colours_stay_apart_for_colour_blind_viewers);
    return g_test_run();
}
