#include "space/map/tsne.h"

#include "util/keyed.h"
#include "util/memory.h"

// The largest offset becomes about 2^this. Sums of squares then cannot overflow a float, and
// beside a far outlier the others' do not vanish.
enum { LARGEST_EXPONENT = 50, ORIGIN_ROWS = 63 };

// A float is (value - origin) * factor.
typedef struct {
    double *origin;
    double factor;
} Narrowing;

static double largest_offset(Matrix points, const double *origin)
{
    double largest = 0;
    for (size_t row = 0; row < points.rows; row++)
        for (size_t column = 0; column < points.columns; column++)
            largest = MAX(largest, fabs(matrix_row(points, row)[column] - origin[column]));
    return largest;
}

// The origin is a median, since an outlier would draw a mean away, and the digits with it.
static Narrowing choose_narrowing(Matrix queries, Matrix points)
{
    double *origin = g_new(double, points.columns);
    for (size_t column = 0; column < points.columns; column++) {
        Keyed values[ORIGIN_ROWS];
        for (size_t i = 0; i < ORIGIN_ROWS; i++)
            values[i] = (Keyed){.value = matrix_row(points, i * points.rows / ORIGIN_ROWS)[column]};
        origin[column] = keyed_select(values, ORIGIN_ROWS, ORIGIN_ROWS / 2);
    }
    double largest = fmax(largest_offset(queries, origin), largest_offset(points, origin));
    return (Narrowing){origin, ldexp(1, LARGEST_EXPONENT - ilogb(fmax(largest, sqrt(DBL_MIN))))};
}

// The tree keeps all that a search needs.
static BoxTree narrow_tree(Matrix points, Narrowing narrowing)
{
    g_autofree float *floats = g_new(float, matrix_size(points));
    for (size_t row = 0; row < points.rows; row++)
        for (size_t column = 0; column < points.columns; column++)
            floats[row * points.columns + column] =
                (float)((matrix_row(points, row)[column] - narrowing.origin[column]) *
                        narrowing.factor);
    BoxTree tree = box_tree_new(floats, points.rows, points.columns);
    tree.points = NULL;
    return tree;
}

// Of `count` candidates, the nearest that are not the row `shunned`.
static void list_nearest(Neighbours *neighbours, size_t query, const Candidate *candidates,
                         size_t count, size_t shunned, double factor)
{
    g_autofree Keyed *ranked = g_new(Keyed, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = (uint32_t)(candidates[i] >> 32);
        float square = 0;
        memcpy(&square, &bits, sizeof square);
        ranked[i] = (Keyed){sqrtf(square) / factor, (uint32_t)candidates[i]};
    }
    keyed_sort(ranked, count);
    const Keyed *next = ranked;
    for (size_t i = query * neighbours->each; i < (query + 1) * neighbours->each; i++, next++) {
        next += next->index == shunned;
        neighbours->rows[i] = next->index;
        neighbours->distances[i] = next->value;
    }
}

static void search_all(Neighbours *neighbours, const BoxTree *asked, const BoxTree *tree,
                       double factor, Job *job)
{
    size_t count = neighbours->each + (asked == tree);
    atomic_size_t done = 0;
#pragma omp parallel for schedule(dynamic, 8)
    for (size_t leaf = 0; leaf < asked->node_count; leaf++) {
        BoxNode node = asked->nodes[leaf];
        if (!box_node_is_leaf(node) || job_cancelled(job))
            continue;
        g_autofree Candidate *heaps = g_new(Candidate, LEAF_ROWS * count);
        SIMD_PICK(map_kernels)->search(tree, box_tree_leaf(asked, leaf), count, heaps);
        for (size_t lane = 0; lane < node.count; lane++) {
            size_t query = asked->order[node.first + lane];
            list_nearest(neighbours, query, heaps + lane * count, count,
                         asked == tree ? query : SIZE_MAX, factor);
        }
        done += node.count;
        job_report(job, done, asked->rows);
    }
}

bool neighbours_find(Neighbours *neighbours, Matrix queries, Matrix points, size_t each, Job *job,
                     GError **error)
{
    bool mutual = queries.values == points.values;
    g_assert(each > 0 && each + mutual <= points.rows);
    *neighbours = (Neighbours){0};
    double lists = (double)(queries.rows * each * (sizeof(uint32_t) + sizeof(double)));
    double trees = 3.0 * sizeof(float) * (double)(matrix_size(queries) + matrix_size(points));
    if (!memory_suffices(lists + trees, error))
        return false;
    *neighbours = (Neighbours){queries.rows, each, g_new(uint32_t, queries.rows * each),
                               g_new(double, queries.rows *each)};

    Narrowing narrowing = choose_narrowing(queries, points);
    g_auto(BoxTree) tree = narrow_tree(points, narrowing);
    g_auto(BoxTree) asked = mutual ? (BoxTree){0} : narrow_tree(queries, narrowing);
    g_free(narrowing.origin);
    search_all(neighbours, mutual ? &tree : &asked, &tree, narrowing.factor, job);
    return job_continues(job, error);
}

void neighbours_clear(Neighbours *neighbours)
{
    g_free(neighbours->rows);
    g_free(neighbours->distances);
}
