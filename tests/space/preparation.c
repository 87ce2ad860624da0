#include "support.h"

#include "util/memory.h"

enum { ROWS = 600 };

static SpaceOptions with(SpaceOptions options, const char *log_list, Distance distance)
{
    options.log = log_list;
    options.distance = distance;
    return options;
}

static double normal(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

// Log-normal, with zeros in the first feature.
static Matrix amounts_new(size_t columns)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Matrix values = matrix_new(ROWS, columns);
    for (size_t i = 0; i < matrix_size(values); i++)
        values.values[i] = i % (7 * columns) == 0 ? 0 : exp(3 + normal(random));
    return values;
}

static void assert_near(const double *values, const double *expected, size_t count)
{
    for (size_t i = 0; i < count; i++)
        g_assert_cmpfloat_with_epsilon(values[i], expected[i], 1e-11);
}

static void test_log_of_counts_is_log1p(void)
{
    Matrix values = {(double[]){0, 2, 5, 1, 20, 6, 9, 200, -7}, 3, 3};
    g_autoptr(Space) space = space_of(values, with(RAW, "1,2", DISTANCE_EUCLIDEAN));
    assert_near(space->points.values,
                (double[]){0, 0, 5, log(2), log(10), 6, log(10), log(100), -7}, 9);
    assert_near(space->means, (double[]){10.0 / 3, 74, 4.0 / 3}, 3);
    g_assert_cmpuint(space->notices->len, ==, 0);
    g_assert_false(log_scale_used(space_axis_scale(space, 2)));

    double view[VIEW_AXES];
    space_point_to_view(space, matrix_row(space->points, 2), view);
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        view[axis] = log_scale_undo(space_axis_scale(space, axis), view[axis]);
    assert_near(view, matrix_row(values, 2), VIEW_AXES);
}

static void test_log_list_counts_features_not_columns(void)
{
    const char text[] = "name,town,a,b,c\nAnn,p,1,2,4\nBob,q,3,6,5\nEve,p,9,18,7\n";
    g_autoptr(Table) table = table_parse(text, strlen(text), &(TableOptions){0}, NULL);
    g_autoptr(Dataset) dataset =
        dataset_new(table, &(DatasetOptions){.features = "c,town,a"}, NULL);
    const char *const lists[] = {"a", "1", "a,b,town", "all,-c"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        SpaceOptions options = with(RAW, lists[i], DISTANCE_EUCLIDEAN);
        g_autoptr(Space) space = space_new(dataset, &options, false, NULL, NULL);
        assert_near(matrix_row(space->points, 2), (double[]){7, 1, 0, log(9)}, 4);
    }
}

static void test_log_does_not_depend_on_the_unit(void)
{
    g_auto(Matrix) values = amounts_new(3);
    g_autoptr(Space) expected = space_of(values, with(STANDARD, "auto", DISTANCE_EUCLIDEAN));
    for (size_t i = 0; i < matrix_size(values); i++)
        values.values[i] *= (double[]){1e-3, 1e250, 1e-250}[i % 3];
    g_autoptr(Space) space = space_of(values, with(STANDARD, "auto", DISTANCE_EUCLIDEAN));
    g_assert_nonnull(strstr(space->notices->pdata[0], "3 heavily skewed features"));
    assert_near(space->points.values, expected->points.values, matrix_size(values));
}

static void assert_refused(Matrix values, SpaceOptions options, const char *words)
{
    g_autoptr(Dataset) dataset = dataset_of(values);
    g_autoptr(GError) error = NULL;
    g_assert_null(space_new(dataset, &options, true, NULL, &error));
    g_assert_nonnull(strstr(error->message, words));
}

static void test_what_cannot_be_done_is_refused(void)
{
    Matrix values = {(double[]){1, 2, -3}, 3, 1};
    assert_refused(values, with(STANDARD, "1", DISTANCE_EUCLIDEAN), "is -3 in row 3");
    assert_refused(values, with(STANDARD, "price", DISTANCE_EUCLIDEAN), "--log");
    assert_refused(values, with(STANDARD, NULL, DISTANCE_CORRELATION), "only one");
}

