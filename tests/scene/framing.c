// The camera, and the layout that every scene shares.
#include "fixture.h"

#include "scene/panel/layout.h"

#include <math.h>

// Two equal cubes of rows, `offset` apart.
static Scene *scene_of_pair(const double offset[VIEW_AXES])
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new("a,b,c\n");
    for (size_t cell = 0; cell < 300 * VIEW_AXES; cell++) {
        double value = g_rand_double(random) + (cell % 6 < 3 ? offset[cell % VIEW_AXES] : 0);
        g_string_append_printf(text, "%s%c", text_fixed(value, 4).text, cell % 3 < 2 ? ',' : '\n');
    }
    write_text("pair.csv", text->str);
    Recipe recipe = fixture_recipe("pair.csv", 2);
    recipe.space.scale = SCALE_NONE;
    return fixture_scene(recipe, &kmeans_method);
}

static void test_two_clusters_are_seen_side_by_side_wherever_they_lie(void)
{
    for (int degrees = 0; degrees < 180; degrees += 20) {
        double offset[] = {2 * cos(degrees * G_PI / 180), 2 * sin(degrees * G_PI / 180), 0};
        g_autoptr(Scene) scene = scene_of_pair(offset);
        g_auto(Frame) frame = fixture_frame(scene);
        double turn = (frame.view.camera.azimuth - (float)degrees) * G_PI / 180;
        double hidden = sin(turn) * cos(frame.view.camera.elevation * G_PI / 180);
        g_assert_cmpfloat(fabs(hidden), <, 0.5);
    }
}

static void test_a_given_camera_is_kept(void)
{
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe(NULL, 2), &kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    frame.view.camera = (Camera){.azimuth = 100, .elevation = -30, .zoom = 1};
    frame.view.camera_given = true;
    frame_open(&frame, false);
    g_assert_cmpfloat(frame.view.camera.azimuth, ==, 100);
    g_assert_cmpfloat(frame.view.camera.elevation, ==, -30);
}

// In degrees, from how depth grows along the two level axes.
static double azimuth_of(const DrawList *list, const Plot *plot)
{
    const float *depth = find_item(list, ITEM_CLOUD)->cloud->projection.depth;
    return atan2f(-depth[0] / plot->shape[0], depth[1] / plot->shape[1]) * 180 / G_PI;
}

static void test_a_film_sways_until_the_run_ends_and_comes_back_to_the_still(void)
{
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe(NULL, 2), &kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    g_autoptr(Film) film = film_of_scene(&frame, (FilmFormat){1280, 720, 10});
    g_autoptr(DrawList) list = draw_list_new();
    double before = frame.view.camera.azimuth;
    double turned = 0;
    double swayed = 0;
    for (size_t number = 0; number < film->frames; number++) {
        film->compose(film, number, list);
        turned += remainder(azimuth_of(list, scene->plot) - before, 360);
        before = azimuth_of(list, scene->plot);
        g_autofree char *words = list_words(list);
        swayed = strstr(words, "Converged") ? swayed : fmax(swayed, fabs(turned));
    }
    g_assert_cmpfloat_with_epsilon(swayed, 8, 0.5);
    g_assert_cmpfloat_with_epsilon(turned, 0, 0.01);
    g_autoptr(DrawList) still = fixture_draw(&frame);
    g_assert_true(same_pixels(list, still));
}

static void test_every_scene_takes_the_options_for_slides(void)
{
    const Method *const methods[] = {&kmeans_method, &gmm_method, &tree_method, NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        Recipe recipe = fixture_recipe(blobs_write((Blobs){60, 2, 3, "x", 2}), 3);
        g_autoptr(Scene) scene = methods[i] ? fixture_scene(recipe, methods[i])
                                            : fixture_study(recipe, &sweep_task, (TaskOptions){0});
        g_auto(Frame) frame = fixture_frame(scene);
        frame.view.title = "My slide";
        frame.view.text_size = 1.5;
        g_autoptr(DrawList) titled = fixture_draw(&frame);
        g_assert_cmpstr(find_item(titled, ITEM_TEXT)->text->string, ==, "My slide");
        g_assert_cmpfloat(find_item(titled, ITEM_TEXT)->text->style.size, ==, 1.5 * TEXT_TITLE);
        assert_says(titled, "60 rows ·");

        frame.view.title = NULL;
        frame.view.bare = true;
        g_autoptr(DrawList) bare = fixture_draw(&frame);
        g_autofree char *words = list_words(bare);
        g_assert_null(strstr(words, "60 rows ·"));
        g_assert_null(strstr(words, "Purity"));
    }
}

