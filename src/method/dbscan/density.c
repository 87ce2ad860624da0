#include "method/dbscan/dbscan.h"

#include "method/neighbours/kd_search.h"
#include "util/keyed.h"

Density *density_new(Matrix points, size_t min_rows, Job *job, GError **error)
{
    g_autoptr(KdTree) tree = kd_tree_new(points, error);
    double *gaps = tree ? kd_search_kth_gaps(tree, min_rows, job, error) : NULL;
    if (!gaps)
        return NULL;
    Density *density = g_new(Density, 1);
    *density = (Density){
        .rows = points.rows,
        .min_rows = min_rows,
        .tree = g_steal_pointer(&tree),
        .core_gaps = gaps,
    };
    return density;
}

void density_free(Density *density)
{
    kd_tree_free(density->tree);
    g_free(density->core_gaps);
    g_free(density);
}

double *density_curve(const Density *density)
{
    g_autofree Keyed *sorted = g_new(Keyed, density->rows);
    for (size_t row = 0; row < density->rows; row++)
        sorted[row] = (Keyed){.value = density_core_distance(density, row)};
    keyed_sort(sorted, density->rows);
    double *curve = g_new(double, density->rows);
    for (size_t i = 0; i < density->rows; i++)
        curve[i] = sorted[i].value;
    return curve;
}
