#include "support.h"

#include <math.h>

// The expected values are scikit-learn's.
static void test_diabetes_matches_published_pca(void)
{
    g_autoptr(Table) table = table_read(NULL, &(TableOptions){0}, NULL, NULL);
    g_autoptr(Dataset) dataset = dataset_new(table, &(DatasetOptions){0}, NULL);
    g_autoptr(Space) space = space_new(dataset, &STANDARD, false, NULL, NULL);
    const double shares[] = {0.2617974931611005, 0.2164012675774654, 0.12870373364801904};
    const double first[] = {1.067806862030566, 1.2340907567515178, -0.09586736839215951};
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        g_assert_cmpfloat_with_epsilon(space->explained[axis], shares[axis], 1e-13);
        g_assert_cmpfloat_with_epsilon(space->points.values[axis], first[axis], 1e-12);
    }
    g_assert_cmpfloat_with_epsilon(space->means[1], 120.89453125, 1e-12);
    g_assert_cmpfloat_with_epsilon(space->deviations[1], 31.97261819513622, 1e-12);
}

static void test_ddof_sets_the_divisor(void)
{
    Matrix values = {(double[]){1, 3}, 2, 1};
    g_autoptr(Space) sample = space_of(values, STANDARD);
    g_autoptr(Space) population = space_of(values, (SpaceOptions){.ddof = 0});
    g_assert_cmpfloat_with_epsilon(sample->points.values[1], sqrt(0.5), 1e-15);
    g_assert_cmpfloat(population->points.values[1], ==, 1);
}

static void test_constant_column_becomes_zeros(void)
{
    g_auto(Matrix) values = noise_new(1000, 2);
    for (size_t row = 0; row < values.rows; row++)
        matrix_row(values, row)[1] = 0.1;
    g_autoptr(Space) space = space_of(values, STANDARD);
    g_assert_cmpfloat(space->deviations[1], ==, 0);
    g_assert_cmpfloat(space->means[1], ==, 0.1);
    for (size_t row = 0; row < values.rows; row++)
        g_assert_cmpfloat(matrix_row(space->points, row)[1], ==, 0);
}

static void test_one_row_is_the_origin(void)
{
    Matrix values = {(double[]){5, -1, 2, 7, 1e9}, 1, 5};
    g_autoptr(Space) space = space_of(values, STANDARD);
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        g_assert_cmpfloat(space->points.values[axis], ==, 0);
    double back[5];
    space_point_to_file(space, space->points.values, back);
    g_assert_cmpmem(back, sizeof back, values.values, sizeof back);
}

static void test_units_and_offsets_change_nothing(void)
{
    const double factors[] = {1e300, 1e-300, 1, 1e-170, 1e170};
    const double offsets[] = {0, 0, 1e15, 0, -1e172};
    g_auto(Matrix) plain = noise_new(300, 5);
    g_auto(Matrix) extreme = matrix_new(300, 5);
    for (size_t i = 0; i < plain.rows * plain.columns; i++) {
        plain.values[i] = round(plain.values[i] * 8);
        extreme.values[i] = plain.values[i] * factors[i % 5] + offsets[i % 5];
    }
    g_autoptr(Space) expected = space_of(plain, STANDARD);
    g_autoptr(Space) space = space_of(extreme, STANDARD);
    for (size_t i = 0; i < plain.rows * VIEW_AXES; i++)
        g_assert_cmpfloat_with_epsilon(space->points.values[i], expected->points.values[i], 1e-10);
}

static void assert_refused(double size, SpaceOptions options, const char *words)
{
    g_autoptr(Dataset) dataset = dataset_of((Matrix){(double[]){0, size, 0, -size}, 2, 2});
    g_autoptr(GError) error = NULL;
    g_assert_null(space_new(dataset, &options, true, NULL, &error));
    g_assert_nonnull(strstr(error->message, "feature 2"));
    g_assert_nonnull(strstr(error->message, words));
}

static void test_values_beyond_double_precision_are_refused(void)
{
    assert_refused(1e160, RAW, "too large to square");
    assert_refused(1e-140, RAW, "too small to square");
    assert_refused(1e-170, RAW, "too small to square");
    assert_refused(1.7e308, STANDARD, "too large");
    assert_refused(1e-320, STANDARD, "too small");
}

