// Neighbours, affinities and the gradient against their definitions, and what a map promises.
#include "../util/baseline.h"
#include "space/map/tsne.h"
#include "space/pca/pca.h"
#include "support.h"
#include "util/keyed.h"
#include "util/memory.h"

enum { KINDS = 4 };

// Row r is of kind r % KINDS.
static Matrix clusters_new(size_t rows, size_t columns)
{
    Matrix points = noise_new(rows, columns);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = row % KINDS; column < columns; column += KINDS)
            matrix_row(points, row)[column] += 4;
    return points;
}

// For g_free: every row, by its distance from `point`.
static Keyed *by_distance(Matrix points, const double *point)
{
    Keyed *rows = g_new(Keyed, points.rows);
    for (uint32_t row = 0; row < points.rows; row++)
        rows[row] =
            (Keyed){sqrt(squared_distance(matrix_row(points, row), point, points.columns)), row};
    keyed_rank(rows, points.rows);
    return rows;
}

static void assert_nearest(const Neighbours *found, Matrix queries, Matrix points, size_t skipped)
{
    for (size_t query = 0; query < queries.rows; query++) {
        const double *point = matrix_row(queries, query);
        g_autofree Keyed *truth = by_distance(points, point);
        for (size_t i = 0; i < found->each; i++) {
            size_t row = found->rows[query * found->each + i];
            double distance = truth[i + skipped].value;
            g_assert_true(!skipped || row != query);
            g_assert_cmpfloat(fabs(found->distances[query * found->each + i] - distance), <=,
                              1e-4 * distance);
            g_assert_cmpfloat(
                fabs(sqrt(squared_distance(matrix_row(points, row), point, points.columns)) -
                     distance),
                <=, 1e-4 * distance);
        }
    }
}

static void test_neighbours_are_the_nearest(void)
{
    const size_t cases[][3] = {{3, 1, 1}, {17, 3, 16}, {300, 2, 10}, {333, 21, 45}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Matrix) points = clusters_new(cases[i][0], cases[i][1]);
        matrix_row(points, 0)[0] = 1e15;
        for (size_t row = 20; row < MIN(points.rows, 50); row++)
            matrix_set_row(points, row, matrix_row(points, 7));
        g_auto(Neighbours) own = {0};
        g_assert_true(neighbours_find(&own, points, points, cases[i][2], NULL, NULL));
        assert_nearest(&own, points, points, 1);

        g_auto(Matrix) queries = noise_new(37, points.columns);
        g_auto(Neighbours) others = {0};
        g_assert_true(neighbours_find(&others, queries, points, cases[i][2], NULL, NULL));
        assert_nearest(&others, queries, points, 0);
    }
}

// Equation 1 of van der Maaten and Hinton, over the `each` nearest, by bisection.
static void share_plainly(Matrix points, size_t row, size_t each, double perplexity, double *shares)
{
    g_autofree Keyed *near = by_distance(points, matrix_row(points, row));
    double low = 0, high = 100;
    for (int halving = 0; halving < 50; halving++) {
        double sigma = (low + high) / 2, sum = 0, bits = 0;
        for (size_t i = 1; i <= each; i++)
            sum += shares[near[i].index] = exp(-pow(near[i].value / sigma, 2) / 2);
        for (size_t i = 1; i <= each; i++) {
            double share = shares[near[i].index] /= sum;
            bits -= share > 0 ? share * log2(share) : 0;
        }
        *(exp2(bits) > perplexity ? &high : &low) = sigma;
    }
}

static Affinities affinities_of(Matrix points, size_t each, double perplexity)
{
    g_auto(Neighbours) neighbours = {0};
    Affinities affinities;
    g_assert_true(neighbours_find(&neighbours, points, points, each, NULL, NULL));
    g_assert_true(affinities_init(&affinities, &neighbours, perplexity, NULL));
    return affinities;
}

static Matrix dense(const Affinities *affinities)
{
    Matrix all = matrix_new(affinities->rows, affinities->rows);
    for (size_t row = 0; row < all.rows; row++)
        for (size_t i = affinities->starts[row]; i < affinities->starts[row + 1]; i++)
            matrix_row(all, row)[affinities->others[i]] += affinities->weights[i];
    return all;
}

