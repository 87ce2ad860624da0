// Boruvka's method: in each round, every component of connected slots takes its shortest edge to
// another, which at least halves their number.
#include "method/neighbours/kd_search.h"

#include "util/blocks.h"
#include "util/keyed.h"

typedef struct {
    KdSearch search; // a slot's tag is its component
    const uint32_t *ranks;
    size_t slots, components;

    // By slot: its nearest in another component when last sought, and the gap, which cannot have
    // shrunk since. If the search was beaten by another slot's, it has KD_NONE and that gap.
    uint32_t *nearest;
    double *gaps;
    _Atomic(double) *bounds; // by component: the gap of some edge out of it
    Edge *edges;
    size_t edge_count;
} Boruvka;

static void boruvka_clear(Boruvka *state)
{
    kd_tags_clear(&state->search.tags);
    g_free(state->nearest);
    g_free(state->gaps);
    g_free((void *)state->bounds);
    g_free(state->edges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Boruvka, boruvka_clear)

static uint64_t tie_order(const uint32_t *ranks, uint32_t a, uint32_t b)
{
    return (uint64_t)MAX(ranks[a], ranks[b]) << 32 | ~MIN(ranks[a], ranks[b]);
}

static bool prefers(const void *ranks, uint32_t from, uint32_t slot, uint32_t rival)
{
    return tie_order(ranks, from, slot) < tie_order(ranks, from, rival);
}

static int compare_ties(const void *a, const void *b, void *state)
{
    const uint32_t *ranks = ((const Boruvka *)state)->ranks;
    uint64_t one = tie_order(ranks, ((const Edge *)a)->from, ((const Edge *)a)->to);
    uint64_t other = tie_order(ranks, ((const Edge *)b)->from, ((const Edge *)b)->to);
    return (one > other) - (one < other);
}

static double bound_of(const Boruvka *state, uint32_t slot)
{
    return atomic_load_explicit(&state->bounds[state->search.tags.slots[slot]],
                                memory_order_relaxed);
}

// Another thread may overwrite it with a looser one, which only costs time.
static void tighten_bound(const Boruvka *state, uint32_t slot, double gap)
{
    double bound = bound_of(state, slot);
    atomic_store_explicit(&state->bounds[state->search.tags.slots[slot]], MIN(gap, bound),
                          memory_order_relaxed);
}

// Keeps the edges of earlier rounds that still lead out of their components.
static void review_edges(const Boruvka *state)
{
    const uint32_t *components = state->search.tags.slots;
    for (size_t component = 0; component < state->components; component++)
        atomic_init(&state->bounds[component], DBL_MAX);
#pragma omp parallel for if (pass_wants_threads(state->slots))
    for (uint32_t slot = 0; slot < (uint32_t)state->slots; slot++) {
        uint32_t other = state->nearest[slot];
        if (other == KD_NONE)
            continue;
        if (components[other] == components[slot]) {
            state->nearest[slot] = KD_NONE;
        } else {
            tighten_bound(state, slot, state->gaps[slot]);
            tighten_bound(state, other, state->gaps[slot]);
        }
    }
}

static void search_packet(const Boruvka *state, KdPacket *packet)
{
    kd_search_nearest(&state->search, packet);
    for (size_t lane = 0; lane < packet->count; lane++) {
        uint32_t slot = packet->ids[lane];
        state->nearest[slot] = packet->found[lane];
        state->gaps[slot] = packet->limits[lane];
        tighten_bound(state, slot, packet->limits[lane]);
    }
    packet->count = 0;
}

// Searches from the slots that might have a shorter edge than their component knows of.
static void search_run(const Boruvka *state, uint32_t first, KdPacket *packet, const Job *job)
{
    const KdSearch *search = &state->search;
    for (uint32_t slot = first; slot < MIN(first + KD_RUN, state->slots); slot++) {
        KdQuery query = {
            .point = matrix_row(search->tree->points, slot),
            .id = slot,
            .tag = search->tags.slots[slot],
            .limit = bound_of(state, slot),
            .floor = search->floors ? search->floors[slot] : 0,
        };
        if (state->gaps[slot] > query.limit || state->nearest[slot] != KD_NONE ||
            job_cancelled(job))
            continue;
        if (kd_packet_add(packet, query))
            search_packet(state, packet);
    }
    search_packet(state, packet);
}

static void search_all(const Boruvka *state, const Job *job)
{
#pragma omp parallel if (kd_search_wants_threads(state->search.tree, state->slots))
    {
        g_auto(KdPacket) packet = kd_packet_new(state->search.tree);
#pragma omp for schedule(dynamic)
        for (size_t first = 0; first < state->slots; first += KD_RUN)
            search_run(state, (uint32_t)first, &packet, job);
    }
}

static Edge edge_from(const Boruvka *state, uint32_t slot)
{
    return (Edge){.gap = state->gaps[slot], .from = slot, .to = state->nearest[slot]};
}

// By component, the slot that its shortest edge starts from.
static uint32_t *choose_edges(Boruvka *state)
{
    uint32_t *chosen = g_new(uint32_t, state->components);
    for (size_t component = 0; component < state->components; component++)
        chosen[component] = KD_NONE;
    for (uint32_t slot = 0; slot < state->slots; slot++) {
        if (state->gaps[slot] > bound_of(state, slot) || state->nearest[slot] == KD_NONE)
            continue;
        uint32_t *best = &chosen[state->search.tags.slots[slot]];
        Edge edge = edge_from(state, slot);
        Edge rival = *best == KD_NONE ? (Edge){.gap = INFINITY} : edge_from(state, *best);
        if (edge.gap == rival.gap ? compare_ties(&edge, &rival, state) < 0 : edge.gap < rival.gap)
            *best = slot;
    }
    return chosen;
}

// Numbers the joined components from 0 again, so that what is kept for each stays in the cache.
static void renumber(Boruvka *state, uint32_t *parents)
{
    g_autofree uint32_t *numbers = g_new(uint32_t, state->components);
    uint32_t count = 0;
    for (uint32_t old = 0; old < state->components; old++) {
        numbers[old] = count;
        count += parents[old] == old;
    }
    for (uint32_t old = 0; old < state->components; old++)
        numbers[old] = numbers[disjoint_sets_find(parents, old)];

    uint32_t *components = state->search.tags.slots;
#pragma omp parallel for if (pass_wants_threads(state->slots))
    for (size_t slot = 0; slot < state->slots; slot++)
        components[slot] = numbers[components[slot]];
    state->components = count;
}

static void join_components(Boruvka *state)
{
    const uint32_t *components = state->search.tags.slots;
    g_autofree uint32_t *chosen = choose_edges(state);
    g_autofree uint32_t *parents = disjoint_sets_new(state->components);
    for (uint32_t component = 0; component < state->components; component++) {
        Edge edge = edge_from(state, chosen[component]);
        uint32_t from = disjoint_sets_find(parents, component);
        uint32_t to = disjoint_sets_find(parents, components[edge.to]);
        parents[from] = to;
        state->edges[state->edge_count] = edge;
        state->edge_count += from != to;
    }
    renumber(state, parents);
}

static Edge *sorted_edges(Boruvka *state)
{
    size_t count = state->edge_count;
    g_autofree Keyed *order = g_new(Keyed, state->slots);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (Keyed){state->edges[i].gap, i};
    keyed_sort(order, count);

    Edge *sorted = g_new(Edge, state->slots);
    for (size_t i = 0; i < count; i++)
        sorted[i] = state->edges[order[i].index];
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && sorted[end].gap == sorted[start].gap)
            end++;
        if (end - start > 1)
            g_qsort_with_data(sorted + start, (int)(end - start), sizeof(Edge), compare_ties,
                              state);
    }
    return sorted;
}

Edge *spanning_tree_new(const KdTree *tree, const uint32_t *ranks, const double *floors, Job *job,
                        GError **error)
{
    size_t slots = tree->points.rows;
    g_auto(Boruvka) state = {
        .search =
            {
                .tree = tree,
                .tags = kd_tags_new(tree),
                .floors = floors,
                .prefers = prefers,
                .context = ranks,
            },
        .ranks = ranks,
        .slots = slots,
        .components = slots,
        .nearest = g_new(uint32_t, slots),
        .gaps = g_new(double, slots),
        .bounds = g_malloc_n(slots, sizeof *state.bounds),
        .edges = g_new(Edge, slots),
    };
    for (uint32_t slot = 0; slot < slots; slot++) {
        state.search.tags.slots[slot] = slot;
        state.nearest[slot] = KD_NONE;
        state.gaps[slot] = floors ? floors[slot] : 0;
    }
    while (state.components > 1) {
        kd_tags_update(state.search.tags, tree);
        review_edges(&state);
        search_all(&state, job);
        if (!job_continues(job, error))
            return NULL;
        join_components(&state);
        job_report(job, g_bit_storage(slots / state.components), g_bit_storage(slots));
    }
    return sorted_edges(&state);
}
