#include "fixture.h"

#include "task/compare/comparison.h"

enum { ROWS = 90, PANELS = 6 };

// Three clumps so far apart that every method finds them, each in its own numbering.
static Frame compare_clumps(Vary vary)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(GString) text = g_string_new("x,y\n");
    for (int row = 0; row < ROWS; row++)
        g_string_append_printf(text, "%d,%d\n", 900 * (row % 3) + g_rand_int_range(random, 0, 40),
                               900 * (row % 3 == 1) + g_rand_int_range(random, 0, 40));
    write_text("clumps.csv", text->str);
    Recipe recipe = fixture_recipe("clumps.csv", 3);
    recipe.options.eps = 0.3;
    g_autoptr(Scene) scene = fixture_study(recipe, &compare_task, (TaskOptions){.vary = vary});
    return fixture_frame(scene);
}

static void find_clouds(const DrawList *list, const Cloud *clouds[PANELS])
{
    size_t count = 0;
    size_t found = 0;
    const Item *items = draw_list_items(list, &count);
    for (size_t i = 0; i < count; i++)
        if (items[i].kind == ITEM_CLOUD && found++ < PANELS)
            clouds[found - 1] = items[i].cloud;
    g_assert_cmpuint(found, ==, PANELS);
}

static bool same_colour(const Cloud *one, size_t row, const Cloud *other, size_t other_row)
{
    return memcmp(&one->after.palette[one->after.index[row]],
                  &other->after.palette[other->after.index[other_row]], sizeof(Colour)) == 0;
}

static void test_a_clump_has_one_colour_in_every_panel(void)
{
    g_auto(Frame) frame = compare_clumps(VARY_METHOD);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    const Cloud *clouds[PANELS] = {0};
    find_clouds(list, clouds);
    for (size_t panel = 0; panel < PANELS; panel++)
        for (size_t row = 0; row < ROWS; row++)
            for (size_t clump = 0; clump < 3; clump++)
                g_assert_cmpint(same_colour(clouds[panel], row, clouds[0], clump), ==,
                                row % 3 == clump);
    assert_says(list, "All of them agree closely");
}

static void test_a_cluster_keeps_its_colour_through_the_film(void)
{
    g_auto(Frame) frame = compare_clumps(VARY_METHOD);
    g_autoptr(DrawList) ending = fixture_draw(&frame);
    const Cloud *ends[PANELS] = {0};
    find_clouds(ending, ends);
    for (size_t step = 1; step < scene_length(frame.scene); step++) {
        frame.playhead = (double)step;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        const Cloud *clouds[PANELS] = {0};
        find_clouds(list, clouds);
        for (size_t panel = 0; panel < PANELS; panel++)
            g_assert_cmpmem(clouds[panel]->after.palette, 3 * sizeof(Colour),
                            ends[panel]->after.palette, 3 * sizeof(Colour));
    }
}

static Point mean_of_clump(const Cloud *cloud, size_t clump)
{
    float mean[3] = {0};
    const float *const axes[] = {cloud->x, cloud->y, cloud->z};
    for (size_t row = clump; row < ROWS; row += 3)
        for (size_t axis = 0; axis < 3; axis++)
            mean[axis] += axes[axis][row] * 3 / ROWS;
    return project(&cloud->projection, mean);
}

// One panel clusters in the file's units, which are hundreds of times those of the axes.
static void test_a_centre_is_drawn_amid_its_rows_whatever_the_scaling(void)
{
    g_auto(Frame) frame = compare_clumps(VARY_SCALE);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_says(list, "The file's units");
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    for (const Item *cloud = items; cloud < items + count; cloud++) {
        for (size_t clump = 0; cloud->kind == ITEM_CLOUD && clump < 3; clump++) {
            Point mean = mean_of_clump(cloud->cloud, clump);
            bool found = false;
            for (const Item *item = cloud; item < items + count; item++)
                found |= item->kind == ITEM_STROKE &&
                         point_distance(item->stroke.from, mean) < 0.1 &&
                         point_distance(item->stroke.to, mean) < 0.1;
            g_assert_true(found);
        }
    }
}

static void test_a_run_that_is_shown_never_takes_a_sample(void)
{
    g_auto(Frame) frame = compare_clumps(VARY_METHOD);
    g_auto(Recipe) recipe = analysis_recipe(frame.scene->analysis);
    g_autoptr(Analysis) chosen = analysis_new(&recipe, true, frame.scene->analysis);
    chosen->may_sample = true;
    g_autoptr(Study) study = study_new(chosen, NULL, &(TaskOptions){0}, NULL, NULL);
    g_assert_false(study->analysis->may_sample);
    g_assert_nonnull(study->analysis->fit.state);
}

static void test_a_click_asks_for_the_run_under_it(void)
{
    g_auto(Frame) frame = compare_clumps(VARY_METHOD);
    g_autoptr(DrawList) list = draw_list_new();
    Canvas canvas = canvas_begin(list, 1280, 720, THEME_LIGHT);
    Gesture click = {.kind = GESTURE_PRESS, .at = {1050, 500}};
    Response response = frame_gesture(&canvas, &frame, canvas_bounds(&canvas), click);
    g_auto(Recipe) recipe = response.recipe;
    g_assert_true(response.asks && recipe.method == &tree_method);
    g_assert_cmpint(recipe.options.linkage, ==, LINKAGE_GENIE);
    g_assert_cmpuint(recipe.options.k, ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/compare-scene/colours", test_a_clump_has_one_colour_in_every_panel);
    scratch_test_add("/compare-scene/film", test_a_cluster_keeps_its_colour_through_the_film);
    scratch_test_add("/compare-scene/centres",
                     test_a_centre_is_drawn_amid_its_rows_whatever_the_scaling);
    scratch_test_add("/compare-scene/whole-run", test_a_run_that_is_shown_never_takes_a_sample);
    scratch_test_add("/compare-scene/click", test_a_click_asks_for_the_run_under_it);
    return g_test_run();
}