static void test_affinities_are_the_papers(void)
{
    enum { ROWS = 150, EACH = 30, PERPLEXITY = 10 };
    g_auto(Matrix) points = clusters_new(ROWS, 8);
    g_auto(Matrix) shares = matrix_new(ROWS, ROWS);
    for (size_t row = 0; row < ROWS; row++)
        share_plainly(points, row, EACH, PERPLEXITY, matrix_row(shares, row));
    g_auto(Affinities) affinities = affinities_of(points, EACH, PERPLEXITY);
    g_auto(Matrix) found = dense(&affinities);
    for (size_t i = 0; i < ROWS; i++)
        for (size_t j = 0; j < ROWS; j++)
            g_assert_cmpfloat_with_epsilon(2 * ROWS * matrix_row(found, i)[j],
                                           matrix_row(shares, i)[j] + matrix_row(shares, j)[i],
                                           2e-4);
}

static double closeness(Matrix places, size_t i, size_t j)
{
    return i == j
               ? 0
               : 1 / (1 + squared_distance(matrix_row(places, i), matrix_row(places, j), MAP_AXES));
}

// The gradient's distance from equation 5, which sums over all pairs, beside the repulsion's size.
static double gradient_error(const Affinities *affinities, Matrix places, float exaggeration)
{
    size_t count = matrix_size(places);
    g_autofree float *floats = g_new0(float, count);
    g_autofree float *found = g_new0(float, count);
    g_autofree Repulsion *repulsions = g_new(Repulsion, places.rows);
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)places.values[i];
    g_auto(BoxTree) tree = box_tree_new(floats, places.rows, MAP_AXES);
    tsne_gradient(affinities, &tree, exaggeration, repulsions, found);

    g_auto(Matrix) p = dense(affinities);
    double total = 0, errors = 0, pushes = 0;
    for (size_t i = 0; i < matrix_size(p); i++)
        total += closeness(places, i / p.rows, i % p.rows);
    for (size_t i = 0; i < count; i++) {
        double pull = 0, push = 0;
        for (size_t j = 0; j < p.rows; j++) {
            double w = closeness(places, i / MAP_AXES, j);
            double offset = places.values[i] - matrix_row(places, j)[i % MAP_AXES];
            pull += exaggeration * matrix_row(p, i / MAP_AXES)[j] * w * offset;
            push += w / total * w * offset;
        }
        errors += pow(found[i] - (pull - push), 2);
        pushes += push * push;
    }
    return sqrt(errors / pushes);
}

// One leaf is summed pair by pair. With more, far nodes stand for their points.
static void test_gradient_is_the_papers(void)
{
    static const struct {
        size_t rows;
        double size, error;
    } cases[] = {{13, 5, 1e-5}, {401, 0.01, 1e-3}, {401, 5, 0.05}, {401, 50, 0.05}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Matrix) points = clusters_new(cases[i].rows, 8);
        g_auto(Affinities) affinities = affinities_of(points, 12, 4);
        g_auto(Matrix) places = noise_new(points.rows, MAP_AXES);
        for (size_t j = 0; j < matrix_size(places); j++)
            places.values[j] *= cases[i].size;
        g_assert_cmpfloat(gradient_error(&affinities, places, 1.5F), <, cases[i].error);
    }
}

static Space *map_of(Matrix values)
{
    return space_of(values, (SpaceOptions){.scale = SCALE_NONE, .kind = SPACE_MAP});
}

// Among the first `rows`, each is nearer to the mean of its kind than to another's.
static void assert_parts_the_kinds(Matrix places, size_t rows)
{
    g_auto(Matrix) sums = matrix_new(KINDS, MAP_AXES);
    for (size_t i = 0; i < rows * MAP_AXES; i++)
        sums.values[i % matrix_size(sums)] += places.values[i] * KINDS / (double)rows;
    for (size_t row = 0; row < rows; row++) {
        g_autofree Keyed *means = by_distance(sums, matrix_row(places, row));
        g_assert_cmpuint(means[0].index, ==, row % KINDS);
    }
}

static void test_clusters_part_among_few_rows_and_many_features(void)
{
    const size_t shapes[][2] = {{MAP_FEWEST_ROWS, 8}, {200, 8}, {60, 700}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_auto(Matrix) values = clusters_new(shapes[i][0], shapes[i][1]);
        g_autoptr(Space) space = map_of(values);
        assert_parts_the_kinds(space->points, values.rows);
    }
}

