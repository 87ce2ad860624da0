#include "driver.h"

#include "window/actions.h"
#include "window/controls/controls.h"
#include "window/paint/painting.h"

static const char square[] = "a,b,class\n0.5,0.5,p\n1.5,0.5,p\n0.5,1.5,p\n9.5,9.5,q\n8.5,9.5,q\n";

static Matrix rows(const Driver *driver)
{
    return app_scene(&driver->app)->analysis->table->values;
}

static Point pixel(const Driver *driver, double x, double y)
{
    Viewport viewport = painting_viewport(&driver->app);
    return painted_row_pixel(&viewport, &(PaintedRow){.values = {x, y}});
}

static void click(Driver *driver, double x, double y)
{
    driver_drag(driver, pixel(driver, x, y), pixel(driver, x, y));
}

static void assert_near(const double *values, double x, double y)
{
    g_assert_cmpfloat_with_epsilon(values[0], x, 0.002);
    g_assert_cmpfloat_with_epsilon(values[1], y, 0.002);
}

static void paint_on_square(Driver *driver, const char *tool)
{
    write_text("painted.csv", square);
    open_file(&driver->app, "painted.csv");
    driver_settle(driver);
    driver_key(driver, KEY_CONTROL | 'p');
    driver_click_text(driver, tool);
}

DRIVER_TEST(test_points_on_an_empty_plot_are_clustered_once_there_are_enough)
{
    driver_key(driver, KEY_CONTROL | 'n');
    driver_click_text(driver, "Point");
    click(driver, -5, 1);
    click(driver, 0, 0);
    assert_says(driver->list, "1 more point");
    driver_key(driver, 'u');
    assert_says(driver->list, "2 more points");
    driver_key(driver, 's');
    g_assert_false(g_file_test("K_2_F_all_step_1.png", G_FILE_TEST_EXISTS));
    click(driver, -5, 2);
    click(driver, 6, -3);

    const Clustering *result = driver_run(driver)->result;
    g_assert_cmpuint(rows(driver).rows, ==, 3);
    assert_near(matrix_row(result->centres, result->sizes[1] == 2), -5, 1.5);
    assert_near(matrix_row(result->centres, result->sizes[1] != 2), 6, -3);
}

DRIVER_TEST(test_data_opened_after_an_empty_plot_is_standardised)
{
    driver_key(driver, KEY_CONTROL | 'n');
    driver_click_text(driver, "Point");
    for (int x = 0; x < 3; x++)
        click(driver, x, 1);
    assert_says(driver->list, "not standardised");
    driver_click_text(driver, "Data");
    driver_click_text(driver, "diabetes");
    assert_says(driver->list, "Purity = 0.67448");
}

DRIVER_TEST(test_a_stroke_is_followed_live_and_is_one_step_of_undo)
{
    paint_on_square(driver, "Spray");
    Viewport before = driver_viewport(driver);
    Point corner = viewport_project(&before, plot_row_spot(before.plot, 0));
    input_press(&driver->app, pixel(driver, 3, 8), false);
    size_t count = rows(driver).rows;
    for (int x = 4; x < 7; x++) {
        input_move(&driver->app, pixel(driver, x, 8));
        driver_settle(driver);
        g_assert_cmpuint(rows(driver).rows, >, count);
        count = rows(driver).rows;
    }
    input_release(&driver->app);
    Viewport after = driver_viewport(driver);
    g_assert_cmpfloat(
        point_distance(viewport_project(&after, plot_row_spot(after.plot, 0)), corner), <, 0.01);

    driver_key(driver, 'u');
    g_assert_cmpuint(rows(driver).rows, ==, 5);
    driver_click_text(driver, "Point");
    click(driver, 5, 5);
    g_assert_cmpuint(rows(driver).rows, ==, 6);
}

DRIVER_TEST(test_rows_are_moved_erased_and_saved_beside_their_file)
{
    paint_on_square(driver, "Move");
    driver_drag(driver, pixel(driver, 1.5, 0.5), pixel(driver, 7, 2));
    driver_click_text(driver, "Erase");
    click(driver, 9.5, 9.5);
    driver_click_text(driver, "Point");
    click(driver, 4, 4);
    driver_key(driver, 'q');
    assert_says(driver->list, "not saved");
    driver_key(driver, 'n');

    driver_click_text(driver, "Save CSV");
    g_assert_true(g_str_has_suffix(driver->app.notice.text, "painted_2.csv"));
    assert_text("painted.csv", square);
    assert_text("painted_2.csv", "a,b,class\n0.5,0.5,p\n7,2,p\n0.5,1.5,p\n8.5,9.5,q\n4,4,\n");
    g_assert_cmpuint(rows(driver).rows, ==, 5);
    driver_key(driver, 'q');
    g_assert_true(driver->app.quit);
}

