// Works on the distinct rows. A core row leaves the search once it is reached, so no pair of rows
// inside a cluster is kept or even listed, however many lie within eps.
#include "method/dbscan/dbscan.h"

#include "method/dbscan/internal.h"
#include "method/neighbours/kd_search.h"
#include "util/keyed.h"

typedef struct {
    uint32_t found; // how many clusters were found before it
    uint32_t size;
    uint32_t lowest; // core slot
} Cluster;

typedef struct {
    const Density *density;
    const KdTree *tree;
    double limit; // eps as a gap
    KdTags tags;  // the core slots that no wave has reached are open
    KdPacket packet;
    // By slot.
    uint32_t *cores;  // the core slot that it goes with: itself, its nearest, or KD_NONE
    uint32_t *labels; // of a core slot, in the order of finding
    uint32_t *waves;  // of a core slot
    uint32_t *queue;  // the core slots, as they are reached
    size_t reached;
    Keyed *front;
    GArray *clusters;
} Scan;

static void scan_clear(Scan *scan)
{
    kd_tags_clear(&scan->tags);
    kd_packet_clear(&scan->packet);
    g_free(scan->cores);
    g_free(scan->labels);
    g_free(scan->waves);
    g_free(scan->queue);
    g_free(scan->front);
    g_array_unref(scan->clusters);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scan, scan_clear)

static bool find_cores_and_borders(Scan *scan, Job *job, GError **error)
{
    const KdTree *tree = scan->tree;
    g_autofree uint32_t *others = g_new(uint32_t, tree->points.rows);
    size_t count = 0;
    for (uint32_t slot = 0; slot < tree->points.rows; slot++) {
        scan->cores[slot] = slot;
        if (scan->density->core_gaps[slot] > scan->limit) {
            scan->tags.slots[slot] = SLOT_SHUNNED;
            others[count++] = slot;
        }
    }
    kd_tags_update(scan->tags, tree);
    return find_nearest_cores(tree, scan->tags, scan->limit, tree->points, others, count,
                              scan->cores, job, error);
}

// Queues the open slots within eps of a wave. In the order of their slots, neighbours search
// together.
static void spread_wave(Scan *scan, const uint32_t *wave, size_t count, const Job *job)
{
    for (size_t i = 0; i < count; i++)
        scan->front[i] = (Keyed){wave[i], wave[i]};
    keyed_sort(scan->front, count);
    for (size_t i = 0; i < count && !job_cancelled(job); i++) {
        KdQuery query = {
            .point = matrix_row(scan->tree->points, scan->front[i].index),
            .tag = SLOT_SHUNNED,
            .limit = scan->limit,
        };
        if (kd_packet_add(&scan->packet, query) || i + 1 == count) {
            scan->reached +=
                kd_search_take(scan->tree, scan->tags, &scan->packet, scan->queue + scan->reached);
            scan->packet.count = 0;
        }
    }
}

static void grow_cluster(Scan *scan, uint32_t seed, Job *job)
{
    Cluster cluster = {.found = scan->clusters->len, .lowest = seed};
    size_t start = scan->reached;
    scan->queue[scan->reached++] = seed;
    scan->tags.slots[seed] = SLOT_SHUNNED;
    kd_tags_update_leaf(scan->tags, scan->tree, seed / KD_LEAF);
    for (uint32_t wave = 0; start < scan->reached; wave++) {
        size_t end = scan->reached;
        spread_wave(scan, scan->queue + start, end - start, job);
        for (; start < end; start++) {
            uint32_t slot = scan->queue[start];
            scan->labels[slot] = cluster.found;
            scan->waves[slot] = wave;
            if (slot_is_lower(scan->tree, slot, cluster.lowest))
                cluster.lowest = slot;
        }
        job_report(job, end, scan->tree->points.rows);
    }
    g_array_append_val(scan->clusters, cluster);
}

static bool grow_clusters(Scan *scan, Job *job, GError **error)
{
    const KdTree *tree = scan->tree;
    for (size_t row = 0; row < tree->rows && !job_cancelled(job); row++)
        if (scan->tags.slots[tree->slot_of[row]] == SLOT_OPEN)
            grow_cluster(scan, tree->slot_of[row], job);
    return job_continues(job, error);
}

static int by_falling_size(const void *a, const void *b, void *scan)
{
    const Cluster *one = a;
    const Cluster *other = b;
    if (one->size != other->size)
        return one->size > other->size ? -1 : 1;
    return slot_is_lower(((const Scan *)scan)->tree, one->lowest, other->lowest) ? -1 : 1;
}

// Counts the kinds of row, and returns each cluster's final label, by the order of finding.
static uint32_t *rank_clusters(Scan *scan, Dbscan *dbscan)
{
    for (size_t slot = 0; slot < scan->tree->points.rows; slot++) {
        uint32_t core = scan->cores[slot];
        uint32_t copies = scan->tree->copies[slot];
        if (core == KD_NONE)
            dbscan->noise += copies;
        else
            g_array_index(scan->clusters, Cluster, scan->labels[core]).size += copies;
        dbscan->core += core == slot ? copies : 0;
    }
    g_array_sort_with_data(scan->clusters, by_falling_size, scan);

    uint32_t *labels = g_new(uint32_t, dbscan->k);
    for (uint32_t label = 0; label < dbscan->k; label++)
        labels[g_array_index(scan->clusters, Cluster, label).found] = label;
    return labels;
}

static Dbscan *collect(Scan *scan, double eps)
{
    size_t rows = scan->tree->rows;
    Dbscan *dbscan = g_new(Dbscan, 1);
    *dbscan = (Dbscan){
        .rows = rows,
        .min_rows = scan->density->min_rows,
        .eps = eps,
        .k = scan->clusters->len,
        .labels = g_new(uint32_t, rows),
        .kinds = g_new(uint8_t, rows),
        .waves = g_new(uint32_t, rows),
    };
    g_autofree uint32_t *labels = rank_clusters(scan, dbscan);
    for (size_t row = 0; row < rows; row++) {
        uint32_t slot = scan->tree->slot_of[row];
        uint32_t core = scan->cores[slot];
        bool noise = core == KD_NONE;
        dbscan->kinds[row] = noise ? ROW_NOISE : core == slot ? ROW_CORE : ROW_BORDER;
        dbscan->labels[row] = noise ? (uint32_t)dbscan->k : labels[scan->labels[core]];
        dbscan->waves[row] = noise ? 0 : scan->waves[core] + (core != slot);
    }
    return dbscan;
}

Dbscan *dbscan_new(const Density *density, double eps, Job *job, GError **error)
{
    size_t slots = density->tree->points.rows;
    g_auto(Scan) scan = {
        .density = density,
        .tree = density->tree,
        .limit = gap_within(eps),
        .tags = kd_tags_new(density->tree),
        .packet = kd_packet_new(density->tree),
        .cores = g_new(uint32_t, slots),
        .labels = g_new(uint32_t, slots),
        .waves = g_new(uint32_t, slots),
        .queue = g_new(uint32_t, slots),
        .front = g_new(Keyed, slots),
        .clusters = g_array_new(FALSE, FALSE, sizeof(Cluster)),
    };
    if (!find_cores_and_borders(&scan, job, error) || !grow_clusters(&scan, job, error))
        return NULL;
    return collect(&scan, eps);
}

void dbscan_free(Dbscan *dbscan)
{
    g_free(dbscan->labels);
    g_free(dbscan->kinds);
    g_free(dbscan->waves);
    g_free(dbscan);
}
