// Keys and the mouse, on a run of k-means.
#include "driver.h"

#include "scene/opening/opening.h"
#include "window/controls/controls.h"
#include "window/dialogs/dialogs.h"
#include "window/input/input.h"

#include <math.h>

static Point centre_on_screen(const Driver *driver, size_t iteration, size_t cluster)
{
    Viewport viewport = driver_viewport(driver);
    const double *centre =
        matrix_row(run_iteration(driver_run(driver), iteration)->centres, cluster);
    return viewport_project(&viewport, plot_point_spot(viewport.plot, centre));
}

DRIVER_TEST(test_arrows_step_and_stop_at_the_ends)
{
    assert_says(driver->list, "Iteration 1    Purity = 0.67448");
    driver_key(driver, SDLK_LEFT);
    g_assert_cmpfloat(driver->app.shown.frame.playhead, ==, 1);
    // Faster than the steps can glide.
    for (int i = 0; i < 14; i++)
        input_key(&driver->app, SDLK_RIGHT, i > 0);
    driver_settle(driver);
    assert_says(driver->list, "Iteration 15    Purity = 0.69792");
    driver_key(driver, SDLK_END);
    driver_key(driver, SDLK_RIGHT);
    g_assert_cmpfloat(driver->app.shown.frame.playhead, ==, 16);
    driver_key(driver, SDLK_HOME);
    g_assert_cmpfloat(driver->app.shown.frame.playhead, ==, 1);
}

DRIVER_TEST(test_shift_steps_by_halves_and_says_what_happened)
{
    driver_key(driver, KEY_SHIFT | SDLK_RIGHT);
    assert_says(driver->list, "Iteration 2");
    assert_says(driver->list, "Assign");
    driver_key(driver, KEY_SHIFT | SDLK_RIGHT);
    g_assert_cmpfloat(driver->app.shown.frame.playhead, ==, 2);
    assert_says(driver->list, "Move");
    for (int i = 0; i < 5; i++)
        driver_key(driver, KEY_SHIFT | SDLK_LEFT);
    assert_says(driver->list, "2 random rows");
}

DRIVER_TEST(test_a_clicker_steps_by_halves_and_each_has_a_still_of_its_own)
{
    static const char *const names[] = {"K_2_F_all_step_1_seeds.png", "K_2_F_all_step_1_assign.png",
                                        "K_2_F_all_step_1.png", "K_2_F_all_step_2_assign.png"};
    driver_key(driver, SDLK_PAGEUP);
    driver_key(driver, SDLK_PAGEUP);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        driver_key(driver, 's');
        g_assert_true(g_file_test(names[i], G_FILE_TEST_EXISTS));
        driver_key(driver, SDLK_PAGEDOWN);
    }
    g_assert_cmpfloat(driver->app.shown.frame.playhead, ==, 2);
}

DRIVER_TEST(test_playing_ends_at_rest_and_a_held_key_does_not_toggle)
{
    App *app = &driver->app;
    g_assert_true(isinf(app_rest_seconds(app)));
    input_key(app, ' ', false);
    input_key(app, ' ', true);
    g_assert_true(app->playing);
    for (int tick = 0; tick < 300; tick++)
        app_advance(app, app->now + 0.1);
    driver_settle(driver);
    g_assert_cmpfloat(app->shown.frame.playhead, ==, 16);
    g_assert_cmpfloat(app->shown.frame.view.camera.azimuth, !=, view_default().camera.azimuth);
    g_assert_true(isinf(app_rest_seconds(app)));
}

DRIVER_TEST(test_quick_changes_of_k_add_up_and_undo_goes_back)
{
    input_key(&driver->app, '5', false);
    input_key(&driver->app, SDLK_UP, false);
    driver_key(driver, SDLK_UP);
    g_assert_cmpuint(run_length(driver_run(driver)), ==, 19);
    assert_says(driver->list, "k = 7");
    driver_type(driver, "ra");
    g_assert_cmpuint(driver_run(driver)->options.seed, ==, 1);
    g_assert_cmpuint(run_iteration(driver_run(driver), 0)->from.columns, ==, 8);
    driver_type(driver, "uuuu");
    g_assert_cmpuint(run_length(driver_run(driver)), ==, 16);
    assert_says(driver->list, "Nothing to undo");
}

DRIVER_TEST(test_the_picker_finds_features_by_name)
{
    driver_type(driver, "3f\tglu bmi \r");
    assert_says(driver->list, "glucose and bmi");
    g_assert_cmpuint(driver_run(driver)->result->sizes[0], ==, 215);
}

