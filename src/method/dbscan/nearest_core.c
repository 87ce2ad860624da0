#include "method/dbscan/internal.h"

#include "method/dbscan/dbscan.h"
#include "method/neighbours/kd_search.h"
#include "method/neighbours/kd_tree.h"

double gap_within(double eps)
{
    double gap = fmin(eps * eps, DBL_MAX);
    while (gap > 0 && sqrt(gap) > eps)
        gap = nextafter(gap, 0);
    while (gap < DBL_MAX && sqrt(nextafter(gap, INFINITY)) <= eps)
        gap = nextafter(gap, INFINITY);
    return gap;
}

bool slot_is_lower(const KdTree *tree, uint32_t slot, uint32_t rival)
{
    const double *one = matrix_row(tree->points, slot);
    const double *other = matrix_row(tree->points, rival);
    for (size_t i = 0; i < tree->points.columns; i++)
        if (one[i] != other[i])
            return one[i] < other[i];
    return false;
}

static bool prefers(const void *tree, G_GNUC_UNUSED uint32_t row, uint32_t slot, uint32_t rival)
{
    return slot_is_lower(tree, slot, rival);
}

bool find_nearest_cores(const KdTree *tree, KdTags tags, double limit, Matrix points,
                        const uint32_t *rows, size_t count, uint32_t *nearest, Job *job,
                        GError **error)
{
    const KdSearch search = {.tree = tree, .tags = tags, .prefers = prefers, .context = tree};
#pragma omp parallel if (kd_search_wants_threads(tree, count))
    {
        g_auto(KdPacket) packet = kd_packet_new(tree);
#pragma omp for schedule(dynamic, KD_RUN / KD_PACKET)
        for (size_t first = 0; first < count; first += KD_PACKET) {
            packet.count = 0;
            for (size_t i = first; i < MIN(first + KD_PACKET, count) && !job_cancelled(job); i++)
                kd_packet_add(&packet, (KdQuery){.point = matrix_row(points, rows[i]),
                                                 .tag = SLOT_SHUNNED,
                                                 .limit = limit});
            kd_search_nearest(&search, &packet);
            for (size_t lane = 0; lane < packet.count; lane++)
                nearest[rows[first + lane]] = packet.found[lane];
            job_report(job, first, count);
        }
    }
    return job_continues(job, error);
}

bool dbscan_apply(DbscanModel model, Matrix points, uint32_t *labels, Job *job, GError **error)
{
    if (model.cores.rows == 0) {
        for (size_t row = 0; row < points.rows; row++)
            labels[row] = (uint32_t)model.k;
        return true;
    }
    g_autoptr(KdTree) tree = kd_tree_new(model.cores, error);
    if (!tree)
        return false;
    g_auto(KdTags) tags = kd_tags_new(tree);
    g_autofree uint32_t *rows = g_new(uint32_t, points.rows);
    for (uint32_t row = 0; row < points.rows; row++)
        rows[row] = row;
    kd_order_sort(points, rows, points.rows, KD_PACKET);
    if (!find_nearest_cores(tree, tags, gap_within(model.eps), points, rows, points.rows, labels,
                            job, error))
        return false;
    for (size_t row = 0; row < points.rows; row++)
        labels[row] = labels[row] == KD_NONE ? (uint32_t)model.k
                                             : model.labels[tree->first_rows[labels[row]]];
    return true;
}
