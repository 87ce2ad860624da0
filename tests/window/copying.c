// The command that is copied from a page gives what the page shows.
#include "driver.h"

#include "cli/options/arguments.h"
#include "task/compare/comparison.h"
#include "window/actions.h"

// What the copied command would draw.
static Scene *scene_of_command(Driver *driver)
{
    driver->options.command_line = reproduce_command;
    driver_key(driver, KEY_CONTROL | 'c');
    g_test_message("%s", driver->app.clipboard);
    g_auto(GStrv) words = NULL;
    g_assert_true(g_shell_parse_argv(driver->app.clipboard, NULL, &words, NULL));
    static Arguments arguments; // the scene borrows from them
    arguments_clear(&arguments);
    g_autoptr(GError) error = NULL;
    arguments_parse(&arguments, (const char *const *)words, &error);
    g_assert_no_error(error);

    g_autoptr(Analysis) analysis = analysis_new(&arguments.recipe, true, NULL);
    g_assert_true(analysis_advance(analysis, STAGE_START, NULL, NULL));
    g_autoptr(Study) study =
        study_new(analysis, arguments_task(&arguments), &arguments.task_options, NULL, NULL);
    g_assert_true(study->task || analysis_advance(study->analysis, STAGE_DONE, NULL, NULL));
    return scene_new(study, NULL, NULL);
}

static char *words_of(Scene *scene)
{
    g_auto(Frame) frame = fixture_frame(scene);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    return list_words(list);
}

static void assert_same_clusters(const Analysis *shown, const Analysis *copied)
{
    Matrix points = shown->fit.space->points, others = copied->fit.space->points;
    g_assert_cmpmem(points.values, matrix_size(points) * sizeof(double), others.values,
                    matrix_size(others) * sizeof(double));
    g_assert_cmpuint(shown->result->k, ==, copied->result->k);
    const uint32_t *one = shown->result->labels, *other = copied->result->labels;
    for (size_t row = 0; row < points.rows; row++)
        for (size_t earlier = 0; earlier < row; earlier++)
            g_assert_true((one[row] == one[earlier]) == (other[row] == other[earlier]));
}

// The result's command may number its clusters in another way, or be that of the run.
static void assert_reproduced(Driver *driver)
{
    Scene *shown = app_scene(&driver->app);
    g_autoptr(Scene) copied = scene_of_command(driver);
    if (driver->app.shown.page == PAGE_RESULT) {
        assert_same_clusters(shown->analysis, copied->analysis);
        return;
    }
    g_autofree char *expected = words_of(shown);
    g_autofree char *words = words_of(copied);
    g_assert_cmpstr(words, ==, expected);
}

static void assert_every_page_is_reproduced(Driver *driver)
{
    static const PageId order[] = {PAGE_RESULT, PAGE_RUN, PAGE_COMPARE, PAGE_SWEEP};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        driver_click_text(driver, pages[order[i]].title);
        assert_reproduced(driver);
    }
}

static void open_data(Driver *driver, const char *path)
{
    open_file(&driver->app, path);
    driver_settle(driver);
}

DRIVER_TEST(test_a_run_is_reproduced_with_any_method)
{
    open_data(driver, blobs_write((Blobs){.rows = 90, .features = 5, .stem = "x", .seed = 2}));
    for (const char *key = "3rnnt"; *key; key++) {
        driver_key(driver, *key);
        assert_every_page_is_reproduced(driver);
    }
}

DRIVER_TEST(test_layers_that_a_page_lacks_are_left_out)
{
    open_data(driver, blobs_write((Blobs){.rows = 90, .features = 5, .stem = "x", .seed = 2}));
    for (const char *key = "vlpxzojg"; *key; key++)
        driver_key(driver, *key);
    assert_every_page_is_reproduced(driver);
    driver_key(driver, 't');
    assert_every_page_is_reproduced(driver);
    driver_click_text(driver, "Scale");
    driver_click_text(driver, "Cluster a map");
    assert_every_page_is_reproduced(driver);
    driver_key(driver, KEY_SHIFT | 'i');
    assert_reproduced(driver);
}

DRIVER_TEST(test_every_comparison_and_the_run_of_each_panel_are_reproduced)
{
    open_data(driver, blobs_write((Blobs){.rows = 90, .features = 5, .stem = "x", .seed = 2}));
    for (const char *key = "4nnt"; *key; key++) {
        driver_key(driver, *key);
        driver_key(driver, 'w');
        for (const char *const *vary = vary_names; *vary; vary++) {
            driver_key(driver, 'y');
            assert_reproduced(driver);
            for (int x = 200; x < 1280; x += 440) {
                driver_drag(driver, (Point){x, 250}, (Point){x, 250});
                if (driver->app.shown.page != PAGE_RUN)
                    continue;
                assert_reproduced(driver);
                driver_key(driver, 'u');
            }
        }
        driver_key(driver, 'w');
    }
}

DRIVER_TEST(test_what_was_found_is_not_chosen_anew)
{
    static const char *const samples[] = {"sample:moons", "sample:iris"};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        open_data(driver, samples[i]);
        driver_click_text(driver, "Find clusters");
        assert_every_page_is_reproduced(driver);
    }
    driver_click_text(driver, "Find clusters");
    g_autoptr(Scene) copied = scene_of_command(driver);
    g_assert_cmpuint(copied->study->options.kept, ==,
                     KEEP_METHOD | KEEP_SCALE | KEEP_LOGS | KEEP_SPACE);
    g_assert_nonnull(strstr(driver->app.clipboard, " -f "));
}

DRIVER_TEST(test_clusters_found_by_direction_are_reproduced)
{
    open_data(driver, "sample:iris");
    driver_click_text(driver, "standard, PCA");
    driver_click_text(driver, "cosine");
    driver_click_text(driver, "Find clusters");
    assert_every_page_is_reproduced(driver);
}

// Of five groups of unequal sizes, the run does not come upon the largest first.
DRIVER_TEST(test_the_cluster_that_is_singled_out_is_the_same)
{
    g_autoptr(GString) text = g_string_new("x,y\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int group = 0; group < 5; group++)
        for (int row = 0; row < 20 + 3 * group; row++)
            g_string_append_printf(text, "%d,%d\n",
                                   900 * (group % 3) + g_rand_int_range(random, 0, 99),
                                   900 * (group / 3) + g_rand_int_range(random, 0, 99));
    write_text("five.csv", text->str);
    open_data(driver, "five.csv");
    driver_click_text(driver, "Find clusters");
    const uint32_t *labels = app_scene(&driver->app)->analysis->result->labels;
    g_assert_cmpuint(labels[0], !=, 4);
    driver->app.shown.frame.view.only_cluster = labels[0] + 1;
    g_autoptr(Scene) copied = scene_of_command(driver);
    g_assert_cmpuint(copied->analysis->result->labels[0], ==, 4);
    g_assert_nonnull(strstr(driver->app.clipboard, "--only 5"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/copying/run", test_a_run_is_reproduced_with_any_method);
    scratch_test_add("/copying/layers", test_layers_that_a_page_lacks_are_left_out);
    scratch_test_add("/copying/panels",
                     test_every_comparison_and_the_run_of_each_panel_are_reproduced);
    scratch_test_add("/copying/found", test_what_was_found_is_not_chosen_anew);
    scratch_test_add("/copying/direction", test_clusters_found_by_direction_are_reproduced);
    scratch_test_add("/copying/only", test_the_cluster_that_is_singled_out_is_the_same);
    return g_test_run();
}
