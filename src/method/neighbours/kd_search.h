// Searches of a k-d tree. A packet of points goes down the tree together, one to each lane of a
// vector, so they should lie near one another. Every gap is squared_distance's, to the last bit.
#pragma once

#include "method/neighbours/kd_tree.h"
#include "util/job.h"
#include "util/keyed.h"
#include "util/simd.h"

// A thread fills packets from a run of KD_RUN slots at a time.
enum { KD_PACKET = 16, KD_RUN = 16 * KD_PACKET };

typedef struct {
    const double *point;
    uint32_t id;  // for the caller
    uint32_t tag; // slots that have it are shunned
    double limit; // the greatest gap wanted, at most DBL_MAX
    double floor; // a smaller gap counts as this
} KdQuery;

typedef struct {
    size_t count, columns;
    double *values; // columns x KD_PACKET
    double limits[KD_PACKET];
    double floors[KD_PACKET];
    double tags[KD_PACKET];
    uint32_t ids[KD_PACKET];
    uint32_t found[KD_PACKET];
} KdPacket;

KdPacket kd_packet_new(const KdTree *tree);
void kd_packet_clear(KdPacket *packet);

// True if it is then full. To empty a packet, set its count to 0.
static inline bool kd_packet_add(KdPacket *packet, KdQuery query)
{
    size_t lane = packet->count++;
    for (size_t i = 0; i < packet->columns; i++)
        packet->values[i * KD_PACKET + lane] = query.point[i];
    packet->limits[lane] = query.limit;
    packet->floors[lane] = query.floor;
    packet->tags[lane] = query.tag;
    packet->ids[lane] = query.id;
    packet->found[lane] = KD_NONE;
    return packet->count == KD_PACKET;
}

typedef struct {
    const KdTree *tree;
    KdTags tags;
    const double *floors; // by slot, or NULL: a smaller gap to that slot counts as this
    // Whether the query `id` takes `slot` before `rival`, which is as near.
    bool (*prefers)(const void *context, uint32_t id, uint32_t slot, uint32_t rival);
    const void *context;
} KdSearch;

// Sets each query's `found` to its nearest slot and its limit to the gap, if one is within the
// limit.
void kd_search_nearest(const KdSearch *search, KdPacket *packet);

// Lists the slots that are within the limit of any query, and gives them the queries' tag, which
// they all share. So each slot is taken once. Returns how many there were.
size_t kd_search_take(const KdTree *tree, KdTags tags, KdPacket *packet, uint32_t *taken);

// By slot, the gap to the k-th nearest row, counting its own; infinite if there are fewer rows.
// Free it with g_free.
double *kd_search_kth_gaps(const KdTree *tree, size_t k, Job *job, GError **error);

// Whether a search from so many slots is enough work to share among threads.
static inline bool kd_search_wants_threads(const KdTree *tree, size_t queries)
{
    return queries > KD_RUN && queries * tree->points.columns >= 1 << 13;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(KdPacket, kd_packet_clear)

// Up to so many, a query's least gaps are kept in order. More are pooled, and thinned in bulk.
enum { KD_SORTED_GAPS = 96 };

typedef struct {
    void (*nearest)(const KdSearch *search, KdPacket *packet);
    size_t (*take)(const KdTree *tree, KdTags tags, KdPacket *packet, uint32_t *taken);

    // Lowers each limit to the k-th least gap. To pool them, `room` has 2k items for each query.
    void (*kth)(const KdTree *tree, KdPacket *packet, size_t k, Keyed *room);
} KdKernels;

SIMD_DECLARE(KdKernels, kd_kernels);

// The minimum spanning tree of a k-d tree's slots.

typedef struct {
    double gap;
    uint32_t from, to; // slots
} Edge;

// One edge fewer than the slots, shortest first; free them with g_free. `ranks` are distinct
// numbers, by slot: of equal edges, the one whose higher rank is lowest comes first, and then the
// one whose lower rank is highest. With `floors`, by slot, no edge is shorter than either end's.
Edge *spanning_tree_new(const KdTree *tree, const uint32_t *ranks, const double *floors, Job *job,
                        GError **error);

// Union-find. Each member names another of its set, and the one that stands for the set, itself.

// A set for each member. Free it with g_free.
static inline uint32_t *disjoint_sets_new(size_t count)
{
    uint32_t *parents = g_new(uint32_t, count);
    for (uint32_t member = 0; member < count; member++)
        parents[member] = member;
    return parents;
}

static inline uint32_t disjoint_sets_find(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}
