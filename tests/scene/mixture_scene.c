// What the pictures of a mixture show, against its parameters.
#include "../method/mixture/covariance.h"
#include "iterations.h"

#include "method/iterative/run.h"
#include "scene/iteration/iterative.h"
#include "space/pca/eigen.h"

#include <math.h>

enum { K = 3, MOST_FEATURES = 6, ROWS = 240 };

static const Rect area = {0, 0, 1280, 720};

static Frame frame_of_recipe(Recipe recipe)
{
    g_autoptr(Scene) scene = fixture_scene(recipe, &gmm_method);
    return fixture_frame(scene);
}

static Recipe recipe_of(size_t features)
{
    Recipe recipe = fixture_recipe(blobs_write((Blobs){ROWS, features, 0, "x", 5}), K);
    recipe.method = &gmm_method;
    recipe.space.kind = SPACE_FULL;
    return recipe;
}

static const Iteration *iteration_of(const Frame *frame, size_t index)
{
    return run_iteration(frame->scene->analysis->fit.state, index);
}

// As the rows are drawn.
static Point drawn_at(const DrawList *list, const Plot *plot, const double *point)
{
    return project(&find_item(list, ITEM_CLOUD)->cloud->projection,
                   plot_point_place(plot, point).at);
}

static double along(Point way, Point point)
{
    return way.x * point.x + way.y * point.y;
}

// How far the picture of a component's ellipsoid reaches one way. The point that reaches furthest
// lies from the mean along C g, where g is the gradient of the reach there.
static double plain_reach(const DrawList *list, const Plot *plot, const Mixture *mixture,
                          size_t cluster, double deviations, Point way)
{
    size_t dimensions = mixture->means.columns;
    const double *mean = matrix_row(mixture->means, cluster);
    g_auto(Matrix) covariance = matrix_new(dimensions, dimensions);
    mixture_covariance(mixture, cluster, covariance);
    double point[MOST_FEATURES] = {0};
    memcpy(point, mean, dimensions * sizeof *mean);
    for (int round = 0; round < 6; round++) {
        double gradient[MOST_FEATURES] = {0};
        for (size_t i = 0; i < dimensions; i++) {
            point[i] += 0.01;
            gradient[i] = along(way, drawn_at(list, plot, point));
            point[i] -= 0.01;
            gradient[i] -= along(way, drawn_at(list, plot, point));
        }
        double offset[MOST_FEATURES] = {0};
        double variance = 0;
        for (size_t i = 0; i < dimensions; i++) {
            for (size_t j = 0; j < dimensions; j++)
                offset[i] += matrix_row(covariance, i)[j] * gradient[j];
            variance += gradient[i] * offset[i];
        }
        for (size_t i = 0; i < dimensions; i++)
            point[i] = mean[i] + deviations * offset[i] / sqrt(variance);
    }
    return along(way, drawn_at(list, plot, point));
}

static bool has_colour_of(const Item *item, size_t cluster)
{
    Colour colour = theme_cluster(theme_get(THEME_LIGHT), cluster);
    return memcmp(&item->colour, &colour, sizeof colour) == 0;
}

// The outer ring comes first.
static void assert_rings(const Frame *frame, const Mixture *mixture, size_t cluster)
{
    g_autoptr(DrawList) list = fixture_draw(frame);
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    int deviations = 2;
    for (const Item *item = items; item < items + count; item++) {
        if (item->kind != ITEM_POLYGON || item->polygon.width == 0 || !has_colour_of(item, cluster))
            continue;
        for (int turn = 0; turn < 12; turn++) {
            Point way = {cosf((float)turn), sinf((float)turn)};
            double reach = -INFINITY;
            for (size_t i = 0; i < item->polygon.count; i++)
                reach = fmax(reach, along(way, item->polygon.corners[i]));
            g_assert_cmpfloat_with_epsilon(
                reach, plain_reach(list, frame->scene->plot, mixture, cluster, deviations, way),
                0.4);
        }
        deviations--;
    }
    g_assert_cmpint(deviations, ==, 0);
}