DRIVER_TEST(test_a_dragged_centre_branches_the_run)
{
    driver_key(driver, SDLK_RIGHT);
    g_autoptr(Scene) scene = scene_ref(app_scene(&driver->app));
    const Run *before = driver_run(driver);
    Point from = centre_on_screen(driver, 1, 0);
    Point to = {from.x + 60, from.y + 70};
    driver_drag(driver, from, to);

    const Run *after = driver_run(driver);
    Viewport viewport = driver_viewport(driver);
    Spot landed = plot_point_spot(viewport.plot, matrix_row(run_iteration(after, 2)->from, 0));
    g_assert_cmpfloat(point_distance(viewport_project(&viewport, landed), to), <, 0.1);
    g_assert_cmpfloat(run_iteration(after, 1)->sse, ==, run_iteration(before, 1)->sse);
    g_assert_cmpfloat(run_iteration(after, 2)->sse, >, run_iteration(before, 2)->sse);
    g_autoptr(GArray) curves = scene->type->curves(scene);
    const GArray *earlier = driver->app.shown.frame.earlier;
    g_assert_cmpmem(earlier->data, earlier->len * sizeof(double), curves->data,
                    curves->len * sizeof(double));

    driver_key(driver, KEY_CONTROL | 'z');
    g_assert_cmpfloat(run_iteration(driver_run(driver), 2)->sse, ==, run_iteration(before, 2)->sse);
    g_assert_cmpfloat(driver->app.shown.frame.playhead, ==, 2);
}

DRIVER_TEST(test_a_drag_after_a_search_keeps_the_history)
{
    driver_type(driver, "9b");
    driver_key(driver, SDLK_END);
    assert_says(driver->list, "The search lowered");
    g_autoptr(Scene) scene = scene_ref(app_scene(&driver->app));
    const Run *searched = scene->analysis->fit.state;
    size_t length = run_length(searched);
    Point from = centre_on_screen(driver, length - 1, 0);
    driver_drag(driver, from, (Point){from.x + 40, from.y});
    g_assert_cmpuint(run_length(driver_run(driver)), >, length);
    for (size_t i = 0; i < length; i++)
        g_assert_cmpfloat(run_iteration(driver_run(driver), i)->sse, ==,
                          run_iteration(searched, i)->sse);
}

DRIVER_TEST(test_hovering_tells_a_rows_own_values)
{
    // The row with the highest insulin stands alone.
    Viewport viewport = driver_viewport(driver);
    input_move(&driver->app, viewport_project(&viewport, plot_row_spot(viewport.plot, 13)));
    driver_settle(driver);
    assert_says(driver->list, "Row 14\n");
    assert_says(driver->list, "insulin\n846\n");
    driver_key(driver, SDLK_END);
    input_move(&driver->app, centre_on_screen(driver, 15, 0));
    driver_settle(driver);
    assert_says(driver->list, "Cluster 1\nrows\n314\n");
}

DRIVER_TEST(test_the_mouse_reaches_the_main_actions)
{
    driver_click_text(driver, "+");
    driver_click_text(driver, "2");
    g_assert_cmpuint(driver->app.shown.frame.view.only_cluster, ==, 2);
    Rect timeline = driver->app.timeline;
    driver_drag(driver, (Point){timeline.x, timeline.y}, (Point){5000, 0});
    g_assert_cmpfloat(driver->app.shown.frame.playhead, ==, 23);
    driver_click_text(driver, "Keys");
    driver_click_text(driver, "Dark or light");
    driver_key(driver, KEY_CONTROL | 'c');
    g_assert_cmpstr(driver->app.clipboard, ==, "page 0, k 3, theme 1");
}

DRIVER_TEST(test_zoom_keeps_what_is_under_the_pointer)
{
    driver_type(driver, "f\tglu bmi \r");
    Viewport viewport = driver_viewport(driver);
    Spot spot = plot_row_spot(viewport.plot, 0);
    Point at = viewport_project(&viewport, spot);
    input_move(&driver->app, at);
    input_wheel(&driver->app, 5);
    viewport = driver_viewport(driver);
    g_assert_cmpfloat(viewport.zoom, >, 2);
    g_assert_cmpfloat(point_distance(viewport_project(&viewport, spot), at), <, 0.1);
}

static void drop(Driver *driver, const char *path)
{
    SDL_Event event = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}};
    event_handle(&driver->app, &event, 1);
    driver_settle(driver);
}

DRIVER_TEST(test_a_bad_file_shows_its_error_and_keeps_what_was_there)
{
    drop(driver, "no-such-file.csv");
    assert_says(driver->list, "no-such-file.csv");
    assert_says(driver->list, "768 rows");
    drop(driver, blobs_write((Blobs){90, 2, 3, "x", 1}));
    assert_says(driver->list, "90 rows");
}

DRIVER_TEST(test_every_guess_about_a_dropped_file_is_on_screen)
{
    write_text("gaps.csv", "x,y\n1.5,2\n2.5,NA\n8.5,9\n9.5,7\n");
    drop(driver, "gaps.csv");
    g_assert_nonnull(strstr(driver->app.notice.text, "comma-separated"));
    g_assert_nonnull(strstr(driver->app.notice.text, "missing"));
    g_assert_null(strstr(driver->app.notice.text, "--"));
}

