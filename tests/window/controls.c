#include "driver.h"

#include "table/samples.h"
#include "window/actions.h"
#include "window/controls/controls.h"
#include "window/dialogs/dialogs.h"
#include "window/input/input.h"

#include <glib/gstdio.h>

static const Analysis *shown(const Driver *driver)
{
    return app_scene(&driver->app)->analysis;
}

static void choose(Driver *driver, const char *menu, const char *item)
{
    driver_click_text(driver, menu);
    driver_click_text(driver, item);
    g_assert_cmpint(driver->app.overlay, !=, OVERLAY_MENU);
}

DRIVER_TEST(test_each_sample_opens_with_its_k_and_undo_goes_back)
{
    for (const BuiltinSample *sample = builtin_samples; sample->name; sample++) {
        choose(driver, "Data", sample->name);
        g_assert_true(g_str_has_suffix(shown(driver)->table->title, sample->name));
        g_assert_cmpuint(shown(driver)->recipe.options.k, ==, sample->k);
    }
    driver_key(driver, 'u');
    assert_says(driver->list, "sample:iris");
}

DRIVER_TEST(test_the_menus_set_the_recipe)
{
    choose(driver, "Data", "units");
    g_assert_cmpfloat(driver_run(driver)->result->purity, >, 0.99);
    choose(driver, "Scale", "none");
    g_assert_cmpfloat(driver_run(driver)->result->purity, <, 0.6);

    choose(driver, "Start", "k-means++");
    driver_click_text(driver, "+");
    choose(driver, "Start", "Next seed");
    assert_says(driver->list, "k = 3, k-means++, seed 1");

    choose(driver, "Method", gmm_method.title);
    choose(driver, "Method", "spherical");
    g_assert_cmpint(shown(driver)->recipe.options.covariance, ==, COVARIANCE_SPHERICAL);
    choose(driver, "Method", dbscan_method.title);
    assert_says(driver->list, "\neps\n");
    g_assert_true(rect_is_empty(driver->app.menu.buttons[MENU_START]));
    choose(driver, "Method", tree_method.title);
    choose(driver, "Linkage", "single");
    g_assert_cmpint(shown(driver)->recipe.options.linkage, ==, LINKAGE_SINGLE);
}

DRIVER_TEST(test_a_comparison_opened_from_dbscan_has_a_k_to_change)
{
    choose(driver, "Data", "moons");
    choose(driver, "Method", dbscan_method.title);
    driver_click_text(driver, "Compare");
    assert_says(driver->list, "\nk\n−\n+\n2\n");
    driver_key(driver, SDLK_UP);
    assert_says(driver->list, "k = 3");
}

DRIVER_TEST(test_each_page_has_a_tab_which_stays_there)
{
    choose(driver, "Data", "blobs");
    for (int page = PAGE_COUNT; page-- > 0;) {
        driver_click_text(driver, pages[page].title);
        driver_click_text(driver, pages[page].title);
        g_assert_cmpint(driver->app.shown.page, ==, page);
    }
}

DRIVER_TEST(test_the_keys_work_the_menus)
{
    assert_says(driver->list, "standard, PCA");
    static const SDL_Keycode keys[] = {SDLK_F10,  SDLK_RIGHT, SDLK_RIGHT,
                                       SDLK_DOWN, SDLK_DOWN,  SDLK_RETURN};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        driver_key(driver, keys[i]);
    g_assert_cmpint(shown(driver)->recipe.options.start.kind, ==, START_PLUS_PLUS);
    driver_click_text(driver, "View");
    driver_key(driver, 'd');
    g_assert_cmpint(driver->app.overlay, ==, OVERLAY_NONE);
    g_assert_cmpint(driver->app.shown.frame.view.theme, ==, THEME_DARK);
}

static void assert_hotspots_in_sight(const App *app)
{
    for (guint i = 0; i < app->hotspots->len; i++) {
        Rect rect = g_array_index(app->hotspots, Hotspot, i).rect;
        g_assert_true(rect.x >= 0 && rect.x + rect.width <= (float)app->width + 1);
        g_assert_true(rect.y >= 0 && rect.y + rect.height <= (float)app->height + 1);
    }
}

DRIVER_TEST(test_all_of_it_fits_a_window_of_any_size)
{
    static const int sizes[][2] = {{480, 300}, {800, 500}, {600, 1000}, {3840, 2160}};
    static const SDL_Keycode openers[] = {'?', 'f', KEY_CONTROL | 'o', KEY_CONTROL | 'n'};
    App *app = &driver->app;
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        app->width = sizes[i][0];
        app->height = sizes[i][1];
        driver_key(driver, SDLK_F10);
        for (int menu = 0; menu < MENU_COUNT; menu++) {
            driver_key(driver, SDLK_RIGHT);
            assert_hotspots_in_sight(app);
        }
        for (size_t opener = 0; opener < G_N_ELEMENTS(openers); opener++) {
            driver_key(driver, SDLK_ESCAPE);
            driver_key(driver, openers[opener]);
            assert_hotspots_in_sight(app);
        }
        driver_key(driver, SDLK_ESCAPE);
    }
}

