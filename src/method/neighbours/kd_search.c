#include "method/neighbours/kd_search.h"

KdPacket kd_packet_new(const KdTree *tree)
{
    size_t columns = tree->points.columns;
    return (KdPacket){.columns = columns,
                      .values = g_malloc0_n(columns, sizeof(double[KD_PACKET]))};
}

void kd_packet_clear(KdPacket *packet)
{
    g_free(packet->values);
}

// Nothing is within a negative limit.
static KdPacket *close_spare_lanes(KdPacket *packet)
{
    for (size_t lane = packet->count; lane < KD_PACKET; lane++)
        packet->limits[lane] = -1;
    return packet;
}

void kd_search_nearest(const KdSearch *search, KdPacket *packet)
{
    if (packet->count > 0)
        SIMD_PICK(kd_kernels)->nearest(search, close_spare_lanes(packet));
}

size_t kd_search_take(const KdTree *tree, KdTags tags, KdPacket *packet, uint32_t *taken)
{
    return SIMD_PICK(kd_kernels)->take(tree, tags, close_spare_lanes(packet), taken);
}

static void measure_run(const KdTree *tree, size_t k, size_t first, double *gaps, const Job *job)
{
    g_auto(KdPacket) packet = kd_packet_new(tree);
    g_autofree Keyed *room = k > KD_SORTED_GAPS ? g_new(Keyed, 2 * k * KD_PACKET) : NULL;
    size_t end = MIN(first + KD_RUN, tree->points.rows);
    for (; first < end && !job_cancelled(job); first += KD_PACKET) {
        packet.count = 0;
        for (size_t slot = first; slot < MIN(first + KD_PACKET, end); slot++)
            kd_packet_add(&packet,
                          (KdQuery){.point = matrix_row(tree->points, slot), .limit = DBL_MAX});
        SIMD_PICK(kd_kernels)->kth(tree, close_spare_lanes(&packet), k, room);
        memcpy(gaps + first, packet.limits, packet.count * sizeof *gaps);
    }
}

double *kd_search_kth_gaps(const KdTree *tree, size_t k, Job *job, GError **error)
{
    size_t slots = tree->points.rows;
    g_autofree double *gaps = g_new(double, slots);
    if (k > tree->rows) {
        for (size_t slot = 0; slot < slots; slot++)
            gaps[slot] = INFINITY;
        return g_steal_pointer(&gaps);
    }
#pragma omp parallel for schedule(dynamic) if (kd_search_wants_threads(tree, slots))
    for (size_t first = 0; first < slots; first += KD_RUN) {
        measure_run(tree, k, first, gaps, job);
        job_report(job, first, slots);
    }
    return job_continues(job, error) ? g_steal_pointer(&gaps) : NULL;
}