static void test_auto_takes_only_what_the_log_mends(void)
{
    enum { AMOUNT, SPARSE, FLAG, FEW, BELL, FAR_CLUSTER, OUTLIER, NEGATIVE, EQUAL, KINDS };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_auto(Matrix) values = matrix_new(ROWS, KINDS);
    for (size_t row = 0; row < ROWS; row++) {
        double *value = matrix_row(values, row);
        value[AMOUNT] = exp(normal(random));
        value[SPARSE] = row % 3 ? 0 : round(exp(4 + 1.5 * normal(random)));
        value[FLAG] = row % 20 == 0;
        value[FEW] = (row % 8 == 0) + (row % 40 == 0);
        value[BELL] = 10 + normal(random);
        value[FAR_CLUSTER] = fabs(3 + normal(random)) + (row % 14 ? 0 : 20);
        value[OUTLIER] = row ? fabs(50 + 20 * normal(random)) : 666;
        value[NEGATIVE] = row ? exp(normal(random)) : -0.1;
        value[EQUAL] = 0.1;
    }
    g_autoptr(Space) space = space_of(values, with(STANDARD, "auto", DISTANCE_EUCLIDEAN));
    for (size_t kind = 0; kind < KINDS; kind++)
        g_assert_cmpint(log_scale_used(space->preparation.logs[kind]), ==, kind <= SPARSE);
    g_autoptr(Space) raw = space_of(values, with(RAW, "auto", DISTANCE_EUCLIDEAN));
    g_assert_true(raw->points.values == raw->dataset->values.values);
}

static void test_rows_get_unit_length(void)
{
    Matrix values = {(double[]){3e200, 0, 4e200, 0, 0, 0, 0.1, 0.1, 0.1, 1, 2, 3}, 4, 3};
    double third = sqrt(1.0 / 3);
    g_autoptr(Space) cosine = space_of(values, with(STANDARD, NULL, DISTANCE_COSINE));
    assert_near(cosine->points.values, (double[]){0.6, 0, 0.8, 0, 0, 0, third, third, third}, 9);
    g_assert_nonnull(strstr(cosine->notices->pdata[0], "1 row of zeros"));

    g_autoptr(Space) pearson = space_of(values, with(STANDARD, NULL, DISTANCE_CORRELATION));
    assert_near(matrix_row(pearson->points, 1),
                (double[]){0, 0, 0, 0, 0, 0, -sqrt(0.5), 0, sqrt(0.5)}, 9);
    g_assert_nonnull(strstr(pearson->notices->pdata[0], "the first is row 2"));
}

static void test_options_are_equal_by_effect(void)
{
    SpaceOptions logged = with(STANDARD, (char[]){"1,2"}, DISTANCE_EUCLIDEAN);
    SpaceOptions cosine = with(STANDARD, "none", DISTANCE_COSINE);
    g_assert_true(space_options_equal(&logged, &(SpaceOptions){.ddof = 1, .log = "1,2"}));
    g_assert_false(space_options_equal(&logged, &STANDARD));
    g_assert_false(space_options_equal(&cosine, &UNSCALED));
    SpaceOptions unscaled_cosine = with(UNSCALED, NULL, DISTANCE_COSINE);
    g_assert_true(space_options_equal(&cosine, &unscaled_cosine));
}

static void for_each_space(void (*check)(const Space *))
{
    const SpaceOptions bases[] = {STANDARD, STANDARD_FULL, UNSCALED, RAW};
    for (size_t columns = 3; columns <= 11; columns += 8) {
        g_auto(Matrix) values = amounts_new(columns);
        for (size_t base = 0; base < G_N_ELEMENTS(bases); base++)
            for (Distance distance = 0; DISTANCE_NAMES[distance]; distance++)
                for (int logged = 0; logged < 2; logged++) {
                    g_autoptr(Space) space =
                        space_of(values, with(bases[base], logged ? "1,3" : NULL, distance));
                    check(space);
                }
    }
}

static void check_centres(const Space *space)
{
    size_t dimensions = space->points.columns;
    double centre[11];
    double values[11];
    double back[11];
    for (size_t i = 0; i < dimensions; i++)
        centre[i] = (matrix_row(space->points, 1)[i] + matrix_row(space->points, 2)[i]) / 2;
    space_point_to_file(space, centre, values);
    space_point_from_file(space, values, back);
    assert_near(back, centre, dimensions);

    for (size_t i = 0; i < space->transformed.columns; i++)
        values[i] =
            (matrix_row(space->transformed, 1)[i] + matrix_row(space->transformed, 2)[i]) / 2;
    space_mean_to_file(space, NULL, values);
    space_point_from_file(space, values, back);
    assert_near(back, centre, dimensions);

    double view[VIEW_AXES];
    double seen[VIEW_AXES];
    space_point_to_view(space, matrix_row(space->points, 3), view);
    space_move_point(space, centre, view);
    space_point_to_view(space, centre, seen);
    assert_near(seen, view, VIEW_AXES);
}

static void test_centres_come_back_from_the_file_and_the_view(void)
{
    for_each_space(check_centres);
}