static void test_raw_points_are_borrowed(void)
{
    g_auto(Matrix) values = noise_new(10, 6);
    g_autoptr(Dataset) dataset = dataset_of(values);
    g_autoptr(Space) space = space_new(dataset, &RAW, false, NULL, NULL);
    g_assert_true(space->points.values == dataset->values.values);
    g_assert_null(space->loadings);
}

static void assert_near(const double *a, const double *b, size_t count)
{
    g_assert_cmpfloat(sqrt(squared_distance(a, b, count)), <, 1e-10);
}

enum { MOST_FEATURES = 11 };

static void assert_forms_agree(const Space *space, const double *row, const double *its_point)
{
    size_t dimensions = space->points.columns;
    double point[MOST_FEATURES];
    space_point_from_file(space, row, point);
    g_assert_cmpmem(point, dimensions * sizeof *point, its_point, dimensions * sizeof *point);

    double values[MOST_FEATURES];
    space_point_to_file(space, point, values);
    if (!space->reduced)
        assert_near(values, row, dimensions);
    space_point_from_file(space, values, point);
    assert_near(point, its_point, dimensions);

    double before[VIEW_AXES];
    space_point_to_view(space, point, before);
    if (!space->loadings)
        assert_near(before, row, MIN(dimensions, VIEW_AXES));
    const double target[VIEW_AXES] = {1, -2, 3};
    double after[VIEW_AXES];
    space_move_point(space, point, target);
    space_point_to_view(space, point, after);
    assert_near(after, target, MIN(dimensions, VIEW_AXES));
    if (space->loadings)
        g_assert_cmpfloat_with_epsilon(squared_distance(point, its_point, dimensions),
                                       squared_distance(before, after, VIEW_AXES), 1e-8);
}

static void test_file_point_and_view_agree(void)
{
    const SpaceOptions options[] = {STANDARD, STANDARD_FULL, UNSCALED, RAW};
    for (size_t features = 1; features <= MOST_FEATURES; features++) {
        g_auto(Matrix) values = noise_new(23, features);
        for (size_t i = 0; i < values.rows * features; i++)
            values.values[i] = 100 + 20 * values.values[i];
        for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
            g_autoptr(Space) space = space_of(values, options[i]);
            for (size_t row = 0; row < values.rows; row++)
                assert_forms_agree(space, matrix_row(values, row), matrix_row(space->points, row));
        }
    }
}

static void test_full_space_is_seen_as_the_reduced_one(void)
{
    g_auto(Matrix) values = noise_new(40, 9);
    for (Scaling scale = SCALE_Z; scale <= SCALE_NONE; scale++) {
        g_autoptr(Space) reduced = space_of(values, (SpaceOptions){.scale = scale, .ddof = 1});
        g_autoptr(Space) full =
            space_of(values, (SpaceOptions){.scale = scale, .kind = SPACE_FULL, .ddof = 1});
        for (size_t row = 0; row < values.rows; row++) {
            double view[VIEW_AXES];
            space_point_to_view(full, matrix_row(full->points, row), view);
            assert_near(view, matrix_row(reduced->points, row), VIEW_AXES);
        }
    }
}

static void test_cancelling_stops_it(void)
{
    g_auto(Matrix) values = noise_new(50, 5);
    g_autoptr(Dataset) dataset = dataset_of(values);
    g_autoptr(GError) error = NULL;
    g_assert_null(space_new(dataset, &STANDARD, true, &(Job){.cancelled = true}, &error));
    g_assert_error(error, KREEL_ERROR, ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/space/diabetes-matches-published-pca", test_diabetes_matches_published_pca);
    g_test_add_func("/space/ddof-sets-the-divisor", test_ddof_sets_the_divisor);
    g_test_add_func("/space/constant-column-becomes-zeros", test_constant_column_becomes_zeros);
    g_test_add_func("/space/one-row-is-the-origin", test_one_row_is_the_origin);
    g_test_add_func("/space/units-and-offsets-change-nothing",
                    test_units_and_offsets_change_nothing);
    g_test_add_func("/space/values-beyond-double-precision-are-refused",
                    test_values_beyond_double_precision_are_refused);
    g_test_add_func("/space/raw-points-are-borrowed", test_raw_points_are_borrowed);
    g_test_add_func("/space/file-point-and-view-agree", test_file_point_and_view_agree);
    g_test_add_func("/space/full-space-is-seen-as-the-reduced-one",
                    test_full_space_is_seen_as_the_reduced_one);
    g_test_add_func("/space/cancelling-stops-it", test_cancelling_stops_it);
    return g_test_run();
}