static void test_the_panel_is_below_the_plot_in_a_portrait(void)
{
    Canvas canvas = {.scale = 1};
    FrameLayout wide = layout_frame(&canvas, (Rect){0, 0, 1280, 720});
    g_assert_cmpfloat(wide.panel.x, >=, wide.plot.x + wide.plot.width);
    FrameLayout tall = layout_frame(&canvas, (Rect){0, 0, 800, 1400});
    g_assert_cmpfloat(tall.panel.y, >=, tall.plot.y + tall.plot.height);
    g_assert_cmpfloat(tall.plot.width, ==, 800);
}

// The last "2" that stands on a disc, beside the plot.
static Point find_entry(const Frame *frame)
{
    g_autoptr(DrawList) list = fixture_draw(frame);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items + count - 1; item > items; item--)
        if (item->kind == ITEM_TEXT && g_str_equal(item->text->string, "2") &&
            item[-1].kind == ITEM_STROKE &&
            item->text->box.x > (frame->scene->study->task ? 640 : 970))
            return rect_middle(item->text->box);
    g_assert_not_reached();
}

// So many classes need a key under the legend's title, which moves its entries down.
static void test_a_press_in_a_legend_singles_its_cluster_out_and_back(void)
{
    static const Method *const methods[] = {&kmeans_method, &gmm_method, &dbscan_method, NULL};
    const char *path = blobs_write((Blobs){300, 2, 9, "a class ", 4});
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        Recipe recipe = fixture_recipe(path, 3);
        g_autoptr(Scene) scene = methods[i] ? fixture_scene(recipe, methods[i])
                                            : fixture_study(recipe, &result_task, (TaskOptions){0});
        g_auto(Frame) frame = fixture_frame(scene);
        Canvas canvas = {.theme = theme_get(THEME_LIGHT)};
        Gesture press = {.kind = GESTURE_PRESS, .at = find_entry(&frame)};
        frame_gesture(&canvas, &frame, (Rect){0, 0, 1280, 720}, press);
        g_assert_cmpuint(frame.view.only_cluster, ==, 2);
        frame_gesture(&canvas, &frame, (Rect){0, 0, 1280, 720}, press);
        g_assert_cmpuint(frame.view.only_cluster, ==, 0);
    }
}

// The centres are still too small for their numbers, which are placed where nothing is yet drawn.
static void test_a_press_beside_the_plot_at_the_very_start_does_nothing(void)
{
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe(NULL, 2), &kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    frame.playhead = 0;
    Canvas canvas = {.theme = theme_get(THEME_LIGHT)};
    Gesture press = {.kind = GESTURE_PRESS, .at = {5, 5}};
    g_assert_false(frame_gesture(&canvas, &frame, (Rect){0, 0, 1280, 720}, press).taken);
    g_assert_cmpuint(frame.view.only_cluster, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/framing/best-view",
                     test_two_clusters_are_seen_side_by_side_wherever_they_lie);
    scratch_test_add("/framing/given", test_a_given_camera_is_kept);
    scratch_test_add("/framing/film",
                     test_a_film_sways_until_the_run_ends_and_comes_back_to_the_still);
    scratch_test_add("/framing/slides", test_every_scene_takes_the_options_for_slides);
    scratch_test_add("/framing/portrait", test_the_panel_is_below_the_plot_in_a_portrait);
    scratch_test_add("/framing/legend", test_a_press_in_a_legend_singles_its_cluster_out_and_back);
    scratch_test_add("/framing/start", test_a_press_beside_the_plot_at_the_very_start_does_nothing);
    return g_test_run();
}