DRIVER_TEST(test_full_screen_hides_the_strip_until_it_is_pointed_at)
{
    driver_key(driver, SDLK_F11);
    g_assert_true(rect_is_empty(driver->app.menu.buttons[MENU_DATA]));
    g_assert_cmpfloat(app_page_area(&driver->app).y, ==, 0);
    input_move(&driver->app, (Point){600, 3});
    driver_settle(driver);
    g_assert_cmpfloat(app_page_area(&driver->app).y, ==, STRIP_HEIGHT);
    choose(driver, "Data", "moons");
    assert_says(driver->list, "sample:moons");
}

DRIVER_TEST(test_pasted_cells_have_no_command_until_they_are_saved)
{
    static const char cells[] = "height\tweight\r\n1,5\t60\r\n1,6\t62\r\n1,9\t90\r\n1,85\t95\r\n";
    input_paste(&driver->app, "");
    driver_settle(driver);
    assert_says(driver->list, "paste again");
    input_paste(&driver->app, cells);
    driver_settle(driver);
    g_assert_cmpfloat(matrix_row(shown(driver)->table->values, 3)[0], ==, 1.85);

    driver_key(driver, KEY_CONTROL | 'c');
    g_assert_null(driver->app.clipboard);
    assert_says(driver->list, "Save them first");
    choose(driver, "Export", "Painted or pasted rows");
    assert_text("pasted.txt", cells);
    driver_key(driver, KEY_CONTROL | 'c');
    g_assert_nonnull(driver->app.clipboard);
    g_assert_true(g_str_has_suffix(shown(driver)->recipe.source.path, "pasted.txt"));
}

static void type_path(Driver *driver, const char *text)
{
    input_paste(&driver->app, text);
    driver_key(driver, SDLK_RETURN);
}

DRIVER_TEST(test_the_dialog_opens_a_file_by_mouse_or_by_name)
{
    g_assert_cmpint(g_mkdir("Данные", 0777), ==, 0);
    write_text("Данные/b10.csv", "x,y\n1,2\n2,1\n5,7\n");
    write_text("Данные/B9.csv", "x,y\n1,2\n2,1\n5,7\n8,3\n");
    choose(driver, "Data", "Open a file…");
    driver_click_text(driver, "Данные");
    assert_says(driver->list, "B9.csv\n16 ");
    driver_click_text(driver, "b10.csv");
    assert_says(driver->list, "3 rows");

    driver_key(driver, KEY_CONTROL | 'o');
    type_path(driver, "b9");
    assert_says(driver->list, "4 rows");
    driver_key(driver, KEY_CONTROL | 'o');
    driver_key(driver, SDLK_BACKSPACE);
    type_path(driver, "\"Данные/b10.csv\"");
    assert_says(driver->list, "3 rows");
    driver_key(driver, KEY_CONTROL | 'o');
    type_path(driver, "absent");
    assert_says(driver->list, "no such file");
}

DRIVER_TEST(test_exports_go_to_the_folder_that_is_chosen)
{
    choose(driver, "Export", "Choose the folder…");
    type_path(driver, "Lecture 1");
    choose(driver, "Export", "PNG picture");
    g_assert_true(g_file_test("Lecture 1/K_2_F_all_step_1.png", G_FILE_TEST_EXISTS));
}

static void assert_holds(const char *path, size_t offset, const char *bytes, size_t count)
{
    g_autofree char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpmem(contents + offset, count, bytes, count);
}

DRIVER_TEST(test_the_export_menu_offers_each_format_at_the_chosen_size)
{
    choose(driver, "Data", "moons");
    choose(driver, "Export", "MP4 video, for slides");
    assert_holds("K_2_F_all.mp4", 4, "ftyp", 4);
    choose(driver, "Export", "GIF animation");
    assert_holds("K_2_F_all.gif", 0, "GIF89a", 6);
    choose(driver, "Export", "Web page that steps");
    assert_holds("K_2_F_all.html", 0, "<!", 2);
    choose(driver, "Export", "SVG drawing");
    assert_holds("K_2_F_all_step_1.svg", 0, "<", 1);
    driver_click_text(driver, "Export");
    driver_click_text(driver, "640 × 360");
    driver_click_text(driver, "PNG picture");
    assert_holds("K_2_F_all_step_1.png", 16, "\0\0\x02\x80\0\0\x01\x68", 8);
}

