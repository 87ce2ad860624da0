#include "../util/baseline.h"
#include "support.h"

#include <math.h>

// Between them these take every route: Jacobi alone and inside Lanczos, on the covariance and on
// the Gram matrix, and Lanczos on the data itself, to the end and giving way to each matrix.
static const size_t SHAPES[][2] = {
    {5, 4},    {500, 8},   {9, 40},    {30, 200},   {3000, 65},  {400, 131},
    {70, 300}, {870, 900}, {900, 910}, {2700, 897}, {897, 2700},
};

enum { SMALL_SHAPES = 7 };

// Centred, orthogonal waves of the given lengths, one a column, then a reflection that mixes the
// columns. The squares of the lengths are the eigenvalues.
static Matrix with_spectrum(size_t rows, size_t columns, double (*length)(size_t wave))
{
    g_auto(Matrix) mirror = noise_new(1, columns);
    double mirror_square = 0;
    for (size_t i = 0; i < columns; i++)
        mirror_square += mirror.values[i] * mirror.values[i];
    Matrix values = matrix_new(rows, columns);
    for (size_t row = 0; row < rows; row++) {
        double *value = matrix_row(values, row);
        double along = 0;
        for (size_t i = 0; i < columns; i++) {
            double angle =
                G_PI * (double)((i + 1) * (2 * row + 1) % (4 * rows)) / (double)(2 * rows);
            value[i] = i + 1 < rows ? length(i) * sqrt(2 / (double)rows) * cos(angle) : 0;
            along += value[i] * mirror.values[i];
        }
        for (size_t i = 0; i < columns; i++)
            value[i] -= 2 * along / mirror_square * mirror.values[i];
    }
    return values;
}

static double dot(const double *a, const double *b, size_t count, size_t stride)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i * stride] * b[i * stride];
    return sum;
}

static void assert_largest_is_positive(const double *loadings, size_t count)
{
    double least = 0;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        least = fmin(least, loadings[i]);
        most = fmax(most, loadings[i]);
    }
    g_assert_cmpfloat(most, >=, -least);
}

static void assert_spectrum(const size_t shape[2], double (*length)(size_t wave))
{
    size_t rows = shape[0];
    size_t columns = shape[1];
    g_auto(Matrix) values = with_spectrum(rows, columns, length);
    g_autoptr(Space) space = space_of(values, UNSCALED);
    double total = dot(values.values, values.values, rows * columns, 1);
    for (size_t i = 0; i < VIEW_AXES; i++) {
        double eigenvalue = length(i) * length(i);
        const double *loadings = space->loadings + i * columns;
        g_assert_cmpfloat(fabs(space->explained[i] * total - eigenvalue), <=, 1e-9 * eigenvalue);
        assert_largest_is_positive(loadings, columns);
        for (size_t j = 0; j <= i; j++) {
            double scatter =
                dot(space->points.values + i, space->points.values + j, rows, VIEW_AXES);
            g_assert_cmpfloat(fabs(scatter - (i == j) * eigenvalue), <=, 1e-9 * eigenvalue);
            g_assert_cmpfloat_with_epsilon(dot(loadings, space->loadings + j * columns, columns, 1),
                                           i == j && eigenvalue > 0, 1e-12);
        }
    }
}

static double crowded(size_t wave)
{
    return 1 / (1 + 0.003 * (double)wave);
}

static double equal(size_t wave)
{
    (void)wave;
    return 1e100;
}

static double rank_two(size_t wave)
{
    return wave < 2 ? 1e-100 / (double)(wave + 1) : 0;
}

static double rank_one(size_t wave)
{
    return wave == 0;
}

static double rank_zero(size_t wave)
{
    (void)wave;
    return 0;
}

static void test_crowded_eigenvalues_are_right_on_every_route(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++)
        assert_spectrum(SHAPES[i], crowded);
}

static void test_equal_eigenvalues_give_a_valid_projection(void)
{
    for (size_t i = 0; i < SMALL_SHAPES; i++)
        assert_spectrum(SHAPES[i], equal);
}

static void test_missing_components_are_exactly_zero(void)
{
    for (size_t i = 0; i < SMALL_SHAPES; i++) {
        assert_spectrum(SHAPES[i], rank_zero);
        assert_spectrum(SHAPES[i], rank_one);
        assert_spectrum(SHAPES[i], rank_two);
    }
    assert_spectrum((size_t[]){900, 910}, rank_two);
}

static void test_small_features_survive_beside_a_huge_one(void)
{
    g_auto(Matrix) values = noise_new(2000, 4);
    const double sizes[] = {1, 1e12, 0.01, 100};
    for (size_t i = 0; i < values.rows * values.columns; i++)
        values.values[i] *= sizes[i % 4];
    g_autoptr(Space) space = space_of(values, UNSCALED);
    g_assert_cmpfloat_with_epsilon(space->loadings[0 * 4 + 1], 1, 1e-6);
    g_assert_cmpfloat_with_epsilon(space->loadings[1 * 4 + 3], 1, 1e-6);
    g_assert_cmpfloat_with_epsilon(space->loadings[2 * 4 + 0], 1, 1e-6);
}

static void test_equal_rows_give_equal_points(void)
{
    for (size_t i = 0; i < SMALL_SHAPES; i++) {
        g_auto(Matrix) values = noise_new(SHAPES[i][0], SHAPES[i][1]);
        for (size_t row = 2; row < values.rows; row += 2)
            matrix_set_row(values, row, values.values);
        g_autoptr(Space) space = space_of(values, STANDARD);
        for (size_t row = 2; row < values.rows; row += 2)
            g_assert_cmpmem(matrix_row(space->points, row), sizeof(double[VIEW_AXES]),
                            space->points.values, sizeof(double[VIEW_AXES]));
    }
}

static char *digest_of_projections(void)
{
    const size_t shapes[][2] = {{70001, 5}, {2500, 101}, {99, 3001}, {899, 901}};
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_auto(Matrix) values = noise_new(shapes[i][0], shapes[i][1]);
        g_autoptr(Space) space = space_of(values, STANDARD);
        g_checksum_update(checksum, (const guchar *)space->points.values,
                          (gssize)(values.rows * sizeof(double[VIEW_AXES])));
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static void test_threads_and_instruction_set_change_no_bit(void)
{
    assert_same_on_the_baseline(digest_of_projections);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/components/crowded-eigenvalues-are-right-on-every-route",
                    test_crowded_eigenvalues_are_right_on_every_route);
    g_test_add_func("/components/equal-eigenvalues-give-a-valid-projection",
                    test_equal_eigenvalues_give_a_valid_projection);
    g_test_add_func("/components/missing-components-are-exactly-zero",
                    test_missing_components_are_exactly_zero);
    g_test_add_func("/components/small-features-survive-beside-a-huge-one",
                    test_small_features_survive_beside_a_huge_one);
    g_test_add_func("/components/equal-rows-give-equal-points", test_equal_rows_give_equal_points);
    g_test_add_func("/components/threads-and-instruction-set-change-no-bit",
                    test_threads_and_instruction_set_change_no_bit);
    return g_test_run();
}
