// The opening in the window.
#include "driver.h"

#include "scene/opening/opening.h"

DRIVER_TEST(test_it_steps_both_ways)
{
    Frame *frame = &driver->app.shown.frame;
    driver_key(driver, 'j');
    assert_says(driver->list, "The file's own units");
    double start = opening_start(frame->scene);
    driver_key(driver, SDLK_LEFT);
    g_assert_cmpfloat(frame->playhead, ==, start);

    driver_key(driver, SDLK_RIGHT);
    driver_key(driver, SDLK_PAGEDOWN);
    assert_says(driver->list, "This is the first principal component");
    for (int step = (int)start + 2; step < -1; step++)
        driver_key(driver, SDLK_RIGHT);
    assert_says(driver->list, "Three components keep 61%");
    driver_key(driver, SDLK_RIGHT);
    assert_says(driver->list, "2 random rows");
    driver_key(driver, SDLK_PAGEUP);
    g_assert_cmpfloat(frame->playhead, ==, -1);
    driver_key(driver, SDLK_LEFT);
    g_assert_cmpfloat(frame->playhead, ==, -2);
}

DRIVER_TEST(test_the_key_also_leaves_it)
{
    driver_key(driver, 'j');
    driver_drag(driver, (Point){400, 300}, (Point){450, 320});
    driver_key(driver, 'j');
    assert_says(driver->list, "Iteration 1");
    driver_key(driver, SDLK_LEFT);
    g_assert_cmpfloat(driver->app.shown.frame.playhead, ==, 1);
}

DRIVER_TEST(test_choosing_a_map_shows_it_form)
{
    driver_click_text(driver, "Scale");
    driver_click_text(driver, "Cluster a map");
    assert_says(driver->list, "The first two components");
    for (int step = 0; step < 4; step++)
        driver_key(driver, SDLK_RIGHT);
    assert_says(driver->list, "t-SNE, step 300");
    driver_key(driver, SDLK_END);
    assert_says(driver->list, "Nearest neighbours kept");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/opening/steps-both-ways", test_it_steps_both_ways);
    scratch_test_add("/opening/the-key-also-leaves-it", test_the_key_also_leaves_it);
    scratch_test_add("/opening/choosing-a-map-shows-it-form", test_choosing_a_map_shows_it_form);
    return g_test_run();
}