DRIVER_TEST(test_erasing_everything_leaves_an_empty_plot_that_undo_fills)
{
    paint_on_square(driver, "Erase");
    driver_drag(driver, pixel(driver, 0.5, 1.5), pixel(driver, 0.5, 0.5));
    driver_drag(driver, pixel(driver, 8.5, 9.5), pixel(driver, 9.5, 9.5));
    assert_says(driver->list, "2 more points");
    driver_key(driver, 'u');
    g_assert_cmpuint(app_scene(&driver->app)->plot->rows, ==, 3);
    g_assert_cmpuint(driver->app.painting->rows->len, ==, 3);
    driver_key(driver, 'u');
    g_assert_cmpuint(rows(driver).rows, ==, 5);
}

DRIVER_TEST(test_a_sprayed_cloud_has_the_ring_for_its_deviation)
{
    paint_on_square(driver, "Spray");
    for (int burst = 0; burst < 10; burst++)
        click(driver, 5, 5);
    double squares = 0;
    for (size_t row = 5; row < rows(driver).rows; row++) {
        const double *values = matrix_row(rows(driver), row);
        squares += pow(point_distance(pixel(driver, values[0], values[1]), pixel(driver, 5, 5)), 2);
    }
    double deviation = sqrt(squares / 2 / (double)(rows(driver).rows - 5));
    g_assert_cmpfloat_with_epsilon(deviation / app_canvas(&driver->app).scale, BRUSH_RADIUS, 4);
}

DRIVER_TEST(test_the_eraser_reaches_as_far_as_its_ring)
{
    paint_on_square(driver, "Erase");
    float ring = app_canvas(&driver->app).scale * BRUSH_RADIUS;
    for (size_t inside = 0; inside < 2; inside++) {
        Point at = pixel(driver, 9.5, 9.5);
        at.y += inside ? ring - 2 : ring + 2;
        driver_drag(driver, at, at);
        g_assert_cmpuint(driver->app.painting->rows->len, ==, 5 - inside);
    }
}

DRIVER_TEST(test_the_run_starts_from_the_centres_that_are_clicked)
{
    paint_on_square(driver, "Centres");
    click(driver, 2, 7);
    click(driver, 6, 3);
    click(driver, 9, 9);
    Matrix start = run_iteration(driver_run(driver), 0)->from;
    g_assert_cmpuint(start.rows, ==, 3);
    double values[2];
    space_point_to_file(app_scene(&driver->app)->plot->space, matrix_row(start, 1), values);
    assert_near(values, 6, 3);
    assert_says(driver->list, "by hand");
    driver_key(driver, KEY_CONTROL | 'c');
    g_assert_nonnull(driver->app.clipboard);

    driver_key(driver, SDLK_ESCAPE);
    driver_key(driver, SDLK_END);
    Viewport viewport = driver_viewport(driver);
    Point centre = painted_row_pixel(&viewport, &(PaintedRow){.values = {9, 9.5}});
    driver_drag(driver, centre, (Point){centre.x - 40, centre.y + 40});
    g_assert_cmpuint(app_scene(&driver->app)->analysis->recipe.options.moves->len, ==, 4);
    assert_says(driver->list, "by hand");
}

DRIVER_TEST(test_a_box_cannot_be_painted_and_other_data_ends_the_painting)
{
    driver_key(driver, KEY_CONTROL | 'p');
    assert_says(driver->list, "needs a flat plot");
    paint_on_square(driver, "Spray");
    click(driver, 5, 5);
    driver_click_text(driver, "Data");
    driver_click_text(driver, "iris");
    g_assert_null(driver->app.painting);
    driver_key(driver, 'u');
    g_assert_cmpuint(rows(driver).rows, >, 5);
    assert_says(driver->list, "painted");
}

// Returns how many rows the strokes leave.
static size_t paint_afresh(Driver *driver, int strokes)
{
    driver_key(driver, KEY_CONTROL | 'n');
    for (int x = 0; x < strokes; x++)
        click(driver, x, 0);
    return rows(driver).rows;
}

