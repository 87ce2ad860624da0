#include "method/tree/tree.h"
#include "points.h"

#include <stdlib.h>

typedef struct {
    uint32_t low, high; // rows
    double length;
} Pair;

static double distance(Matrix points, size_t a, size_t b)
{
    return sqrt(squared_distance(matrix_row(points, a), matrix_row(points, b), points.columns));
}

static int shortest_first(const void *a, const void *b)
{
    const Pair *one = a;
    const Pair *other = b;
    if (one->length != other->length)
        return one->length < other->length ? -1 : 1;
    return one->high != other->high ? (int)(one->high - other->high) : (int)(other->low - one->low);
}

// `nodes` gives each row its cluster.
static void join(uint32_t *nodes, size_t rows, uint32_t one, uint32_t other, size_t merge)
{
    for (size_t row = 0; row < rows; row++)
        if (nodes[row] == one || nodes[row] == other)
            nodes[row] = (uint32_t)(rows + merge);
}

static uint32_t *rows_alone(size_t rows)
{
    uint32_t *nodes = g_new(uint32_t, rows);
    for (uint32_t row = 0; row < rows; row++)
        nodes[row] = row;
    return nodes;
}

static Pair *kruskal(Matrix points)
{
    Pair *pairs = g_new0(Pair, points.rows * points.rows);
    size_t count = 0;
    for (uint32_t high = 0; high < points.rows; high++)
        for (uint32_t low = 0; low < high; low++)
            pairs[count++] = (Pair){low, high, distance(points, low, high)};
    qsort(pairs, count, sizeof *pairs, shortest_first);
    g_autofree uint32_t *nodes = rows_alone(points.rows);
    for (size_t i = 0, kept = 0; i < count; i++) {
        if (nodes[pairs[i].low] != nodes[pairs[i].high]) {
            join(nodes, points.rows, nodes[pairs[i].low], nodes[pairs[i].high], kept);
            pairs[kept++] = pairs[i];
        }
    }
    return pairs;
}

// The size of cluster that Genie's next merge must involve, or 0 for any.
static size_t size_wanted(const size_t *sizes, size_t rows, size_t clusters)
{
    g_autofree size_t *living = g_new0(size_t, clusters);
    for (size_t node = 0, count = 0; count < clusters; node++)
        if (sizes[node] > 0)
            living[count++] = sizes[node];
    size_t smallest = rows;
    size_t differences = 0;
    for (size_t a = 0; a < clusters; a++) {
        for (size_t b = 0; b < a; b++)
            differences += MAX(living[a], living[b]) - MIN(living[a], living[b]);
        smallest = MIN(smallest, living[a]);
    }
    return 10 * differences > 3 * (clusters - 1) * rows ? smallest : 0;
}

// Equal rows merge first. Which of them the edges then meet at is free, so only lengths must agree.
static void check_against_kruskal(Matrix points, Linkage linkage, bool any_equal)
{
    g_autoptr(Tree) tree = tree_build(points, linkage, NULL, NULL);
    g_autofree Pair *edges = kruskal(points);
    g_autofree uint32_t *nodes = rows_alone(points.rows);
    for (size_t i = 0; i + 1 < points.rows; i++) {
        g_autofree size_t *sizes = g_new0(size_t, 2 * points.rows);
        for (size_t row = 0; row < points.rows; row++)
            sizes[nodes[row]]++;
        const Merge *merge = &tree->merges[i];
        bool forced = linkage == LINKAGE_GENIE && edges[i].length > 0;
        size_t size = forced ? size_wanted(sizes, points.rows, points.rows - i) : 0;
        const Pair *edge = edges;
        while (nodes[edge->low] == nodes[edge->high] ||
               (size && sizes[nodes[edge->low]] != size && sizes[nodes[edge->high]] != size))
            edge++;
        g_assert_cmpfloat(merge->height, ==, edge->length);
        if (!any_equal || edge->length > 0) {
            g_assert_cmpuint(merge->left, ==, MIN(nodes[edge->low], nodes[edge->high]));
            g_assert_cmpuint(merge->right, ==, MAX(nodes[edge->low], nodes[edge->high]));
        }
        join(nodes, points.rows, merge->left, merge->right, i);
    }
}