// Flat, in a box, and with more features than the box has axes, whether reduced or not.
static void test_rings_are_the_outlines_of_the_covariances(void)
{
    for (size_t trial = 0; trial < 30; trial++) {
        Recipe recipe = recipe_of(2 + trial % 5);
        recipe.options.covariance = (CovarianceKind)(trial % 3);
        recipe.space.kind = trial % 4 == 0 ? SPACE_PCA : SPACE_FULL;
        recipe.space.scale = trial % 2 ? SCALE_NONE : SCALE_Z;
        g_auto(Frame) frame = frame_of_recipe(recipe);
        frame.view.camera.azimuth = 47 * (float)trial;
        frame.view.stretch = trial % 7 == 0;
        frame.playhead = 1 + PHASE_HALF;
        for (size_t cluster = 0; cluster < K; cluster++)
            assert_rings(&frame, iteration_of(&frame, 1)->mixture, cluster);
    }
}

static double plain_density(const Mixture *mixture, size_t cluster, const double *point)
{
    size_t dimensions = mixture->means.columns;
    g_auto(Matrix) covariance = matrix_new(dimensions, dimensions);
    g_auto(Matrix) axes = matrix_new(dimensions, dimensions);
    double variances[MOST_FEATURES];
    mixture_covariance(mixture, cluster, covariance);
    jacobi_solve(covariance, variances, axes);
    double density = mixture->weights[cluster];
    for (size_t axis = 0; axis < dimensions; axis++) {
        double offset = 0;
        for (size_t i = 0; i < dimensions; i++)
            offset +=
                matrix_row(axes, axis)[i] * (point[i] - matrix_row(mixture->means, cluster)[i]);
        density *= exp(-offset * offset / 2 / variances[axis]) / sqrt(2 * G_PI * variances[axis]);
    }
    return density;
}

static void test_on_a_strip_each_curve_is_its_weighted_density(void)
{
    g_auto(Frame) frame = frame_of_recipe(recipe_of(1));
    const Mixture *mixture = iteration_of(&frame, scene_length(frame.scene) - 1)->mixture;
    const Plot *plot = frame.scene->plot;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    float zero = drawn_at(list, plot, (double[]){0}).x;
    float unit = drawn_at(list, plot, (double[]){1}).x - zero;
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    double scale = NAN;
    size_t met = 0;
    for (const Item *item = items; item < items + count; item++) {
        for (size_t cluster = 0; item->kind == ITEM_STROKE && cluster < K; cluster++) {
            StrokeItem stroke = item->stroke;
            if (!has_colour_of(item, cluster) || fabsf(stroke.to.y - stroke.from.y) < 1)
                continue;
            double rise =
                plain_density(mixture, cluster, (double[]){(stroke.to.x - zero) / unit}) -
                plain_density(mixture, cluster, (double[]){(stroke.from.x - zero) / unit});
            scale = met++ ? scale : (stroke.from.y - stroke.to.y) / rise;
            g_assert_cmpfloat_with_epsilon(stroke.from.y - stroke.to.y, scale * rise, 0.1);
        }
    }
    g_assert_cmpfloat(scale, >, 0);
    g_assert_cmpuint(met, >, 30 * (size_t)K);
}

// Returns the cluster of the least share.
static size_t plain_shares(const Mixture *mixture, const double *point, double shares[K])
{
    double total = 0;
    for (size_t cluster = 0; cluster < K; cluster++)
        total += shares[cluster] = plain_density(mixture, cluster, point);
    size_t least = 0;
    for (size_t cluster = 0; cluster < K; cluster++) {
        shares[cluster] /= total;
        least = shares[cluster] < shares[least] ? cluster : least;
    }
    return least;
}

