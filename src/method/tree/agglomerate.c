// A heap holds each cluster's best link to an older cluster, so the best link of all is on top. A
// merge only takes choices away from the other clusters, so their links can only get worse. A link
// to a cluster that has gone need therefore not be renewed until it comes to the top.
#include "method/tree/forest.h"

#include "method/tree/centre_index.h"
#include "method/tree/pairwise.h"

// Complete and average linkage measure clusters row against row while that is cheap, and change to
// a matrix once it has cost as much as the matrix now would. That is counted in columns measured.
enum { PAIR_OVERHEAD = 6, MATRIX_COST_PER_CELL = 12 };

typedef struct {
    Forest *forest;
    CentreIndex *index;
    Pairwise *matrix; // takes over from `index`
    size_t work;
    Link *links; // a binary heap
    size_t link_count;
} Agglomeration;

static void agglomeration_clear(Agglomeration *state)
{
    g_clear_pointer(&state->index, centre_index_free);
    g_clear_pointer(&state->matrix, pairwise_free);
    g_free(state->links);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Agglomeration, agglomeration_clear)

static void sift_up(Link *heap, size_t at, Link link)
{
    for (; at > 0 && link_precedes(link, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = link;
}

static void push_link(Agglomeration *state, Link link)
{
    if (link.older != NO_NODE)
        sift_up(state->links, state->link_count++, link);
}

static Link pop_link(Agglomeration *state)
{
    Link *heap = state->links;
    Link best = heap[0];
    size_t count = --state->link_count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && link_precedes(heap[child + 1], heap[child]);
        heap[hole] = heap[child];
        hole = child;
    }
    sift_up(heap, hole, heap[count]);
    return best;
}

static LinkSearch search_for_older(const Forest *forest, uint32_t seat)
{
    return (LinkSearch){.seat = seat, .node = (int32_t)forest->seats[seat].node, .best = NO_LINK};
}

static void renew_link(Agglomeration *state, uint32_t seat)
{
    if (state->matrix) {
        push_link(state, pairwise_nearest(state->matrix, seat));
        return;
    }
    LinkSearch search = search_for_older(state->forest, seat);
    centre_index_search(state->index, &search);
    state->work += search.work;
    push_link(state, search.best);
}

static void push_first_links(Agglomeration *state, const Job *job)
{
    const CentreIndex *index = state->index;
#pragma omp parallel for schedule(dynamic) if (centre_index_is_large(index))
    for (size_t first = 0; first < index->slots; first += BLOCK) {
        LinkSearch searches[BLOCK];
        size_t count = MIN(BLOCK, index->slots - first);
        for (size_t i = 0; i < count; i++)
            searches[i] = search_for_older(state->forest, index->seat_at[first + i]);
        centre_index_search_many(index, searches, count, job);
#pragma omp critical
        for (size_t i = 0; i < count; i++)
            push_link(state, searches[i].best);
    }
}

static bool matrix_is_due(const Agglomeration *state)
{
    const Forest *forest = state->forest;
    size_t clusters = forest_clusters(forest);
    return !state->matrix && linkage_is_pairwise(forest->tree->linkage) &&
           state->work * (forest->rows.columns + PAIR_OVERHEAD) >
               clusters * clusters * MATRIX_COST_PER_CELL;
}

static bool change_to_matrix(Agglomeration *state, Job *job, GError **error)
{
    const Forest *forest = state->forest;
    g_clear_pointer(&state->index, centre_index_free);
    state->matrix = pairwise_new(forest, job, error);
    state->link_count = 0;
    for (uint32_t seat = 0; state->matrix && seat < forest->rows.rows && !job_cancelled(job);
         seat++)
        if (forest->seats[seat].node != NO_NODE)
            renew_link(state, seat);
    return state->matrix && job_continues(job, error);
}

static void merge(Agglomeration *state, Link link)
{
    uint32_t seat = forest_join(state->forest, link);
    if (state->matrix)
        pairwise_join(state->matrix, link, seat);
    else
        centre_index_join(state->index, link, seat);
    renew_link(state, seat);
}

bool agglomerate(Forest *forest, Job *job, GError **error)
{
    g_auto(Agglomeration) state = {
        .forest = forest,
        .index = centre_index_new(forest, error),
        .links = g_new(Link, forest_clusters(forest)),
    };
    if (!state.index)
        return false;
    push_first_links(&state, job);

    while (forest_clusters(forest) > 1) {
        if (!job_continues(job, error))
            return false;
        if (matrix_is_due(&state) && !change_to_matrix(&state, job, error))
            return false;
        Link link = pop_link(&state);
        if (!forest_holds(forest, link.newer))
            continue;
        if (forest_holds(forest, link.older))
            merge(&state, link);
        else
            renew_link(&state, forest->seat_of[link.newer]);
        job_report(job, forest->merged, forest->tree->rows - 1);
    }
    return true;
}