static void test_kruskal_and_the_definition_agree(void)
{
    static const size_t sizes[][2] = {{1, 3}, {2, 1}, {17, 1}, {65, 40}, {200, 2}, {270, 3}};
    for (Shape shape = UNIFORM; shape <= CODED; shape++) {
        for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
            g_auto(Matrix) points = random_points(shape, sizes[i][0], sizes[i][1]);
            check_against_kruskal(points, LINKAGE_SINGLE, false);
            check_against_kruskal(points, LINKAGE_GENIE, false);
        }
    }
}

static void test_ties_follow_the_rule(void)
{
    g_auto(Matrix) points = random_points(LATTICE, 150, 12);
    check_against_kruskal(points, LINKAGE_SINGLE, false);
    check_against_kruskal(points, LINKAGE_GENIE, false);
}

static void test_equal_rows_merge_first(void)
{
    g_auto(Matrix) points = random_points(UNIFORM, 150, 2);
    for (size_t row = 90; row < points.rows; row++)
        matrix_set_row(points, row, matrix_row(points, row * row % 23));
    check_against_kruskal(points, LINKAGE_GENIE, true);
}

static void test_an_outlier_does_not_take_the_cut_of_genie(void)
{
    double values[] = {0, 1, 2, 3, 4, 10, 11, 12, 13, 100};
    g_autoptr(Tree) tree = tree_build((Matrix){values, 10, 1}, LINKAGE_GENIE, NULL, NULL);
    uint32_t labels[10];
    tree_cut(tree, 2, labels);
    for (size_t row = 0; row < 10; row++)
        g_assert_cmpint(labels[row] == labels[0], ==, row < 5);
    g_assert_cmpfloat(tree_node_height(tree, tree_root(tree)), ==, 6);
}

static void test_a_cut_by_height_stops_at_the_first_higher_merge(void)
{
    Merge merges[] = {{.height = 1}, {.height = 2}, {.height = 9}, {.height = 3}};
    Tree tree = {.rows = 5, .merges = merges};
    static const double heights[] = {0, 1, 1.5, 2, 3, 8.9, 9};
    static const size_t clusters[] = {5, 4, 4, 3, 3, 3, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(heights); i++)
        g_assert_cmpuint(tree_clusters_at_height(&tree, heights[i]), ==, clusters[i]);
}

static void check_measured_rows(Matrix points, Linkage linkage)
{
    g_autoptr(Tree) tree = tree_build(points, linkage, NULL, NULL);
    g_autofree uint32_t *nodes = rows_alone(points.rows);
    for (size_t i = 0; i + 1 < points.rows; i++) {
        const Merge *merge = &tree->merges[i];
        RowPair rows = {0};
        g_assert_true(tree_measured_rows(tree, points, i, &rows));
        g_assert_cmpuint(MIN(nodes[rows.one], nodes[rows.other]), ==, merge->left);
        g_assert_cmpuint(MAX(nodes[rows.one], nodes[rows.other]), ==, merge->right);
        g_assert_cmpfloat(distance(points, rows.one, rows.other), ==, merge->height);
        join(nodes, points.rows, merge->left, merge->right, i);
    }
}

static void test_the_measured_rows_are_a_height_apart(void)
{
    for (Shape shape = UNIFORM; shape <= LATTICE; shape++) {
        g_auto(Matrix) points = random_points(shape, 300, 3);
        check_measured_rows(points, LINKAGE_SINGLE);
        check_measured_rows(points, LINKAGE_GENIE);
        check_measured_rows(points, LINKAGE_COMPLETE);
        g_autoptr(Tree) tree = tree_build(points, LINKAGE_WARD, NULL, NULL);
        g_assert_false(tree_measured_rows(tree, points, 0, &(RowPair){0}));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/spanning/kruskal-and-the-definition-agree",
                    test_kruskal_and_the_definition_agree);
    g_test_add_func("/spanning/ties-follow-the-rule", test_ties_follow_the_rule);
    g_test_add_func("/spanning/equal-rows-merge-first", test_equal_rows_merge_first);
    g_test_add_func("/spanning/an-outlier-does-not-take-the-cut-of-genie",
                    test_an_outlier_does_not_take_the_cut_of_genie);
    g_test_add_func("/spanning/a-cut-by-height-stops-at-the-first-higher-merge",
                    test_a_cut_by_height_stops_at_the_first_higher_merge);
    g_test_add_func("/spanning/the-measured-rows-are-a-height-apart",
                    test_the_measured_rows_are_a_height_apart);
    return g_test_run();
}
