// In every scene and shape of frame, text can be read and the plot has its share of the room.
#include "fixture.h"

#include "scene/plot/axes.h"
#include "scene/plot/marks.h"

#include <math.h>

static const FilmFormat formats[] = {
    {1280, 720, 1}, {640, 360, 1}, {1080, 1080, 1}, {1080, 1350, 1}, {1080, 1920, 1}};

static DrawList *draw_still(const Frame *frame, FilmFormat format)
{
    DrawList *list = draw_list_new();
    g_autoptr(Film) still = film_of_frame(frame, format);
    still->compose(still, 0, list);
    return list;
}

// The part that the capitals cover, of each text that is not fading out.
static GArray *text_rects(const DrawList *list, GPtrArray *strings)
{
    GArray *rects = g_array_new(FALSE, FALSE, sizeof(Rect));
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *item = items; item < items + count; item++) {
        if (item->kind != ITEM_TEXT || item->colour.alpha < 128)
            continue;
        Rect ink = rect_inset(item->text->box, 0.15F * item->text->style.size);
        g_array_append_val(rects, ink);
        g_ptr_array_add(strings, (char *)item->text->string);
    }
    return rects;
}

static bool overlap(Rect a, Rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static void check_texts(const DrawList *list, const char *scene)
{
    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    g_autoptr(GArray) rects = text_rects(list, strings);
    Rect picture = {0, 0, (float)list->width, (float)list->height};
    for (guint i = 0; i < rects->len; i++) {
        Rect rect = g_array_index(rects, Rect, i);
        if (!rect_contains(picture, (Point){rect.x, rect.y}) ||
            !rect_contains(picture, (Point){rect.x + rect.width, rect.y + rect.height}))
            g_error("%s at %dx%d: \"%s\" is cut off", scene, list->width, list->height,
                    (char *)strings->pdata[i]);
        for (guint j = 0; j < i; j++)
            if (overlap(rect, g_array_index(rects, Rect, j)))
                g_error("%s at %dx%d: \"%s\" lies on \"%s\"", scene, list->width, list->height,
                        (char *)strings->pdata[i], (char *)strings->pdata[j]);
    }
}

static void test_no_text_is_cut_off_or_lies_on_another(void)
{
    static const struct {
        const Method *method;
        const Task *task;
    } scenes[] = {{&kmeans_method, NULL},        {&gmm_method, NULL},
                  {&dbscan_method, NULL},        {&tree_method, NULL},
                  {&kmeans_method, &sweep_task}, {&kmeans_method, &result_task}};
    static const size_t features[] = {1, 2, 3, 9};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(features); j++) {
            Blobs blobs = {90, features[j], 4, j % 2 ? "x" : "a long name from a survey form ", 3};
            Recipe recipe = fixture_recipe(blobs_write(blobs), 4);
            recipe.method = scenes[i].method;
            g_autoptr(Scene) scene = fixture_study(recipe, scenes[i].task, (TaskOptions){0});
            g_auto(Frame) frame = fixture_frame(scene);
            g_autofree char *name = g_strdup_printf("scene %zu of %zu", i, features[j]);
            for (size_t shape = 0; shape < G_N_ELEMENTS(formats); shape++) {
                g_autoptr(DrawList) list = draw_still(&frame, formats[shape]);
                check_texts(list, name);
            }
        }
    }
}

static void test_no_diabetes_row_is_moved_or_lies_on_a_label_of_the_box(void)
{
    g_autoptr(Scene) scene = fixture_plot(NULL);
    g_assert_cmpuint(scene->plot->outliers->len, ==, 0);
    g_autoptr(DrawList) list = draw_list_new();
    for (int elevation = -20; elevation <= 70; elevation += 30) {
        for (int azimuth = 0; azimuth < 360; azimuth += 3) {
            Canvas canvas = canvas_begin(list, 936, 590, THEME_LIGHT);
            Camera camera = {.azimuth = (float)azimuth, .elevation = (float)elevation, .zoom = 1};
            Viewport viewport = viewport_new(&canvas, scene->plot, canvas_bounds(&canvas), camera);
            axes_draw(&canvas, &viewport);
            float radius = marks_cloud(&canvas, &viewport).radius;
            g_autoptr(GPtrArray) strings = g_ptr_array_new();
            g_autoptr(GArray) rects = text_rects(list, strings);
            g_assert_cmpuint(rects->len, >=, 4);
            for (size_t row = 0; row < scene->plot->rows; row++)
                for (guint i = 0; i < rects->len; i++)
                    g_assert_false(overlap(g_array_index(rects, Rect, i),
                                           rect_around(viewport_row(&viewport, row), radius)));
        }
    }
}

static void test_the_box_keeps_its_three_names_while_it_sways(void)
{
    for (size_t k = 2; k <= 7; k++) {
        g_autoptr(Scene) scene = fixture_scene(fixture_recipe(NULL, k), &kmeans_method);
        g_auto(Frame) frame = fixture_frame(scene);
        float middle = frame.view.camera.azimuth;
        for (int sway = -8; sway <= 8; sway++) {
            frame.view.camera.azimuth = middle + (float)sway;
            g_autoptr(DrawList) list = fixture_draw(&frame);
            g_autoptr(GPtrArray) strings = g_ptr_array_new();
            g_array_unref(text_rects(list, strings));
            int names = 0;
            for (guint i = 0; i < strings->len; i++)
                names += g_str_has_prefix(strings->pdata[i], "PC");
            g_assert_cmpint(names, ==, VIEW_AXES);
        }
    }
}

