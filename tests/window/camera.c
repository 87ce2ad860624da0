// The window's camera, and the command that reproduces it.
#include "driver.h"

#include <math.h>

static Camera camera_of(const Driver *driver)
{
    return driver->app.shown.frame.view.camera;
}

// Lets time pass until the window rests. Returns the degrees turned, in steps that are no jumps.
static double watch(Driver *driver)
{
    App *app = &driver->app;
    double turned = 0;
    while (app_rest_seconds(app) < INFINITY) {
        Camera before = camera_of(driver);
        app_advance(app, app->now + 0.05);
        app->stale = false;
        float step = remainderf(camera_of(driver).azimuth - before.azimuth, 360);
        g_assert_cmpfloat(hypotf(step, camera_of(driver).elevation - before.elevation), <, 10);
        turned += step;
    }
    return turned;
}

static void assert_at_best_view(const Driver *driver)
{
    Camera best = frame_camera(&driver->app.shown.frame);
    g_assert_cmpfloat(camera_of(driver).azimuth, ==, best.azimuth);
    g_assert_cmpfloat(camera_of(driver).elevation, ==, best.elevation);
}

DRIVER_TEST(test_playing_sways_and_ends_at_the_best_view)
{
    input_key(&driver->app, ' ', false);
    g_assert_cmpfloat_with_epsilon(watch(driver), 0, 0.1);
    assert_at_best_view(driver);
}

DRIVER_TEST(test_the_camera_glides_to_the_best_view_of_a_new_run)
{
    Camera before = camera_of(driver);
    input_key(&driver->app, '3', false);
    watch(driver);
    assert_at_best_view(driver);
    g_assert_cmpfloat(fabsf(camera_of(driver).azimuth - before.azimuth), >, 10);
}

DRIVER_TEST(test_a_view_chosen_by_hand_is_kept_until_it_is_reset)
{
    driver_drag(driver, (Point){60, 150}, (Point){160, 200});
    Camera chosen = camera_of(driver);
    driver_key(driver, '3');
    g_assert_cmpfloat(camera_of(driver).azimuth, ==, chosen.azimuth);
    driver_key(driver, '0');
    g_assert_cmpfloat(camera_of(driver).azimuth, !=, chosen.azimuth);
    assert_at_best_view(driver);
}

static char *describe_camera(const WindowOptions *now)
{
    return g_strdup(now->view.camera_given ? "camera" : "none");
}

static const char *copied(Driver *driver)
{
    driver->options.command_line = describe_camera;
    driver_key(driver, KEY_CONTROL | 'c');
    return driver->app.clipboard;
}

DRIVER_TEST(test_a_copied_command_has_a_camera_only_if_it_needs_one)
{
    g_assert_cmpstr(copied(driver), ==, "none");
    driver_drag(driver, (Point){60, 150}, (Point){160, 200});
    g_assert_cmpstr(copied(driver), ==, "camera");
    driver_key(driver, 'z');
    g_assert_cmpuint(driver_viewport(driver).axes, ==, 2);
    g_assert_cmpstr(copied(driver), ==, "none");
    input_wheel(&driver->app, 2);
    g_assert_cmpstr(copied(driver), ==, "camera");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/camera/sway", test_playing_sways_and_ends_at_the_best_view);
    scratch_test_add("/camera/glide", test_the_camera_glides_to_the_best_view_of_a_new_run);
    scratch_test_add("/camera/by-hand", test_a_view_chosen_by_hand_is_kept_until_it_is_reset);
    scratch_test_add("/camera/copy", test_a_copied_command_has_a_camera_only_if_it_needs_one);
    return g_test_run();
}
