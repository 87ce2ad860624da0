#include "method/dbscan/density.h"

#include "method/neighbours/kd_search.h"
#include "util/keyed.h"

Density *density_new(Matrix points, size_t min_rows, Job *job, GError **error)
{
    g_autoptr(KdTree) tree = kd_tree_new(points, error);
    double *gaps = tree ? kd_search_kth_gaps(tree, min_rows, job, error) : NULL;
    if (!gaps)
        return NULL;
    Density *density = g_atomic_rc_box_new(Density);
    *density = (Density){
        .rows = points.rows,
        .min_rows = min_rows,
        .tree = g_steal_pointer(&tree),
        .core_gaps = gaps,
    };
    return density;
}

Density *density_ref(Density *density)
{
    return g_atomic_rc_box_acquire(density);
}

static void density_clear(void *density)
{
    kd_tree_free(((Density *)density)->tree);
    g_free(((Density *)density)->core_gaps);
}

void density_unref(Density *density)
{
    g_atomic_rc_box_release_full(density, density_clear);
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