DRIVER_TEST(test_redo_takes_back_undos_until_there_is_another_change)
{
    size_t painted = paint_afresh(driver, 2);
    input_key(&driver->app, 'u', false);
    driver_type(driver, "uu");
    g_assert_cmpuint(rows(driver).rows, ==, 768);
    input_key(&driver->app, KEY_CONTROL | 'y', false);
    driver_key(driver, KEY_SHIFT | 'u');
    g_assert_cmpuint(rows(driver).rows, ==, painted);
    driver_type(driver, "u3");
    driver_key(driver, KEY_SHIFT | 'u');
    assert_says(driver->list, "Nothing to redo");
}

DRIVER_TEST(test_an_unsaved_painting_outlasts_all_but_a_yes_to_quitting)
{
    size_t first = paint_afresh(driver, 2);
    size_t second = paint_afresh(driver, 3);
    driver_type(driver, "uuuuuu");
    driver_click_text(driver, "Data");
    driver_click_text(driver, "iris");
    for (int change = 0; change < 101; change++)
        driver_key(driver, '2' + change % 2);

    const char *titles[] = {"painted", "painted_2"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        driver_key(driver, 'q');
        assert_says(driver->list, "not saved");
        driver_key(driver, 'n');
        driver_click_text(driver, "Data");
        driver_click_text(driver, titles[i]);
        g_assert_cmpuint(rows(driver).rows, ==, i == 0 ? first : second);
        driver_key(driver, KEY_CONTROL | KEY_SHIFT | 's');
    }
    driver_key(driver, 'q');
    g_assert_true(driver->app.quit);
}

DRIVER_TEST(test_a_centre_placed_on_a_row_snaps_to_it)
{
    paint_on_square(driver, "Centres");
    Point beside = pixel(driver, 8.5, 9.5);
    beside.x += 4;
    driver_drag(driver, beside, beside);
    const Space *space = app_scene(&driver->app)->plot->space;
    assert_near(run_iteration(driver_run(driver), 0)->from.values, matrix_row(space->points, 4)[0],
                matrix_row(space->points, 4)[1]);
}

DRIVER_TEST(test_any_painting_with_any_method_leaves_a_page_that_draws)
{
    static const SDL_Keycode keys[] = {SDLK_TAB,
                                       SDLK_TAB,
                                       'u',
                                       'u',
                                       'n',
                                       '1',
                                       '4',
                                       't',
                                       'r',
                                       ' ',
                                       SDLK_ESCAPE,
                                       KEY_CONTROL | 'p',
                                       KEY_CONTROL | 'p',
                                       KEY_CONTROL | 'n'};
    App *app = &driver->app;
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? g_test_rand_int() : 3);
    paint_on_square(driver, "Spray");
    for (int turn = 0; turn < 1500; turn++) {
        Point at = {(float)g_rand_int_range(random, 300, 700),
                    (float)g_rand_int_range(random, 300, 500)};
        int choice = g_rand_int_range(random, 0, 10);
        if (choice < 2)
            input_key(app, keys[g_rand_int_range(random, 0, G_N_ELEMENTS(keys))], false);
        else if (choice < 4)
            input_press(app, at, false);
        else if (choice < 6)
            input_move(app, at);
        else if (choice < 9)
            input_release(app);
        else
            driver_settle(driver);
        app_advance(app, app->now + 0.02);
        controls_draw(app, driver->list);
        g_assert_true(app->grip != GRIP_PAINT || app->painting);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/paint/empty",
                     test_points_on_an_empty_plot_are_clustered_once_there_are_enough);
    scratch_test_add("/paint/scale", test_data_opened_after_an_empty_plot_is_standardised);
    scratch_test_add("/paint/stroke", test_a_stroke_is_followed_live_and_is_one_step_of_undo);
    scratch_test_add("/paint/save", test_rows_are_moved_erased_and_saved_beside_their_file);
    scratch_test_add("/paint/erase", test_erasing_everything_leaves_an_empty_plot_that_undo_fills);
    scratch_test_add("/paint/spray", test_a_sprayed_cloud_has_the_ring_for_its_deviation);
    scratch_test_add("/paint/ring", test_the_eraser_reaches_as_far_as_its_ring);
    scratch_test_add("/paint/centres", test_the_run_starts_from_the_centres_that_are_clicked);
    scratch_test_add("/paint/ends", test_a_box_cannot_be_painted_and_other_data_ends_the_painting);
    scratch_test_add("/paint/redo", test_redo_takes_back_undos_until_there_is_another_change);
    scratch_test_add("/paint/unsaved", test_an_unsaved_painting_outlasts_all_but_a_yes_to_quitting);
    scratch_test_add("/paint/snap", test_a_centre_placed_on_a_row_snaps_to_it);
    scratch_test_add("/paint/random", test_any_painting_with_any_method_leaves_a_page_that_draws);
    return g_test_run();
}
