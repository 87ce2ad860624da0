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

// Rotation by rotation, with a product of matrices of its own.
static void assert_multiply_to_loadings(const Space *space)
{
    g_auto(PcaCourse) course = pca_course_new(space);
    size_t features = space->preparation.features;
    for (size_t feature = 0; feature < features; feature++) {
        g_autofree double *column = g_new0(double, course.basis.rows);
        for (size_t axis = 0; axis < course.basis.rows; axis++)
            column[axis] = matrix_row(course.basis, axis)[feature];
        for (guint i = 0; i < course.rotations->len; i++) {
            Rotation turn = g_array_index(course.rotations, Rotation, i);
            double p = column[turn.p];
            column[turn.p] = turn.cosine * p - turn.sine * column[turn.q];
            column[turn.q] = turn.sine * p + turn.cosine * column[turn.q];
        }
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            g_assert_cmpfloat_with_epsilon(column[axis], space->loadings[axis * features + feature],
                                           course.after_lanczos ? 1e-6 : 1e-14);
    }
}

static void test_rotations_multiply_to_the_loadings(void)
{
    static const size_t widths[] = {4, 8, 64, 65, 200};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(Scene) scene =
            blobs_scene(90, widths[i], i % 2 ? SCALE_NONE : SCALE_Z, &kmeans_method);
        assert_multiply_to_loadings(scene->plot->space);
    }
}

static void test_each_rotation_empties_its_entry(void)
{
    g_autoptr(Scene) scene = fixture_plot(NULL);
    const Space *space = scene->plot->space;
    g_auto(PcaCourse) course = pca_course_new(space);
    // Of pregnancies and age in the diabetes data.
    g_assert_cmpfloat_with_epsilon(matrix_row(course.covariance, 0)[7], 0.544341, 1e-6);
    for (size_t i = 0; i < course.solved; i++) {
        Rotation turn = g_array_index(course.rotations, Rotation, i);
        g_auto(Matrix) axes = pca_course_axes(&course, i, i + 1, 1);
        g_auto(Matrix) covariance = pca_course_covariance(&course, axes);
        g_assert_cmpfloat(fabs(matrix_row(covariance, turn.p)[turn.q]), <, 1e-13);
    }
    g_autoptr(DrawList) list = draw_at(scene, -1, THEME_LIGHT);
    assert_says(list, "Three components keep 61% of the variance");
    assert_says(list, "26%\n22%\n13%\n11%\n");
}

static float farthest_apart(const DrawList *first, const DrawList *second)
{
    const Cloud *clouds[] = {find_item(first, ITEM_CLOUD)->cloud,
                             find_item(second, ITEM_CLOUD)->cloud};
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

static void test_no_row_jumps(void)
{
    static const size_t widths[] = {1, 2, 3, 5, 70};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        for (const Method *const *method = method_table; *method; method++) {
            g_autoptr(Scene) scene = blobs_scene(120, widths[i], SCALE_Z, *method);
            for (int border = (int)opening_start(scene) + 1; border <= 0; border++) {
                g_autoptr(DrawList) before = draw_at(scene, border - 1e-6, THEME_LIGHT);
                g_autoptr(DrawList) after = draw_at(scene, border + 1e-6, THEME_LIGHT);
                g_assert_cmpfloat(farthest_apart(before, after), <, 0.1);
            }
        }
    }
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
        {5, SCALE_NONE, "Jacobi rotation 1 of"},
        {70, SCALE_NONE, "Lanczos's method comes first"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scene) scene = blobs_scene(90, cases[i].features, cases[i].scale, &kmeans_method);
        double start = opening_start(scene);
        g_assert_true((start < 0) == (cases[i].first != NULL));
        g_assert_true(cases[i].features > 3 || start >= -2);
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
    g_autoptr(DrawList) turning = draw_at(scene, opening_start(scene) + 1.5, THEME_LIGHT);
    assert_like_reference(turning, "opening-rotate");
    g_autoptr(DrawList) scree = draw_at(scene, -1, THEME_DARK);
    assert_like_reference(scree, "opening-scree-dark");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    scratch_test_add("/opening/rotations-multiply-to-the-loadings",
                     test_rotations_multiply_to_the_loadings);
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
