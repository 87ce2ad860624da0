// The pages of the result and the tree.
#include "driver.h"

#include "window/actions.h"

// Its first row is left out, so the rest have one number in the table and another in the plot.
static const char towns[] = "town;size;income\n"
                            "Gap;;30\nNew Ash;1,5;19\nAsh;2;20\nÉlan;3;21\nOak;10;49\nPine;12;51\n";

static void open_towns(Driver *driver)
{
    write_text("towns.csv", towns);
    open_file(&driver->app, "towns.csv");
    driver_settle(driver);
    driver_key(driver, 'i');
    driver_key(driver, '2');
}

static const Analysis *shown(const Driver *driver)
{
    return app_scene(&driver->app)->analysis;
}

DRIVER_TEST(test_the_result_explains_the_run_and_a_change_there_reaches_it)
{
    const Analysis *run = shown(driver);
    driver_click_text(driver, "Result");
    g_assert_true(shown(driver)->result == run->result);
    assert_says(driver->list, "2 clusters of 768 rows");
    driver_key(driver, SDLK_UP);
    assert_says(driver->list, "3 clusters of 768 rows");
    driver_key(driver, 'i');
    g_assert_cmpuint(driver_run(driver)->options.k, ==, 3);

    driver_type(driver, "inn");
    double eps = dbscan_method.settings[0].value(&shown(driver)->fit);
    driver_key(driver, SDLK_UP);
    g_assert_cmpint(driver->app.shown.page, ==, PAGE_RESULT);
    g_assert_cmpfloat_with_epsilon(shown(driver)->recipe.options.eps, 1.1 * eps, 0.01);
}

DRIVER_TEST(test_a_look_at_every_tab_changes_no_setting)
{
    const Scene *run = app_scene(&driver->app);
    for (int page = 1; page <= PAGE_COUNT; page++) {
        driver_click_text(driver, pages[page % PAGE_COUNT].title);
        g_assert_true(shown(driver) == run->analysis);
    }
    g_assert_true(app_scene(&driver->app) == run);
    driver_key(driver, 'u');
    assert_says(driver->list, "Nothing to undo");
}

DRIVER_TEST(test_find_clusters_is_one_change_which_the_run_then_shows)
{
    g_autoptr(GString) text = g_string_new("x,y\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int row = 0; row < 150; row++)
        g_string_append_printf(text, "%d,%d\n",
                               900 * (row % 3 == 1) + g_rand_int_range(random, 0, 99),
                               900 * (row % 3 == 2) + g_rand_int_range(random, 0, 99));
    write_text("three.csv", text->str);
    open_file(&driver->app, "three.csv");
    driver_settle(driver);
    driver_click_text(driver, "Find clusters");
    assert_says(driver->list, "3 clusters of 150 rows");
    assert_says(driver->list, "\nk\n−\n+\n3\n");
    const Clustering *found = shown(driver)->result;
    driver_click_text(driver, "Run");
    g_assert_true(driver_run(driver)->result == found);
    driver_key(driver, 'u');
    g_assert_cmpuint(driver_run(driver)->options.k, ==, 2);
    g_assert_cmpuint(shown(driver)->dataset->values.rows, ==, 150);
}

DRIVER_TEST(test_the_tree_is_a_method_whose_cut_the_result_explains)
{
    driver_type(driver, "t3i");
    assert_says(driver->list, "3 clusters of 768 rows");
    driver_type(driver, "i5i");
    assert_says(driver->list, "5 clusters of 768 rows");
    g_assert_true(shown(driver)->recipe.method == &tree_method);
    driver_key(driver, 't');
    g_assert_true(shown(driver)->recipe.method == &kmeans_method);
}

DRIVER_TEST(test_the_cut_outlasts_a_change_of_space_and_starts_kmeans_after_any_method)
{
    driver_type(driver, "nnt5a");
    g_assert_cmpuint(driver->app.shown.frame.k, ==, 5);
    driver_click_text(driver, "k-means from the cut");
    g_assert_true(app_scene(&driver->app)->analysis->recipe.method == &kmeans_method);
    g_assert_cmpuint(driver_run(driver)->options.k, ==, 5);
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
                     test_the_result_explains_the_run_and_a_change_there_reaches_it);
    scratch_test_add("/explaining/tabs", test_a_look_at_every_tab_changes_no_setting);
    scratch_test_add("/explaining/choose",
                     test_find_clusters_is_one_change_which_the_run_then_shows);
    scratch_test_add("/explaining/tree", test_the_tree_is_a_method_whose_cut_the_result_explains);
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
