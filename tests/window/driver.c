#include "driver.h"

#include "draw/item.h"
#include "window/chrome.h"
#include "window/saving.h"

#include <math.h>

static void ignore_notice(G_GNUC_UNUSED const char *text)
{
}

static char *describe(const WindowOptions *now)
{
    return g_strdup_printf("page %d, k %zu, theme %d", now->page, now->recipe->kmeans.k,
                           now->view.theme);
}

void driver_set_up(Driver *driver)
{
    static const size_t ks[] = {1, 2, 3, 4};
    driver->recipe = recipe_default();
    driver->options = (WindowOptions){
        .recipe = &driver->recipe,
        .view = view_default(),
        .sweep_ks =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(size_t)), ks, G_N_ELEMENTS(ks)),
        .paused = true,
        .format = {320, 180, 2},
        .folder = ".",
        .notice = ignore_notice,
        .command_line = describe,
    };
    driver->list = draw_list_new();
    app_init(&driver->app, &driver->options);
    driver->app.width = 1280;
    driver->app.height = 720 + BAR_HEIGHT;
    driver_settle(driver);
}

void driver_tear_down(Driver *driver)
{
    draw_list_free(driver->list);
    app_clear(&driver->app);
    recipe_clear(&driver->recipe);
    g_array_unref(driver->options.sweep_ks);
}

void driver_settle(Driver *driver)
{
    App *app = &driver->app;
    do {
        g_usleep(200);
        app_advance(app, app->now + (isnan(app->glide_to) ? 0 : 0.1));
    } while (app->working || !isnan(app->glide_to));
    chrome_draw(app, driver->list);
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
    g_assert_cmpint(driver->app.sheet.study->page, ==, PAGE_KMEANS);
    return driver->app.sheet.study->kmeans->run;
}

Lens driver_lens(const Driver *driver)
{
    const App *app = &driver->app;
    Stage stage = app_stage(app);
    return page_kind(&app->sheet)->lens(&stage, &app->sheet, app_page_area(app));
}