static void test_a_message_loses_its_advice_on_options(void)
{
    static const char *const cases[][2] = {
        {"b is the label (--label chooses another); it is last", "b is the label; it is last"},
        {"left out 2 rows (in a, b); --missing mean keeps them", "left out 2 rows (in a, b)"},
        {"x.csv: line 2 is short; correct it, or give --header yes",
         "x.csv: line 2 is short; correct it"},
        {"5 rows cannot be cut into 6: choose a smaller -k", "5 rows cannot be cut into 6"},
        {"--method dbscan has no seed to vary", "method dbscan has no seed to vary"},
        {"my--file.csv: k-means has no F-k", "my--file.csv: k-means has no F-k"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *shown = message_without_options(cases[i][0]);
        g_assert_cmpstr(shown, ==, cases[i][1]);
    }
}

DRIVER_TEST(test_an_export_asks_before_it_replaces)
{
    const char *path = "K_2_F_all.avi";
    write_text(path, "mine");
    driver_key(driver, 'e');
    assert_says(driver->list, "exists already");
    driver_key(driver, 'n');
    assert_text(path, "mine");

    // A click that comes before the question is drawn lands on the picture that was there.
    input_key(&driver->app, 'e', false);
    input_press(&driver->app, rect_middle(driver->app.menu.buttons[MENU_VIEW]), false);
    driver_key(driver, SDLK_ESCAPE);

    driver_type(driver, "ey");
    g_autofree char *replaced = NULL;
    g_assert_true(g_file_get_contents(path, &replaced, NULL, NULL));
    g_assert_true(g_str_has_prefix(replaced, "RIFF"));
}

static Point random_point(GRand *random)
{
    return (Point){(float)g_rand_int_range(random, 0, 1280),
                   (float)g_rand_int_range(random, 0, 820)};
}

DRIVER_TEST(test_any_input_in_any_order_leaves_a_page_that_draws)
{
    App *app = &driver->app;
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 7);
    drop(driver, blobs_write((Blobs){40, 4, 2, "x", 2}));
    for (int turn = 0; turn < 4000; turn++) {
        const Binding *binding = &bindings[g_rand_int_range(random, 0, (int)binding_count)];
        // The file dialog would lead out of the test's own folder.
        if (list_is_open(app, &browser_list))
            driver_key(driver, SDLK_ESCAPE);
        int choice = g_rand_int_range(random, 0, 20);
        if (choice < 10)
            input_key(app, binding->strokes[g_rand_int_range(random, 0, 2)].key, false);
        else if (choice < 12)
            input_press(app, random_point(random), choice % 2 && turn % 2);
        else if (choice < 14)
            input_move(app, random_point(random));
        else if (choice < 16)
            input_release(app);
        else if (choice < 17)
            input_wheel(app, (float)g_rand_int_range(random, -3, 4));
        else if (choice < 18)
            driver_settle(driver);
        app_advance(app, app->now + 0.05);
        controls_draw(app, driver->list);
        g_assert_cmpfloat(app->shown.frame.playhead, >=, opening_start(app_scene(app)));
        g_assert_cmpfloat(app->shown.frame.playhead, <=, scene_length(app_scene(app)));
    }
}

DRIVER_TEST(test_the_help_and_the_manual_list_every_binding)
{
    g_autofree char *manual = NULL;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "docs", "window.md", NULL),
                                      &manual, NULL, NULL));
    driver_key(driver, '?');
    for (size_t i = 0; i < binding_count; i++) {
        g_autofree char *row = g_strdup_printf("| %s | %s |", bindings[i].keys, bindings[i].help);
        if (!strstr(manual, row))
            g_error("docs/window.md lacks the row %s", row);
        assert_says(driver->list, bindings[i].help);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/input/step", test_arrows_step_and_stop_at_the_ends);
    scratch_test_add("/input/clicker",
                     test_a_clicker_steps_by_halves_and_each_has_a_still_of_its_own);
    scratch_test_add("/input/half-step", test_shift_steps_by_halves_and_says_what_happened);
    scratch_test_add("/input/play", test_playing_ends_at_rest_and_a_held_key_does_not_toggle);
    scratch_test_add("/input/k", test_quick_changes_of_k_add_up_and_undo_goes_back);
    scratch_test_add("/input/picker", test_the_picker_finds_features_by_name);
    scratch_test_add("/input/drag", test_a_dragged_centre_branches_the_run);
    scratch_test_add("/input/drag-after-search", test_a_drag_after_a_search_keeps_the_history);
    scratch_test_add("/input/hover", test_hovering_tells_a_rows_own_values);
    scratch_test_add("/input/mouse", test_the_mouse_reaches_the_main_actions);
    scratch_test_add("/input/zoom", test_zoom_keeps_what_is_under_the_pointer);
    scratch_test_add("/input/drop", test_a_bad_file_shows_its_error_and_keeps_what_was_there);
    scratch_test_add("/input/guesses", test_every_guess_about_a_dropped_file_is_on_screen);
    g_test_add_func("/input/advice", test_a_message_loses_its_advice_on_options);
    scratch_test_add("/input/export", test_an_export_asks_before_it_replaces);
    scratch_test_add("/input/random", test_any_input_in_any_order_leaves_a_page_that_draws);
    scratch_test_add("/input/help", test_the_help_and_the_manual_list_every_binding);
    return g_test_run();
}