static void check_saved(const Space *space)
{
    json_auto_t *written = preparation_to_json(&space->preparation);
    char *text = json_dumps(written, 0);
    json_auto_t *read = json_loads(text, 0, NULL);
    free(text);
    g_auto(Preparation) preparation = {0};
    g_assert_true(preparation_from_json(&preparation, read, NULL));
    g_assert_cmpstrv(preparation.names, space->preparation.names);

    Matrix points;
    Matrix rows = matrix_slice(space->dataset->values, 5, 31);
    g_assert_true(preparation_apply(&preparation, rows, NULL, &points, NULL, NULL));
    size_t bytes = matrix_size(points) * sizeof(double);
    g_assert_cmpmem(points.values, bytes, matrix_row(space->points, 5), bytes);
    memory_free(points.values);
}

static void test_saved_preparation_gives_the_same_bits(void)
{
    for_each_space(check_saved);
}

static void check_full_points(const Space *space)
{
    SpaceOptions options = space->options;
    options.kind = SPACE_FULL;
    g_autoptr(Space) full = space_new(space->dataset, &options, false, NULL, NULL);
    Matrix points;
    g_assert_true(space_full_points(space, (uint32_t[]){8, 9}, 2, &points, NULL));
    size_t bytes = matrix_size(points) * sizeof(double);
    g_assert_cmpmem(points.values, bytes, matrix_row(full->points, 8), bytes);
    memory_free(points.values);
}

static void test_full_points_are_those_of_the_full_space(void)
{
    for_each_space(check_full_points);
}

static const char SAVED[] =
    "{\"distance\": \"euclidean\", \"scale\": \"z\", \"reduced\": false, \"features\": ["
    "{\"name\": \"a\", \"mean\": 1, \"scale\": 2, \"bias\": 0,"
    " \"log\": {\"smallest\": 4, \"zeros\": false}},"
    "{\"name\": \"b\", \"mean\": 0, \"scale\": 0.5, \"bias\": 0}]}";

static void test_new_rows_follow_the_stated_rules(void)
{
    json_auto_t *json = json_loads(SAVED, 0, NULL);
    g_auto(Preparation) preparation = {0};
    g_assert_true(preparation_from_json(&preparation, json, NULL));
    Matrix points;
    Matrix rows = {(double[]){4, 1, 0, 2, 1, 1e308, -1, 0}, 4, 2};
    g_assert_true(
        preparation_apply(&preparation, matrix_slice(rows, 0, 2), NULL, &points, NULL, NULL));
    assert_near(points.values, (double[]){-0.5, 2, (log(0.5) - 1) / 2, 4}, 4);
    memory_free(points.values);

    for (size_t row = 2; row < rows.rows; row++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(preparation_apply(&preparation, matrix_slice(rows, row, 1), (uint32_t[]){41},
                                         &points, NULL, &error));
        g_assert_nonnull(strstr(error->message, "row 42"));
    }
}

static void test_damage_is_named(void)
{
    const char *const damage[][3] = {
        {"euclidean", "taxicab", "unknown distance"},
        {"\"features\"", "\"f\"", "features"},
        {"0.5", "-0.5", "feature 2"},
        {"0.5", "\"x\"", "feature 2"},
        {": 4", ": 0", "smallest"},
        {"d\": false", "d\": true", "loadings"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(damage); i++) {
        g_autoptr(GString) text = g_string_new(SAVED);
        g_string_replace(text, damage[i][0], damage[i][1], 1);
        json_auto_t *json = json_loads(text->str, 0, NULL);
        Preparation preparation;
        g_autoptr(GError) error = NULL;
        g_assert_false(preparation_from_json(&preparation, json, &error));
        g_assert_nonnull(strstr(error->message, damage[i][2]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/preparation/log-of-counts-is-log1p", test_log_of_counts_is_log1p);
    g_test_add_func("/preparation/log-list-counts-features-not-columns",
                    test_log_list_counts_features_not_columns);
    g_test_add_func("/preparation/log-does-not-depend-on-the-unit",
                    test_log_does_not_depend_on_the_unit);
    g_test_add_func("/preparation/what-cannot-be-done-is-refused",
                    test_what_cannot_be_done_is_refused);
    g_test_add_func("/preparation/auto-takes-only-what-the-log-mends",
                    test_auto_takes_only_what_the_log_mends);
    g_test_add_func("/preparation/rows-get-unit-length", test_rows_get_unit_length);
    g_test_add_func("/preparation/options-are-equal-by-effect", test_options_are_equal_by_effect);
    g_test_add_func("/preparation/centres-come-back-from-the-file-and-the-view",
                    test_centres_come_back_from_the_file_and_the_view);
    g_test_add_func("/preparation/saved-preparation-gives-the-same-bits",
                    test_saved_preparation_gives_the_same_bits);
    g_test_add_func("/preparation/full-points-are-those-of-the-full-space",
                    test_full_points_are_those_of_the_full_space);
    g_test_add_func("/preparation/new-rows-follow-the-stated-rules",
                    test_new_rows_follow_the_stated_rules);
    g_test_add_func("/preparation/damage-is-named", test_damage_is_named);
    return g_test_run();
}
