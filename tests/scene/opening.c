// The opening shows what the solver did, and ends where the method's scene begins.
#include "fixture.h"
#include "reference.h"
#include "scene/opening/steps.h"

static Scene *blobs_scene(size_t rows, size_t features, Scaling scale, const Method *method)
{
    Blobs blobs = {.rows = rows, .features = features, .classes = 3, .stem = "x", .seed = 4};
    Recipe recipe = fixture_recipe(blobs_write(blobs), 3);
    recipe.space.scale = scale;
    return fixture_scene(recipe, method);
}

static DrawList *draw_at(Scene *scene, double playhead, ThemeKind theme)
{
    g_auto(Frame) frame = fixture_frame(scene);
    frame.playhead = playhead;
    frame.view.theme = theme;
    return fixture_draw(&frame);
}

static void test_each_rotation_empties_its_entry(void)
{
    g_autoptr(Scene) scene = fixture_plot(NULL);
    for (int i = 0; i < SINGLE_ROTATIONS; i++) {
        OpeningMoment moment = opening_moment(scene, opening_start(scene) + 3 + i);
        g_assert_cmpint(moment.kind, ==, OPENING_ROTATE);
        Matrix start = moment.opening->covariance;
        // Of pregnancies and age in the diabetes data.
        g_assert_cmpfloat_with_epsilon(matrix_row(start, 0)[7], 0.544341, 1e-6);
        g_auto(Matrix) axes = matrix_new(start.rows, start.rows);
        for (size_t axis = 0; axis < axes.rows; axis++)
            matrix_row(axes, axis)[axis] = 1;
        opening_turn(&moment, axes);
        double entry = 0;
        for (size_t j = 0; j < matrix_size(start); j++)
            entry += matrix_row(axes, moment.turns[i].p)[j / start.rows] * start.values[j] *
                     matrix_row(axes, moment.turns[i].q)[j % start.rows];
        g_assert_cmpfloat(fabs(entry), <, 1e-13);
    }
    g_autoptr(DrawList) list = draw_at(scene, -1, THEME_LIGHT);
    assert_says(list, "Three components keep 61% of the variance");
    assert_says(list, "26%\n22%\n13%\n11%\n");
}

// Two standardised features with a correlation of r, here 0.8, have variances of 1 - r and 1 + r.
static void test_the_axis_turns_to_the_peak(void)
{
    write_text("pair.csv", "a,b\n1,10\n2,30\n3,20\n4,40\n");
    g_autoptr(Scene) scene = fixture_plot("pair.csv");
    g_autoptr(DrawList) before = draw_at(scene, -1.95, THEME_LIGHT);
    assert_says(before, "\n0.2\n");
    g_autoptr(DrawList) after = draw_at(scene, -1, THEME_LIGHT);
    assert_says(after, "\n1.8\n");
    assert_says(after, "90% of their variance");
}

// Not a thumbnail's, which is drawn smaller.
static const Cloud *main_cloud(const DrawList *list)
{
    size_t count = 0;
    const Item *items = draw_list_items(list, &count);
    const Cloud *cloud = find_item(list, ITEM_CLOUD)->cloud;
    for (size_t i = 0; i < count; i++)
        if (items[i].kind == ITEM_CLOUD && items[i].cloud->radius > cloud->radius)
            cloud = items[i].cloud;
    return cloud;
}

static float farthest_apart(const DrawList *first, const DrawList *second)
{
    const Cloud *clouds[] = {main_cloud(first), main_cloud(second)};
    g_assert_cmpuint(clouds[0]->count, ==, clouds[1]->count);
    float farthest = 0;
    for (size_t row = 0; row < clouds[0]->count; row++) {
        Point seen[2];
        for (size_t i = 0; i < 2; i++)
            seen[i] = project(&clouds[i]->projection,
                              (float[]){clouds[i]->x[row], clouds[i]->y[row], clouds[i]->z[row]});
        farthest = fmaxf(farthest, point_distance(seen[0], seen[1]));
    }
    return farthest;
}

static void assert_no_row_jumps(Scene *scene)
{
    for (int border = (int)opening_start(scene) + 1; border <= 0; border++) {
        g_autoptr(DrawList) before = draw_at(scene, border - 1e-6, THEME_LIGHT);
        g_autoptr(DrawList) after = draw_at(scene, border + 1e-6, THEME_LIGHT);
        g_assert_cmpfloat(farthest_apart(before, after), <, 0.1);
    }
}

static void test_no_row_jumps(void)
{
    static const size_t widths[] = {1, 2, 3, 5, 70};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        for (const Method *const *method = method_table; *method; method++) {
            g_autoptr(Scene) scene = blobs_scene(120, widths[i], SCALE_Z, *method);
            assert_no_row_jumps(scene);
        }
    }
}

