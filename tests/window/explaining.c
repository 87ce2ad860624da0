// The pages of the result and the tree.
#include "driver.h"

#include "window/navigation.h"

// Its first row is left out, so the rest have one number in the table and another in the plot.
static const char towns[] = "town;size;income\n"
                            "Gap;;30\nNew Ash;1,5;19\nAsh;2;20\nÉlan;3;21\nOak;10;49\nPine;12;51\n";

static void open_towns(Driver *driver)
{
    write_text("towns.csv", towns);
    navigation_open_file(&driver->app, "towns.csv");
    driver_settle(driver);
    driver_key(driver, 'i');
    driver_key(driver, '2');
}

DRIVER_TEST(test_the_result_uses_every_feature_and_leaves_the_run_as_it_was)
{
    const Scene *run = app_scene(&driver->app);
    driver_click_text(driver, "Result");
    assert_says(driver->list, "in all 8 features");
    driver_key(driver, '4');
    assert_says(driver->list, "4 clusters of 768 rows");
    driver_key(driver, SDLK_DOWN);
    assert_says(driver->list, "3 clusters of 768 rows");
    driver_key(driver, 'i');
    g_assert_true(app_scene(&driver->app) == run);
}

DRIVER_TEST(test_a_look_at_every_tab_leaves_the_run_as_it_was)
{
    const Scene *run = app_scene(&driver->app);
    for (int page = 1; page <= PAGE_COUNT; page++)
        driver_click_text(driver, pages[page % PAGE_COUNT]->title);
    g_assert_true(app_scene(&driver->app) == run);

    // A change that is made on another page does reach the run.
    driver_type(driver, "tat");
    g_assert_cmpuint(app_scene(&driver->app)->plot->space->points.columns, ==, 8);
}

DRIVER_TEST(test_the_cut_outlasts_a_change_of_space_and_starts_kmeans_after_any_method)
{
    driver_type(driver, "nnt5a");
    g_assert_cmpuint(driver->app.shown.frame.k, ==, 5);
    driver_click_text(driver, "k-means from the cut");
    g_assert_true(app_scene(&driver->app)->analysis->recipe.method == &kmeans_method);
    g_assert_cmpuint(run_options(driver_run(driver))->k, ==, 5);
}

DRIVER_TEST(test_a_row_is_found_by_its_name)
{
    open_towns(driver);
    driver_click_text(driver, "find a row");
    driver_type(driver, "ash");
    assert_says(driver->list, "Row 3\nname\nAsh\n");
    driver_key(driver, SDLK_DOWN);
    driver_key(driver, SDLK_RETURN);
    assert_says(driver->list, "Row 2\nname\nNew Ash\n");

    driver_key(driver, '/');
    input_paste(&driver->app, "e\u0301LAN\n");
    g_assert_cmpuint(driver->app.shown.frame.found_row, ==, 3);
    driver_type(driver, "q");
    g_assert_false(driver->app.quit);
    g_assert_cmpuint(driver->app.shown.frame.found_row, ==, 0);
    assert_says(driver->list, "Nothing found");
}

DRIVER_TEST(test_a_hovered_row_has_its_own_name_though_one_before_it_is_left_out)
{
    open_towns(driver);
    driver_key(driver, 'i');
    Viewport viewport = driver_viewport(driver);
    input_move(&driver->app, viewport_project(&viewport, plot_row_spot(viewport.plot, 3)));
    driver_settle(driver);
    assert_says(driver->list, "Row 5\nname\nOak\n");
}

static void assert_table(const char *expected)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents("table.csv", &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

DRIVER_TEST(test_the_table_is_saved_as_it_was_spelt_and_replaces_only_if_told_to)
{
    open_towns(driver);
    write_text("table.csv", "mine");
    driver_key(driver, KEY_SHIFT | 's');
    driver_key(driver, 'n');
    assert_table("mine");
    driver_click_text(driver, "save the table");
    driver_key(driver, 'y');
    assert_table(
        "town;size;income;cluster\n"
        "Gap;;30;\nNew Ash;1,5;19;1\nAsh;2;20;1\nÉlan;3;21;1\nOak;10;49;2\nPine;12;51;2\n");
}

DRIVER_TEST(test_another_linkage_keeps_the_merge_the_cut_and_the_camera)
{
    driver_key(driver, 't');
    driver_key(driver, '4');
    Frame *frame = &driver->app.shown.frame;
    frame->playhead = 700;
    frame->leaves = (LeafRange){100, 200};
    Camera camera = frame->view.camera;
    driver_key(driver, 'm');
    assert_says(driver->list, "single linkage");
    assert_says(driver->list, "Merge 700 of 767");
    g_assert_cmpuint(frame->k, ==, 4);
    g_assert_cmpfloat(frame->leaves.from, ==, 100);
    g_assert_cmpfloat(frame->view.camera.azimuth, ==, camera.azimuth);
    g_assert_nonnull(frame->earlier);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/explaining/result",
                     test_the_result_uses_every_feature_and_leaves_the_run_as_it_was);
    scratch_test_add("/explaining/tabs", test_a_look_at_every_tab_leaves_the_run_as_it_was);
    scratch_test_add("/explaining/cut",
                     test_the_cut_outlasts_a_change_of_space_and_starts_kmeans_after_any_method);
    scratch_test_add("/explaining/find", test_a_row_is_found_by_its_name);
    scratch_test_add("/explaining/hover",
                     test_a_hovered_row_has_its_own_name_though_one_before_it_is_left_out);
    scratch_test_add("/explaining/table",
                     test_the_table_is_saved_as_it_was_spelt_and_replaces_only_if_told_to);
    scratch_test_add("/explaining/linkage",
                     test_another_linkage_keeps_the_merge_the_cut_and_the_camera);
    return g_test_run();
}