static void assert_blended(const Frame *frame, const Mixture *mixture)
{
    g_autoptr(DrawList) list = fixture_draw(frame);
    const Cloud *cloud = find_item(list, ITEM_CLOUD)->cloud;
    CloudColours colours = cloud->blend > 0.5F ? cloud->after : cloud->before;
    size_t shared = 0;
    for (size_t row = 0; row < ROWS; row++) {
        double shares[K];
        size_t least =
            plain_shares(mixture, matrix_row(frame->scene->plot->space->points, row), shares);
        size_t one = (least + 1) % K;
        size_t other = (least + 2) % K;
        float part = (float)(shares[other] / (shares[one] + shares[other]));
        const Theme *theme = theme_get(THEME_LIGHT);
        Colour wanted = colour_mix(theme_cluster(theme, one), theme_cluster(theme, other), part);
        Colour drawn = colours.palette[colours.index[row]];
        g_assert_cmpint(MAX(abs(drawn.red - wanted.red), abs(drawn.blue - wanted.blue)), <=, 9);
        shared += part > 0.2F && part < 0.8F;
    }
    g_assert_cmpuint(shared, >, 0);
}

static void test_rows_blend_by_their_shares_and_keep_them_while_the_bells_are_fitted(void)
{
    g_auto(Frame) frame = frame_of_recipe(recipe_of(2));
    for (size_t i = 0; i < 3; i++) {
        frame.playhead = (double)i + 1;
        assert_blended(&frame, iteration_of(&frame, i)->mixture);
        frame.playhead += PHASE_HALF;
        assert_blended(&frame, iteration_of(&frame, i)->mixture);
    }
}

static void test_a_card_gives_a_rows_shares_and_the_legend_the_weights(void)
{
    g_auto(Frame) frame = frame_of_recipe(recipe_of(2));
    const Mixture *mixture = iteration_of(&frame, 1)->mixture;
    frame.playhead = 2;
    g_autoptr(DrawList) plain = fixture_draw(&frame);
    for (size_t cluster = 0; cluster < K; cluster++) {
        g_autofree char *weight = g_strdup_printf("\n%.0f%%\n", 100 * mixture->weights[cluster]);
        assert_says(plain, weight);
    }

    double shares[K] = {0};
    const double *point = NULL;
    for (size_t row = 0; row < ROWS && fabs(shares[0] - 0.5) > 0.3; row++)
        plain_shares(mixture, point = matrix_row(frame.scene->plot->space->points, row), shares);
    frame.hovering = true;
    frame.pointer = drawn_at(plain, frame.scene->plot, point);
    g_autoptr(DrawList) list = fixture_draw(&frame);
    g_autofree char *line =
        g_strdup_printf("share in 1\n%s%%", text_fixed(100 * shares[0], 1).text);
    assert_says(list, line);
}

static void assert_reads_likelihood(const Frame *frame, const Mixture *mixture)
{
    double sum = 0;
    for (size_t row = 0; row < ROWS; row++) {
        double density = 0;
        for (size_t cluster = 0; cluster < K; cluster++)
            density +=
                plain_density(mixture, cluster, matrix_row(frame->scene->plot->space->points, row));
        sum += log(density);
    }
    g_autoptr(DrawList) list = fixture_draw(frame);
    g_autofree char *reading =
        g_strdup_printf("Log-likelihood\n−%s\n", text_number(-sum / ROWS, 5).text);
    assert_says(list, reading);
}

static void test_a_drag_shows_what_letting_go_gives(void)
{
    g_auto(Frame) frame = frame_of_recipe(recipe_of(2));
    frame.playhead = 2;
    drag_centre(&frame, iteration_of(&frame, 1)->mixture->means.values, (Point){40, -30});
    Response response = release_centre(&frame);
    g_assert_true(response.asks);
    g_auto(Frame) next = frame_of_recipe(response.recipe);
    next.playhead = response.playhead;
    const Iteration *moved = iteration_of(&next, 2);
    g_assert_cmpstr(frame_phase(&next), ==, "seeds");
    g_assert_cmpint(moved->arrival, ==, ARRIVAL_BY_HAND);
    g_autoptr(DrawList) list = fixture_draw(&next);
    size_t changed = 0;
    g_autoptr(Clustering) before = analysis_clustering(frame.scene->analysis, 1);
    for (size_t row = 0; row < ROWS; row++)
        changed += before->labels[row] != frame.drag.trial->labels[row];
    g_autofree char *reading = g_strdup_printf("Points that changed\n%zu\n", changed);
    assert_says(list, reading);
    for (int released = 0; released < 2; released++) {
        assert_blended(released ? &next : &frame, moved->sharing);
        assert_rings(released ? &next : &frame, moved->sharing, 0);
        assert_reads_likelihood(released ? &next : &frame, moved->sharing);
    }
}

