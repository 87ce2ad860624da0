#include "brute_force.h"

#include <math.h>

typedef struct {
    Matrix points;
    Linkage linkage;
    size_t nodes;
    GArray **members; // by node; NULL once merged
    Matrix centres;   // by node
    Matrix heights;   // by higher node, then lower
} Clusters;

static double distance(Matrix matrix, size_t a, size_t b)
{
    return sqrt(squared_distance(matrix_row(matrix, a), matrix_row(matrix, b), matrix.columns));
}

static double height_between(const Clusters *clusters, size_t a, size_t b)
{
    const GArray *these = clusters->members[a];
    const GArray *those = clusters->members[b];
    double pairs = (double)these->len * those->len;
    if (clusters->linkage == LINKAGE_CENTROID || clusters->linkage == LINKAGE_MEDIAN)
        return distance(clusters->centres, a, b);
    if (clusters->linkage == LINKAGE_WARD)
        return distance(clusters->centres, a, b) * sqrt(2 * pairs / (these->len + those->len));

    double least = INFINITY;
    double most = 0;
    double sum = 0;
    for (size_t i = 0; i < these->len; i++) {
        for (size_t j = 0; j < those->len; j++) {
            double length = distance(clusters->points, g_array_index(these, size_t, i),
                                     g_array_index(those, size_t, j));
            least = MIN(least, length);
            most = MAX(most, length);
            sum += length;
        }
    }
    if (clusters->linkage == LINKAGE_AVERAGE)
        return sum / pairs;
    return clusters->linkage == LINKAGE_SINGLE ? least : most;
}

static void add_node(Clusters *clusters, GArray *members)
{
    size_t node = clusters->nodes++;
    clusters->members[node] = members;
    for (size_t other = 0; other < node; other++)
        if (clusters->members[other])
            matrix_row(clusters->heights, node)[other] = height_between(clusters, node, other);
}

static Merge closest_pair(const Clusters *clusters)
{
    Merge best = {.height = INFINITY};
    for (uint32_t right = 0; right < clusters->nodes; right++) {
        for (uint32_t left = right; clusters->members[right] && left-- > 0;) {
            double height = matrix_row(clusters->heights, right)[left];
            if (clusters->members[left] && height < best.height)
                best = (Merge){.left = left, .right = right, .height = height};
        }
    }
    return best;
}

static void join(Clusters *clusters, Merge *merge)
{
    GArray *members = g_steal_pointer(&clusters->members[merge->left]);
    g_autoptr(GArray) others = g_steal_pointer(&clusters->members[merge->right]);
    g_array_append_vals(members, others->data, others->len);
    merge->size = members->len;

    double share = clusters->linkage == LINKAGE_MEDIAN ? 0.5 : (double)others->len / members->len;
    const double *left = matrix_row(clusters->centres, merge->left);
    const double *right = matrix_row(clusters->centres, merge->right);
    for (size_t i = 0; i < clusters->centres.columns; i++)
        matrix_row(clusters->centres, clusters->nodes)[i] = left[i] + (right[i] - left[i]) * share;
    add_node(clusters, members);
}

static void check_forced(const Clusters *clusters, Merge forced, double least)
{
    g_assert_cmpuint(forced.left, <, forced.right);
    g_assert_cmpuint(forced.right, <, clusters->nodes);
    g_assert_true(clusters->members[forced.left] && clusters->members[forced.right]);
    double height = matrix_row(clusters->heights, forced.right)[forced.left];
    g_assert_cmpfloat(fabs(height - least), <=, 1e-9 * least);
    g_assert_cmpfloat(fabs(height - forced.height), <=, 1e-9 * least);
}

Merge *brute_force_merges(Matrix points, Linkage linkage, const Merge *forced)
{
    size_t nodes = 2 * points.rows - 1;
    g_autofree GArray **members = g_new0(GArray *, nodes);
    g_autofree double *centres = matrix_new(nodes, points.columns).values;
    g_autofree double *heights = matrix_new(nodes, nodes).values;
    Clusters clusters = {
        points, linkage, 0, members, {centres, nodes, points.columns}, {heights, nodes, nodes},
    };
    for (size_t i = 0; i < points.rows * points.columns; i++)
        centres[i] = points.values[i];
    for (size_t row = 0; row < points.rows; row++)
        add_node(&clusters, g_array_append_val(g_array_new(FALSE, FALSE, sizeof row), row));

    Merge *merges = g_new(Merge, points.rows - 1);
    for (size_t i = 0; i + 1 < points.rows; i++) {
        merges[i] = closest_pair(&clusters);
        if (forced) {
            check_forced(&clusters, forced[i], merges[i].height);
            merges[i] = forced[i];
        }
        join(&clusters, &merges[i]);
    }
    g_array_unref(members[nodes - 1]);
    return merges;
}