DRIVER_TEST(test_a_refused_file_is_offered_its_remedies)
{
    write_text("gaps.csv", "x,y\n1.5,2\n2.5,NA\nNA,9\n9.5,NA\n7,8\n");
    open_file(&driver->app, "gaps.csv");
    driver_settle(driver);
    assert_says(driver->list, "768 rows");
    driver_click_text(driver, "Fill gaps with zeros");
    g_assert_cmpuint(shown(driver)->dataset->values.rows, ==, 5);
    g_assert_cmpfloat(matrix_row(shown(driver)->dataset->values, 1)[1], ==, 0);

    // One remedy may lead to another, and both hold once the cells are in a file.
    input_paste(&driver->app,
                "x\ty\n1.5\t2.5\n64.3 e\t3.5\n8.5\t9.5\n7.5\toops\n3.5\t1.5\n2.5\t7.5\n");
    driver_settle(driver);
    driver_click_text(driver, "After a number, ignore e");
    driver_click_text(driver, "Leave out row 4");
    choose(driver, "Export", "Painted or pasted rows");
    g_assert_nonnull(shown(driver)->recipe.source.path);
    g_assert_cmpuint(shown(driver)->dataset->values.rows, ==, 5);
    g_assert_cmpfloat(matrix_row(shown(driver)->dataset->values, 1)[0], ==, 64.3);
}

DRIVER_TEST(test_quitting_during_an_export_asks_and_can_wait)
{
    App *app = &driver->app;
    input_key(app, 'e', false);
    event_handle(app, &(SDL_Event){.type = SDL_QUIT}, 1);
    controls_draw(app, driver->list);
    assert_says(driver->list, "still being written");
    input_key(app, 'n', false);
    g_assert_true(saving_is_running(app->saving));
    input_key(app, 'q', false);
    g_assert_false(app->quit);
    driver_settle(driver);
    g_assert_true(app->quit);
    g_assert_true(g_file_test("K_2_F_all.avi", G_FILE_TEST_EXISTS));
}

// With no video started, SDL knows of no Latin letter, as on a Russian layout.
static void press_russian(Driver *driver, SDL_Scancode place, const char *letter)
{
    SDL_Keysym key = {.scancode = place, .sym = (SDL_Keycode)g_utf8_get_char(letter)};
    event_handle(&driver->app, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = key}}, 1);
    SDL_Event text = {.type = SDL_TEXTINPUT};
    g_strlcpy(text.text.text, letter, sizeof text.text.text);
    event_handle(&driver->app, &text, 1);
}

DRIVER_TEST(test_a_russian_layout_gives_commands_and_types_russian)
{
    press_russian(driver, SDL_SCANCODE_F, "а");
    g_assert_true(list_is_open(&driver->app, &picker_list));
    press_russian(driver, SDL_SCANCODE_D, "в");
    g_assert_cmpstr(driver->app.list.query->str, ==, "в");
}

DRIVER_TEST(test_a_hidden_window_rests)
{
    App *app = &driver->app;
    driver_key(driver, ' ');
    double playhead = app->shown.frame.playhead;
    app->hidden = true;
    app_advance(app, app->now + 1);
    g_assert_true(isinf(app_rest_seconds(app)));
    g_assert_cmpfloat(app->shown.frame.playhead, ==, playhead);
    app->hidden = false;
    app_advance(app, app->now + 1);
    g_assert_cmpfloat(app->shown.frame.playhead, >, playhead);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/controls/samples", test_each_sample_opens_with_its_k_and_undo_goes_back);
    scratch_test_add("/controls/menus", test_the_menus_set_the_recipe);
    scratch_test_add("/controls/tabs", test_each_page_has_a_tab_which_stays_there);
    scratch_test_add("/controls/compare", test_a_comparison_opened_from_dbscan_has_a_k_to_change);
    scratch_test_add("/controls/keys", test_the_keys_work_the_menus);
    scratch_test_add("/controls/sizes", test_all_of_it_fits_a_window_of_any_size);
    scratch_test_add("/controls/full-screen",
                     test_full_screen_hides_the_strip_until_it_is_pointed_at);
    scratch_test_add("/controls/paste", test_pasted_cells_have_no_command_until_they_are_saved);
    scratch_test_add("/controls/open", test_the_dialog_opens_a_file_by_mouse_or_by_name);
    scratch_test_add("/controls/folder", test_exports_go_to_the_folder_that_is_chosen);
    scratch_test_add("/controls/formats",
                     test_the_export_menu_offers_each_format_at_the_chosen_size);
    scratch_test_add("/controls/remedy", test_a_refused_file_is_offered_its_remedies);
    scratch_test_add("/controls/quit", test_quitting_during_an_export_asks_and_can_wait);
    scratch_test_add("/controls/layout", test_a_russian_layout_gives_commands_and_types_russian);
    scratch_test_add("/controls/hidden", test_a_hidden_window_rests);
    return g_test_run();
}
