// Going from one method or page to another, and what each does with the keys.
#include "driver.h"

#include "task/sweep/sweep.h"
#include "window/navigation.h"

#include <math.h>

DRIVER_TEST(test_a_mixture_is_dragged_searched_from_its_start_and_undone)
{
    App *app = &driver->app;
    driver->recipe.method = &gmm_method;
    navigation_request(app, &driver->recipe, PAGE_RUN);
    driver_settle(driver);
    driver_key(driver, SDLK_PAGEDOWN);
    assert_says(driver->list, "Fit\n");
    driver_key(driver, SDLK_PAGEDOWN);
    assert_says(driver->list, "Share\n");

    g_autoptr(Clustering) second = analysis_clustering(app_scene(app)->analysis, 1);
    Viewport viewport = driver_viewport(driver);
    Point from =
        viewport_project(&viewport, plot_point_spot(viewport.plot, second->centres.values));
    driver_drag(driver, from, (Point){from.x + 40, from.y});
    assert_says(driver->list, "moved by hand");
    driver_key(driver, 'b');
    assert_says(driver->list, "A search tried many starts");
    g_assert_null(app_scene(app)->analysis->recipe.options.moves);
    driver_key(driver, 'u');
    assert_says(driver->list, "moved by hand");
}

DRIVER_TEST(test_a_comparison_varies_and_opens_a_panel)
{
    driver_type(driver, "wy3");
    g_assert_cmpint(driver->app.shown.page, ==, PAGE_COMPARE);
    driver_click_text(driver, "Seed 0");
    g_assert_cmpint(driver->app.shown.page, ==, PAGE_RUN);
    g_assert_cmpuint(driver_run(driver)->options.k, ==, 3);
    g_assert_cmpuint(driver_run(driver)->initial_rows[0], ==, 608);

    driver_type(driver, "wyyy");
    driver_click_text(driver, "Genie linkage");
    g_assert_true(app_scene(&driver->app)->analysis->recipe.method == &tree_method);
    g_assert_cmpuint(driver->app.shown.frame.k, ==, 3);
}

DRIVER_TEST(test_kmeans_starts_from_the_trees_cut_and_from_the_sweep)
{
    driver_type(driver, "tm4\r");
    g_assert_cmpint(app_scene(&driver->app)->analysis->recipe.options.linkage, ==, LINKAGE_SINGLE);
    g_assert_null(driver_run(driver)->initial_rows);
    g_assert_cmpuint(driver_run(driver)->options.k, ==, 4);

    driver_type(driver, "k ");
    g_assert_false(driver->app.playing);
    double sse =
        ((const Sweep *)app_scene(&driver->app)->study->findings)->entries[2].clustering->sse;
    driver_click_text(driver, "k = 3");
    g_assert_cmpfloat(driver_run(driver)->result->sse, ==, sse);

    // The sweep's own way of starting does not linger, and the run before it is not lost.
    driver_key(driver, '2');
    g_assert_cmpuint(driver_run(driver)->initial_rows[0], ==, 608);
    driver_type(driver, "uu");
    g_assert_true(app_scene(&driver->app)->analysis->recipe.options.start.kind == START_TREE);
    driver_type(driver, "6t");
    g_assert_cmpuint(driver->app.shown.frame.k, ==, 6);
}

static const MethodOptions *options_on_show(const Driver *driver)
{
    return &app_scene(&driver->app)->analysis->recipe.options;
}

DRIVER_TEST(test_n_goes_round_the_methods_on_the_same_rows)
{
    App *app = &driver->app;
    driver_key(driver, '4');
    const Space *space = app_scene(app)->plot->space;
    const Method *const order[] = {&gmm_method, &dbscan_method, &kmeans_method};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        driver_key(driver, 'n');
        g_assert_true(app_scene(app)->analysis->recipe.method == order[i]);
        g_assert_true(app_scene(app)->plot->space == space);
        g_assert_cmpuint(options_on_show(driver)->k, ==, 4);
    }
    driver_key(driver, KEY_SHIFT | 'n');
    g_assert_true(app_scene(app)->analysis->recipe.method == &dbscan_method);
    driver_key(driver, 'u');
    g_assert_true(app_scene(app)->analysis->recipe.method == &kmeans_method);
}

DRIVER_TEST(test_the_arrows_change_dbscans_settings)
{
    App *app = &driver->app;
    driver_key(driver, KEY_SHIFT | 'n');
    double chosen = dbscan_method.settings[0].value(&app_scene(app)->analysis->fit);
    driver_key(driver, SDLK_DOWN);
    double eps = options_on_show(driver)->eps;
    g_assert_cmpfloat_with_epsilon(eps, chosen / 1.1, 0.01);
    g_assert_cmpfloat(app->shown.frame.playhead, ==, scene_length(app_scene(app)));
    driver_key(driver, KEY_SHIFT | SDLK_UP);
    g_assert_cmpuint(options_on_show(driver)->min_rows, ==, 10); // 768 rows have 9 by default
    g_assert_cmpfloat(options_on_show(driver)->eps, ==, eps);

    const Scene *scene = app_scene(app);
    driver_key(driver, '5');
    assert_says(driver->list, "DBSCAN finds k itself");
    driver_key(driver, 'r');
    assert_says(driver->list, "has no seed");
    driver_key(driver, 'l');
    assert_says(driver->list, "has lines to its centres");
    driver_key(driver, 'p');
    assert_says(driver->list, "leave trails");
    g_assert_true(app_scene(app) == scene);
    driver_key(driver, 'a');
    g_assert_true(isnan(options_on_show(driver)->eps));
    driver_key(driver, 'u');
    g_assert_cmpfloat(options_on_show(driver)->eps, ==, eps);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/methods/mixture",
                     test_a_mixture_is_dragged_searched_from_its_start_and_undone);
    scratch_test_add("/methods/pages", test_kmeans_starts_from_the_trees_cut_and_from_the_sweep);
    scratch_test_add("/methods/next-method", test_n_goes_round_the_methods_on_the_same_rows);
    scratch_test_add("/methods/settings", test_the_arrows_change_dbscans_settings);
    scratch_test_add("/methods/compare", test_a_comparison_varies_and_opens_a_panel);
    return g_test_run();
}
