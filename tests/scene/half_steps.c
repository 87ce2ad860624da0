// What the pictures of k-means say between and within iterations, against plain sums.
#include "iterations.h"

#include "scene/iteration/parts.h"

#include <math.h>

enum { K = 3, MOST_ITERATIONS = 100 };

static const Rect area = {0, 0, 1280, 720};

static Frame frame_of(Recipe recipe)
{
    g_autoptr(Scene) scene = fixture_scene(recipe, &kmeans_method);
    return fixture_frame(scene);
}

static size_t nearest(Matrix centres, const double *point)
{
    size_t best = 0;
    for (size_t i = 1; i < centres.rows; i++)
        if (squared_distance(point, matrix_row(centres, i), centres.columns) <
            squared_distance(point, matrix_row(centres, best), centres.columns))
            best = i;
    return best;
}

// Of the rows as they are assigned to one set of centres, from another.
static double plain_sse(Matrix points, Matrix assigned_to, Matrix centres)
{
    double sum = 0;
    for (size_t row = 0; row < points.rows; row++) {
        const double *point = matrix_row(points, row);
        sum += squared_distance(point, matrix_row(centres, nearest(assigned_to, point)),
                                points.columns);
    }
    return sum;
}

static void assert_reads_sse(const Frame *frame, double sse)
{
    g_autoptr(DrawList) list = fixture_draw(frame);
    g_autofree char *reading = g_strdup_printf("Sum of squares\n%s\n", text_number(sse, 5).text);
    assert_says(list, reading);
}

static void test_each_half_lowers_the_sum_of_squares(void)
{
    g_auto(Frame) frame = frame_of(fixture_recipe(NULL, K));
    Matrix points = frame.scene->plot->space->points;
    size_t halves = 2 * scene_length(frame.scene);
    double sums[2 * MOST_ITERATIONS] = {0};
    for (size_t i = 0; i < halves; i++) {
        Iteration step = scene_step(frame.scene, i / 2);
        sums[i] = plain_sse(points, step.from, i % 2 ? step.centres : step.from);
        g_assert_true(i == 0 || i + 2 >= halves || sums[i] < sums[i - 1]);
        frame.playhead = (double)(i + 1) / 2;
        assert_reads_sse(&frame, sums[i]);
    }

    // Later steps are too small to be drawn apart.
    Recipe recipe = fixture_recipe(NULL, K);
    recipe.options.max_iterations = 4;
    g_auto(Frame) brief = frame_of(recipe);
    g_autoptr(DrawList) list = fixture_draw(&brief);
    assert_charts(list, area, sums, 8);
}

static void test_the_seeds_have_no_figures(void)
{
    g_auto(Frame) frame = frame_of(fixture_recipe(NULL, K));
    frame.playhead = PHASE_ARRIVED;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_says(list, "Iteration 1\n");
    assert_says(list, "Purity\nSum of squares\nStart\n");
    g_autofree char *said = list_words(list);
    for (size_t cluster = 0; cluster < K; cluster++)
        g_assert_null(strstr(said, text_count(scene_step(frame.scene, 0).sizes[cluster]).text));
}

static void test_after_a_move_the_rows_in_the_wrong_region_are_marked_and_counted(void)
{
    g_auto(Frame) frame = frame_of(fixture_recipe(NULL, K));
    Matrix points = frame.scene->plot->space->points;
    frame.playhead = 2;
    Iteration step = scene_step(frame.scene, 1);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    const Cloud *cloud = find_item(list, ITEM_CLOUD)->cloud;
    size_t wrong = 0;
    for (size_t row = 0; row < points.rows; row++) {
        g_assert_cmpuint(cloud->before.index[row], ==, nearest(step.from, matrix_row(points, row)));
        g_assert_cmpuint(cloud->after.index[row], ==,
                         nearest(step.centres, matrix_row(points, row)));
        wrong += cloud->before.index[row] != cloud->after.index[row];
    }
    g_assert_cmpfloat(cloud->blend, ==, 0);
    g_assert_cmpfloat(cloud->swell, >, 1.2);
    g_autofree char *sentence = g_strdup_printf(" %zu points are now nearer another", wrong);
    assert_says(list, sentence);
}

static void test_sizes_and_sums_follow_a_drag(void)
{
    g_auto(Frame) frame = frame_of(fixture_recipe(NULL, K));
    drag_centre(&frame, scene_step(frame.scene, scene_length(frame.scene) - 1).centres.values,
                (Point){70, 40});
    Matrix points = frame.scene->plot->space->points;
    Matrix centres = frame.drag.trial->centres;
    size_t sizes[K] = {0};
    for (size_t row = 0; row < points.rows; row++)
        sizes[nearest(centres, matrix_row(points, row))]++;
    g_assert_cmpuint(sizes[0], !=, frame.scene->analysis->fit.result->sizes[0]);
    assert_reads_sse(&frame, plain_sse(points, centres, centres));
    g_autoptr(DrawList) list = fixture_draw(&frame);
    for (size_t cluster = 0; cluster < K; cluster++)
        assert_says(list, text_count(sizes[cluster]).text);
}

