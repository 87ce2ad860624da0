// Each cluster offers its best link to an older cluster, so the best of all links is on offer. A
// merge only takes choices away from the others: their offers can get worse but never better, and
// one that names a vanished cluster need not be renewed until it comes to the top.
#include "method/tree/agglomerate.h"

#include "method/tree/neighbours.h"
#include "method/tree/pairwise.h"

// Complete and average linkage measure clusters row against row while that is cheap, and change to
// a matrix once it has cost as much as the matrix now would. That is counted in columns measured.
enum { PAIR_OVERHEAD = 6, MATRIX_COST_PER_CELL = 12 };

typedef struct {
    Forest *forest;
    Neighbours *neighbours;
    Pairwise *matrix; // takes over from `neighbours`
    size_t work;
    Link *offers; // a binary heap
    size_t offer_count;
} Market;

static void market_clear(Market *market)
{
    g_clear_pointer(&market->neighbours, neighbours_free);
    g_clear_pointer(&market->matrix, pairwise_free);
    g_free(market->offers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Market, market_clear)

static void rise(Link *heap, size_t at, Link link)
{
    for (; at > 0 && link_precedes(link, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = link;
}

static void add_offer(Market *market, Link link)
{
    if (link.older != NO_NODE)
        rise(market->offers, market->offer_count++, link);
}

static Link take_best_offer(Market *market)
{
    Link *heap = market->offers;
    Link best = heap[0];
    size_t count = --market->offer_count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && link_precedes(heap[child + 1], heap[child]);
        heap[hole] = heap[child];
        hole = child;
    }
    rise(heap, hole, heap[count]);
    return best;
}

static Search search_for_older(const Forest *forest, uint32_t seat)
{
    return (Search){seat, (int32_t)forest->seats[seat].node, EMPTY_TAG, NO_LINK, 0};
}

static void renew_offer(Market *market, uint32_t seat)
{
    if (market->matrix) {
        add_offer(market, pairwise_nearest(market->matrix, seat));
        return;
    }
    Search search = search_for_older(market->forest, seat);
    neighbours_search(market->neighbours, &search);
    market->work += search.work;
    add_offer(market, search.best);
}

static void make_first_offers(Market *market, const Job *job)
{
    const Neighbours *neighbours = market->neighbours;
#pragma omp parallel for schedule(dynamic) if (neighbours_are_many(neighbours))
    for (size_t first = 0; first < neighbours->slots; first += BLOCK) {
        Search searches[BLOCK];
        size_t count = MIN(BLOCK, neighbours->slots - first);
        for (size_t i = 0; i < count; i++)
            searches[i] = search_for_older(market->forest, neighbours->seat_at[first + i]);
        neighbours_search_many(neighbours, searches, count, job);
#pragma omp critical
        for (size_t i = 0; i < count; i++)
            add_offer(market, searches[i].best);
    }
}

static bool matrix_is_due(const Market *market)
{
    const Forest *forest = market->forest;
    size_t clusters = forest_clusters(forest);
    return !market->matrix && linkage_is_pairwise(forest->tree->linkage) &&
           market->work * (forest->rows.columns + PAIR_OVERHEAD) >
               clusters * clusters * MATRIX_COST_PER_CELL;
}

static bool change_to_matrix(Market *market, Job *job, GError **error)
{
    const Forest *forest = market->forest;
    g_clear_pointer(&market->neighbours, neighbours_free);
    market->matrix = pairwise_new(forest, job, error);
    market->offer_count = 0;
    for (uint32_t seat = 0; market->matrix && seat < forest->rows.rows && !job_cancelled(job);
         seat++)
        if (forest->seats[seat].node != NO_NODE)
            renew_offer(market, seat);
    return market->matrix && job_continues(job, error);
}

static void merge(Market *market, Link link)
{
    uint32_t seat = forest_join(market->forest, link);
    if (market->matrix)
        pairwise_join(market->matrix, link, seat);
    else
        neighbours_join(market->neighbours, link, seat);
    renew_offer(market, seat);
}

bool agglomerate(Forest *forest, Job *job, GError **error)
{
    g_auto(Market) market = {
        .forest = forest,
        .neighbours = neighbours_new(forest, error),
        .offers = g_new(Link, forest_clusters(forest)),
    };
    if (!market.neighbours)
        return false;
    make_first_offers(&market, job);

    while (forest_clusters(forest) > 1) {
        if (!job_continues(job, error))
            return false;
        if (matrix_is_due(&market) && !change_to_matrix(&market, job, error))
            return false;
        Link link = take_best_offer(&market);
        if (!forest_holds(forest, link.newer))
            continue;
        if (forest_holds(forest, link.older))
            merge(&market, link);
        else
            renew_offer(&market, forest->seat_of[link.newer]);
        job_report(job, forest->merged, forest->tree->rows - 1);
    }
    return true;
}