static void test_a_searched_run_begins_with_whole_bells_that_can_be_dragged(void)
{
    Recipe recipe = recipe_of(2);
    recipe.options.best = true;
    g_auto(Frame) frame = frame_of_recipe(recipe);
    const Mixture *found = iteration_of(&frame, 0)->sharing;
    frame.playhead = PHASE_ARRIVED;
    assert_rings(&frame, found, 0);
    drag_centre(&frame, found->means.values, (Point){40, -30});
    g_auto(Frame) next = frame_of_recipe(release_centre(&frame).recipe);
    const Mixture *moved = iteration_of(&next, 0)->sharing;
    g_assert_cmpfloat(moved->means.values[0], !=, found->means.values[0]);
    g_assert_cmpfloat(moved->covariances.values[0], ==, found->covariances.values[0]);
    assert_blended(&frame, moved);
    assert_rings(&frame, moved, 0);
}

static void test_the_chart_rises_with_the_likelihood(void)
{
    Recipe recipe = recipe_of(2);
    recipe.options.max_iterations = 6;
    g_auto(Frame) frame = frame_of_recipe(recipe);
    double likelihoods[6];
    for (size_t i = 0; i < G_N_ELEMENTS(likelihoods); i++)
        likelihoods[i] = iteration_of(&frame, i)->log_likelihood;
    g_autoptr(DrawList) list = fixture_draw(&frame);
    assert_charts(list, area, likelihoods, G_N_ELEMENTS(likelihoods));
    assert_reads_likelihood(&frame, iteration_of(&frame, 5)->mixture);
    assert_says(list, "Not converged");
}

// Three far groups are fitted at once, and then the likelihood changes only in its last digits.
static void test_rounding_is_not_charted(void)
{
    write_text("far.csv", "x,y\n0,0.1\n1,0\n0.3,1\n50,0\n51,0.7\n50,1\n0,70\n1,70.2\n0.1,71\n");
    Recipe recipe = fixture_recipe("far.csv", K);
    recipe.options.start.kind = START_PLUS_PLUS;
    g_auto(Frame) frame = frame_of_recipe(recipe);
    g_autoptr(GArray) curves = frame.scene->type->curves(frame.scene);
    g_assert_cmpuint(scene_length(frame.scene), ==, 2);
    g_assert_cmpfloat(g_array_index(curves, double, curves->len - 1), ==,
                      iteration_of(&frame, 0)->log_likelihood);
}

static void test_every_start_makes_a_film_whose_captions_can_be_read(void)
{
    enum { FPS = 10 };
    for (size_t features = 1; features <= 4; features++) {
        Recipe recipe = recipe_of(features);
        recipe.options.start.kind = features % 2 ? START_PLUS_PLUS : START_RANDOM;
        recipe.options.best = features > 2;
        g_auto(Frame) frame = frame_of_recipe(recipe);
        frame.view.spokes = true;
        g_autoptr(Film) film = film_of_scene(&frame, (FilmFormat){1280, 720, FPS});
        g_assert_cmpuint(film_shortest_caption(film), >=, FPS);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/mixture/rings", test_rings_are_the_outlines_of_the_covariances);
    scratch_test_add("/mixture/curves", test_on_a_strip_each_curve_is_its_weighted_density);
    scratch_test_add("/mixture/blends",
                     test_rows_blend_by_their_shares_and_keep_them_while_the_bells_are_fitted);
    scratch_test_add("/mixture/card", test_a_card_gives_a_rows_shares_and_the_legend_the_weights);
    scratch_test_add("/mixture/drag", test_a_drag_shows_what_letting_go_gives);
    scratch_test_add("/mixture/searched",
                     test_a_searched_run_begins_with_whole_bells_that_can_be_dragged);
    scratch_test_add("/mixture/chart", test_the_chart_rises_with_the_likelihood);
    scratch_test_add("/mixture/rounding", test_rounding_is_not_charted);
    scratch_test_add("/mixture/captions", test_every_start_makes_a_film_whose_captions_can_be_read);
    return g_test_run();
}