static void test_a_map_unfolds_without_a_jump(void)
{
    Blobs blobs = {.rows = 120, .features = 6, .classes = 3, .stem = "x", .seed = 4};
    Recipe recipe = fixture_recipe(blobs_write(blobs), 3);
    recipe.space.kind = SPACE_MAP;
    g_autoptr(Scene) scene = fixture_scene(recipe, &kmeans_method);
    assert_no_row_jumps(scene);
    g_autoptr(DrawList) formed = draw_at(scene, -1, THEME_LIGHT);
    assert_says(formed, "t-SNE, step 300");
    g_autoptr(DrawList) clustered = draw_at(scene, 1, THEME_LIGHT);
    assert_says(clustered, text_percent(scene->plot->space->map.kept).text);
    assert_says(clustered, "Gaps and sizes on a map mean little");
}

static void test_only_what_the_recipe_does_is_shown(void)
{
    static const struct {
        size_t features;
        Scaling scale;
        const char *first; // NULL for no opening
    } cases[] = {
        {3, SCALE_NONE, NULL},
        {3, SCALE_Z, "The file's own units"},
        {5, SCALE_NONE, "The idea of PCA"},
        {70, SCALE_NONE, "The idea of PCA"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scene) scene = blobs_scene(90, cases[i].features, cases[i].scale, &kmeans_method);
        double start = opening_start(scene);
        g_assert_true((start < 0) == (cases[i].first != NULL));
        g_assert_true(cases[i].features > 3 || start >= -3);
        g_autoptr(DrawList) list = draw_at(scene, start, THEME_LIGHT);
        assert_says(list, cases[i].first ? cases[i].first : "Iteration 1");
    }
}

// Constant and repeated features leave components missing.
static void test_data_with_no_spread(void)
{
    static const char *const files[] = {"a,b,c,d\n1,1,1,1\n", "a,b\n1,5\n2,5\n3,5\n",
                                        "a,b,c,d\n1,2,5,1\n2,4,5,2\n4,8,5,4\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        write_text("flat.csv", files[i]);
        g_autoptr(Scene) scene = fixture_plot("flat.csv");
        for (int third = 3 * (int)opening_start(scene); third < 0; third++) {
            g_autoptr(DrawList) list = draw_at(scene, third / 3.0, THEME_LIGHT);
            const Cloud *cloud = find_item(list, ITEM_CLOUD)->cloud;
            g_assert_true(fabsf(cloud->x[0]) <= 1 && fabsf(cloud->y[0]) <= 1);
            g_autofree char *words = list_words(list);
            g_assert_null(strstr(words, "nan"));
        }
    }
}

static void test_film_begins_with_it(void)
{
    g_autoptr(Scene) scene = blobs_scene(30, 5, SCALE_Z, &kmeans_method);
    g_auto(Frame) frame = fixture_frame(scene);
    frame.view.intro = true;
    g_autoptr(Film) film = film_of_scene(&frame, (FilmFormat){1280, 720, 2});
    g_autoptr(DrawList) list = draw_list_new();
    film->compose(film, 0, list);
    assert_says(list, "The file's own units");
    film->compose(film, film->frames - 1, list);
    assert_says(list, "Iteration");
}

static void test_pictures_are_as_they_were(void)
{
    g_autoptr(Scene) scene = blobs_scene(21, 4, SCALE_Z, &kmeans_method);
    g_autoptr(DrawList) scaling = draw_at(scene, opening_start(scene) + 0.6, THEME_LIGHT);
    assert_like_reference(scaling, "opening-scale");
    g_autoptr(DrawList) turning = draw_at(scene, opening_start(scene) + 2.5, THEME_LIGHT);
    assert_like_reference(turning, "opening-rotate");
    g_autoptr(DrawList) scree = draw_at(scene, -1, THEME_DARK);
    assert_like_reference(scree, "opening-scree-dark");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/opening/the-axis-turns-to-the-peak", test_the_axis_turns_to_the_peak);
    scratch_test_add("/opening/a-map-unfolds-without-a-jump", test_a_map_unfolds_without_a_jump);
    scratch_test_add("/opening/each-rotation-empties-its-entry",
                     test_each_rotation_empties_its_entry);
    scratch_test_add("/opening/no-row-jumps", test_no_row_jumps);
    scratch_test_add("/opening/only-what-the-recipe-does-is-shown",
                     test_only_what_the_recipe_does_is_shown);
    scratch_test_add("/opening/data-with-no-spread", test_data_with_no_spread);
    scratch_test_add("/opening/film-begins-with-it", test_film_begins_with_it);
    scratch_test_add("/opening/pictures-are-as-they-were", test_pictures_are_as_they_were);
    return g_test_run();
}