static void test_no_run_is_called_converged_beside_rows_that_changed(void)
{
    size_t met = 0;
    for (size_t k = 1; k < 10; k++) {
        Recipe recipe = fixture_recipe(blobs_write((Blobs){300, 2, 0, "x", 3}), k);
        recipe.options.best = true;
        g_auto(Frame) frame = frame_of(recipe);
        if (scene_step(frame.scene, scene_length(frame.scene) - 1).moved == 0)
            continue;
        g_autoptr(DrawList) list = fixture_draw(&frame);
        g_autofree char *said = list_words(list);
        g_assert_null(strstr(said, "Converged"));
        met++;
    }
    g_assert_cmpuint(met, >, 1);
}

static Frame plus_plus(size_t k)
{
    Recipe recipe = fixture_recipe(NULL, k);
    recipe.options.start.kind = START_PLUS_PLUS;
    return frame_of(recipe);
}

static void assert_shaded_by_chance(const Frame *frame, size_t picked)
{
    Matrix points = frame->scene->plot->space->points;
    Matrix seeds = matrix_slice(scene_step(frame->scene, 0).from, 0, picked);
    double total = plain_sse(points, seeds, seeds);
    g_autoptr(DrawList) list = fixture_draw(frame);
    const Cloud *cloud = find_item(list, ITEM_CLOUD)->cloud;
    g_assert_cmpfloat(cloud->blend, ==, 1);
    for (size_t row = 0; row < points.rows; row++) {
        double chance = plain_sse(matrix_slice(points, row, 1), seeds, seeds) / total;
        double shade = fmin(chance * (double)points.rows / FULL_SHADE_CHANCE, 1);
        g_assert_cmpfloat_with_epsilon(cloud->after.index[row], shade * (CHANCE_SHADES - 1), 0.51);
        if (row % 100 == 0)
            g_assert_cmpfloat_with_epsilon(seeds_chance_of_row(frame->scene, picked, row), chance,
                                           1e-12);
    }
}

static void test_plus_plus_rests_at_each_seed_with_the_rows_shaded_by_their_chances(void)
{
    enum { SEEDS = 7 };
    g_auto(Frame) frame = plus_plus(SEEDS);
    frame.playhead = 0;
    for (size_t picked = 1; picked <= SEEDS; picked++) {
        double before = frame.playhead;
        frame.playhead = frame.scene->type->timeline->next_rest(frame.scene, before, 1);
        g_assert_cmpuint(moment_of(&frame).seeds, ==, picked);
        g_assert_cmpfloat(frame.scene->type->timeline->next_rest(frame.scene, frame.playhead, -1),
                          ==, picked > 1 ? before : frame.playhead);
        if (picked < SEEDS)
            assert_shaded_by_chance(&frame, picked);
    }
    g_assert_cmpfloat(frame.playhead, ==, PHASE_ARRIVED);
}

static void test_many_seeds_are_picked_briskly(void)
{
    g_auto(Frame) frame = plus_plus(100);
    size_t tenths = 0;
    for (frame.playhead = 0; frame.playhead < PHASE_ARRIVED; tenths++)
        frame.playhead = frame.scene->type->timeline->played(frame.scene, frame.playhead, 0.1);
    g_assert_cmpuint(tenths, <, 70);
}

static void test_a_caption_stays_long_enough_to_be_read(void)
{
    enum { FPS = 10 };
    for (size_t k = 2; k < 12; k += 3) {
        Recipe recipe = fixture_recipe(NULL, k);
        recipe.options.start.kind = k % 2 ? START_PLUS_PLUS : START_RANDOM;
        recipe.options.best = k > 5;
        g_auto(Frame) frame = frame_of(recipe);
        g_autoptr(Film) film = film_of_scene(&frame, (FilmFormat){1280, 720, FPS});
        g_assert_cmpuint(film_shortest_caption(film), >=, FPS);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/half-steps/sse", test_each_half_lowers_the_sum_of_squares);
    g_test_add_func("/half-steps/seeds", test_the_seeds_have_no_figures);
    g_test_add_func("/half-steps/after-a-move",
                    test_after_a_move_the_rows_in_the_wrong_region_are_marked_and_counted);
    g_test_add_func("/half-steps/drag", test_sizes_and_sums_follow_a_drag);
    scratch_test_add("/half-steps/converged",
                     test_no_run_is_called_converged_beside_rows_that_changed);
    g_test_add_func("/half-steps/plus-plus",
                    test_plus_plus_rests_at_each_seed_with_the_rows_shaded_by_their_chances);
    g_test_add_func("/half-steps/many-seeds", test_many_seeds_are_picked_briskly);
    g_test_add_func("/half-steps/captions", test_a_caption_stays_long_enough_to_be_read);
    return g_test_run();
}
