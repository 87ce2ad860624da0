#include "driver.h"
#include "task/sweep/sweep.h"

#include "draw/item.h"
#include "window/actions.h"
#include "window/controls/controls.h"

#include <math.h>

static char *describe(const WindowOptions *now)
{
    return g_strdup_printf("page %d, k %zu, theme %d", now->page, now->recipe->options.k,
                           now->view.theme);
}

void driver_set_up(Driver *driver)
{
    driver->recipe = recipe_default();
    static GArray *ks;
    ks = ks ? ks : ks_up_to(4);
    driver->options = (WindowOptions){
        .recipe = &driver->recipe,
        .task_options.ks = ks,
        .view = view_default(),
        .paused = true,
        .format = {320, 180, 2},
        .folder = ".",
        .command_line = describe,
    };
    driver->list = draw_list_new();
    app_init(&driver->app, &driver->options);
    driver->app.width = 1280;
    driver->app.height = 720 + CONTROLS_HEIGHT;
    driver_settle(driver);
}

void driver_tear_down(Driver *driver)
{
    draw_list_free(driver->list);
    app_clear(&driver->app);
    recipe_clear(&driver->recipe);
}

static bool is_gliding(const App *app)
{
    bool at_leisure = !app->playing && app->grip == GRIP_NONE;
    return !isnan(app->glide_to) || (at_leisure && app->turning.glide_seconds > 0);
}

void driver_settle(Driver *driver)
{
    App *app = &driver->app;
    do {
        g_usleep(200);
        app_advance(app, app->now + (is_gliding(app) ? 0.1 : 0));
    } while (app->working || is_gliding(app));
    controls_draw(app, driver->list);
}

void driver_key(Driver *driver, SDL_Keycode key)
{
    input_key(&driver->app, key, false);
    driver_settle(driver);
}

void driver_type(Driver *driver, const char *text)
{
    for (; *text; text++)
        driver_key(driver, *text);
}

void driver_drag(Driver *driver, Point from, Point to)
{
    input_press(&driver->app, from, false);
    if (point_distance(from, to) > 0)
        input_move(&driver->app, to);
    input_release(&driver->app);
    driver_settle(driver);
}

void driver_click_text(Driver *driver, const char *text)
{
    size_t count = 0;
    const Item *items = draw_list_items(driver->list, &count);
    while (count-- > 0) {
        if (items[count].kind == ITEM_TEXT && g_str_equal(items[count].text->string, text)) {
            Point at = rect_middle(items[count].text->box);
            driver_drag(driver, at, at);
            return;
        }
    }
    g_error("\"%s\" is not on screen", text);
}

const Run *driver_run(const Driver *driver)
{
    g_assert_cmpint(driver->app.shown.page, ==, PAGE_RUN);
    return app_scene(&driver->app)->analysis->fit.state;
}

Viewport driver_viewport(const Driver *driver)
{
    const App *app = &driver->app;
    Canvas canvas = app_canvas(app);
    return frame_viewport(&canvas, &app->shown.frame, app_page_area(app));
}