static void test_the_box_has_its_three_names_square_on(void)
{
    g_autoptr(Scene) scene = fixture_plot(NULL);
    g_auto(Frame) frame = fixture_frame(scene);
    for (int view = 0; view < 8; view++) {
        frame.view.camera.azimuth = (float)(view % 4 * 90);
        frame.view.camera.elevation = view < 4 ? 30 : 65;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        g_autoptr(GPtrArray) strings = g_ptr_array_new();
        g_array_unref(text_rects(list, strings));
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            g_assert_true(g_ptr_array_find_with_equal_func(strings, scene->plot->names[axis],
                                                           g_str_equal, NULL));
    }
}

static void test_no_ring_of_a_merge_lies_on_a_name(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(GString) text = g_string_new("name,a,b\n");
    for (int row = 0; row < 30; row++)
        g_string_append_printf(text, "row%d,%d,%d\n", row, g_rand_int_range(random, 0, 999),
                               g_rand_int_range(random, 0, 998));
    write_text("named.csv", text->str);
    g_autoptr(Scene) scene = fixture_scene(fixture_recipe("named.csv", 3), &tree_method);
    g_auto(Frame) frame = fixture_frame(scene);
    size_t rings = 0;
    for (int merge = 1; merge < 29; merge++) {
        frame.playhead = merge;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        g_autoptr(GPtrArray) strings = g_ptr_array_new();
        g_autoptr(GArray) rects = text_rects(list, strings);
        size_t count = 0;
        const Item *items = draw_list_items(list, &count);
        for (const Item *item = items; item < items + count; item++) {
            if (item->kind != ITEM_STROKE || item->stroke.ring_radius == 0)
                continue;
            rings++;
            for (guint i = 0; i < rects->len; i++)
                g_assert_false(g_str_has_prefix(strings->pdata[i], "row") &&
                               overlap(g_array_index(rects, Rect, i),
                                       rect_around(item->stroke.from, item->stroke.ring_radius)));
        }
    }
    g_assert_cmpuint(rings, >=, 56);
}

static void test_a_name_stays_near_its_row_or_is_left_out(void)
{
    g_autoptr(GString) text = g_string_new("name,a,b\nlonely,9,9\n");
    for (int row = 1; row < 40; row++)
        g_string_append_printf(text, "row%d,%d.5,%d.5\n", row, row % 2, row % 3);
    write_text("crowd.csv", text->str);
    g_autoptr(Scene) scene = fixture_plot("crowd.csv");
    g_autoptr(DrawList) list = draw_list_new();
    Canvas canvas = canvas_begin(list, 640, 360, THEME_LIGHT);
    Viewport viewport =
        viewport_new(&canvas, scene->plot, canvas_bounds(&canvas), view_default().camera);
    marks_labels(&canvas, &viewport);
    assert_says(list, "lonely");
    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    g_autoptr(GArray) rects = text_rects(list, strings);
    for (guint i = 0; i < rects->len; i++) {
        size_t row = g_ascii_strtoull((char *)strings->pdata[i] + strlen("row"), NULL, 10);
        float gap = rect_middle(g_array_index(rects, Rect, i)).y - viewport_row(&viewport, row).y;
        g_assert_cmpfloat(fabsf(gap), <, px(&canvas, 4 * TEXT_SMALL));
    }
}

static void test_the_plot_fills_a_square_frame(void)
{
    for (size_t features = 2; features <= 3; features++) {
        g_autoptr(Scene) scene = fixture_plot(blobs_write((Blobs){90, features, 3, "x", 3}));
        g_auto(Frame) frame = fixture_frame(scene);
        Rect square = {0, 0, 1080, 1080};
        Viewport viewport = frame_viewport(&(Canvas){0}, &frame, square);
        g_assert_cmpfloat(viewport.area.width, ==, 1080);
        g_assert_cmpfloat(viewport.area.height, >, 650);
        frame.view.text_size = 2;
        g_assert_true(frame_viewport(&(Canvas){0}, &frame, square).labelled);
    }
}

static void test_a_faded_badge_has_its_number_in_the_ink_of_the_page(void)
{
    for (int dark = 0; dark < 2; dark++) {
        for (size_t cluster = 0; cluster < 7; cluster++) {
            g_autoptr(DrawList) list = draw_list_new();
            Canvas canvas = canvas_begin(list, 1280, 720, dark ? THEME_DARK : THEME_LIGHT);
            Colour faded = colour_fade(theme_cluster(canvas.theme, cluster), 0.25F);
            canvas_badge(&canvas, (Point){50, 50}, 10, faded, cluster + 1);
            Colour ink = find_item(list, ITEM_TEXT)->colour;
            g_assert_cmpint(ink.green, ==, canvas.theme->ink.green);
            g_assert_cmpint(ink.alpha, >, 128);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/legibility/texts", test_no_text_is_cut_off_or_lies_on_another);
    scratch_test_add("/legibility/rows",
                     test_no_diabetes_row_is_moved_or_lies_on_a_label_of_the_box);
    scratch_test_add("/legibility/sway", test_the_box_keeps_its_three_names_while_it_sways);
    scratch_test_add("/legibility/names", test_a_name_stays_near_its_row_or_is_left_out);
    scratch_test_add("/legibility/square", test_the_plot_fills_a_square_frame);
    scratch_test_add("/legibility/square-on", test_the_box_has_its_three_names_square_on);
    scratch_test_add("/legibility/rings", test_no_ring_of_a_merge_lies_on_a_name);
    scratch_test_add("/legibility/badge", test_a_faded_badge_has_its_number_in_the_ink_of_the_page);
    return g_test_run();
}