static void test_an_outlier_and_equal_rows_do_no_harm(void)
{
    enum { PLAIN = 200, ROWS = 700 };
    g_auto(Matrix) values = clusters_new(ROWS, 60);
    for (size_t row = PLAIN; row < ROWS; row++)
        matrix_set_row(values, row, matrix_row(values, 3));
    matrix_row(values, PLAIN)[5] = 1e10;
    g_autoptr(Space) space = map_of(values);
    g_assert_cmpuint(space->map.mapped, ==, PLAIN + 1);
    assert_parts_the_kinds(space->points, PLAIN);
    g_assert_cmpfloat(squared_distance(matrix_row(space->points, 3),
                                       matrix_row(space->points, ROWS - 1), MAP_AXES),
                      ==, 0);
}

static double share_kept(Matrix points, Matrix plane)
{
    size_t kept = 0;
    for (size_t row = 0; row < points.rows; row++) {
        g_autofree Keyed *truth = by_distance(points, matrix_row(points, row));
        g_autofree Keyed *shown = by_distance(plane, matrix_row(plane, row));
        for (size_t i = 1; i <= MAP_KEPT_NEIGHBOURS; i++)
            for (size_t j = 1; j <= MAP_KEPT_NEIGHBOURS; j++)
                kept += truth[i].index == shown[j].index;
    }
    return (double)kept / (double)(points.rows * MAP_KEPT_NEIGHBOURS);
}

static void test_the_shares_kept_are_true(void)
{
    g_auto(Matrix) values = clusters_new(300, 8);
    g_autoptr(Space) space = map_of(values);
    g_assert_cmpfloat_with_epsilon(space->map.kept, share_kept(values, space->points), 1e-3);

    g_autoptr(Space) by_pca = space_of(values, UNSCALED);
    for (size_t row = 0; row < values.rows; row++)
        matrix_row(by_pca->points, row)[2] = 0;
    g_assert_cmpfloat_with_epsilon(space->map.kept_by_pca, share_kept(values, by_pca->points),
                                   1e-3);
    g_assert_cmpfloat(space->map.kept, >, 1.5 * space->map.kept_by_pca);
}

static void test_rows_beyond_a_sample_join_their_kind(void)
{
    g_auto(Matrix) values = clusters_new(1000, 8);
    g_auto(Map) map = {0};
    g_assert_true(map_init(&map, values, MAP_PERPLEXITY, 150, NULL, NULL));
    g_assert_true(map.sampled);
    g_assert_cmpuint(map.mapped, ==, 150);
    assert_parts_the_kinds(map.places, values.rows);
}

static void test_leading_components_are_pcas(void)
{
    g_auto(Matrix) values = clusters_new(300, 120);
    g_autoptr(Space) exact = space_of(values, UNSCALED);
    Matrix leading;
    g_assert_true(leading_project(values, NULL, MAP_COMPONENTS, &leading, NULL, NULL));
    g_assert_cmpuint(leading.columns, ==, MAP_COMPONENTS);
    for (size_t i = 0; i < matrix_size(exact->points); i++)
        g_assert_cmpfloat_with_epsilon(matrix_row(leading, i / VIEW_AXES)[i % VIEW_AXES],
                                       exact->points.values[i], 1e-3);
    memory_free(leading.values);
}

static char *digest_of_a_map(void)
{
    g_auto(Matrix) values = clusters_new(603, 70);
    for (size_t i = 0; i < matrix_size(values) / 2; i++)
        values.values[i] = round(values.values[i]);
    g_autoptr(Space) space = map_of(values);
    return g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)space->points.values,
                                       matrix_size(space->points) * sizeof(double));
}

static void test_threads_and_instruction_set_change_no_bit(void)
{
    assert_same_on_the_baseline(digest_of_a_map);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/map/neighbours-are-the-nearest", test_neighbours_are_the_nearest);
    g_test_add_func("/map/affinities-are-the-papers", test_affinities_are_the_papers);
    g_test_add_func("/map/gradient-is-the-papers", test_gradient_is_the_papers);
    g_test_add_func("/map/clusters-part-among-few-rows-and-many-features",
                    test_clusters_part_among_few_rows_and_many_features);
    g_test_add_func("/map/an-outlier-and-equal-rows-do-no-harm",
                    test_an_outlier_and_equal_rows_do_no_harm);
    g_test_add_func("/map/the-shares-kept-are-true", test_the_shares_kept_are_true);
    g_test_add_func("/map/rows-beyond-a-sample-join-their-kind",
                    test_rows_beyond_a_sample_join_their_kind);
    g_test_add_func("/map/leading-components-are-pcas", test_leading_components_are_pcas);
    g_test_add_func("/map/threads-and-instruction-set-change-no-bit",
                    test_threads_and_instruction_set_change_no_bit);
    return g_test_run();
}
