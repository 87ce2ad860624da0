// Boruvka's method: in each round, every island of connected rows builds its shortest bridge to
// another, which at least halves their number.
#include "method/tree/spanning.h"

#include "method/tree/neighbours.h"

#include <stdlib.h>

typedef struct {
    Forest *forest;
    Neighbours *neighbours;
    uint32_t *islands; // by seat: a seat of the same island, and at last the one that stands for it
    uint32_t idle;     // the largest island, which waits for the others to come to it
    Link *shortest;    // by island: its best bridge so far in this round
    // By seat: its best link to another island when last sought. None since can be better. If the
    // search was beaten by another row's, this has only that gap.
    Link *known;
    Link *bridges;
    size_t bridge_count;
} Archipelago;

static void archipelago_clear(Archipelago *map)
{
    g_clear_pointer(&map->neighbours, neighbours_free);
    g_free(map->islands);
    g_free(map->shortest);
    g_free(map->known);
    g_free(map->bridges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Archipelago, archipelago_clear)

static uint32_t find_island(uint32_t *islands, uint32_t seat)
{
    while (islands[seat] != seat)
        seat = islands[seat] = islands[islands[seat]];
    return seat;
}

static uint32_t island_of_node(const Archipelago *map, uint32_t node)
{
    return find_island(map->islands, map->forest->seat_of[node]);
}

static bool is_bridge(const Archipelago *map, Link link)
{
    const uint32_t *seat_of = map->forest->seat_of;
    return link.older != NO_NODE &&
           map->islands[seat_of[link.older]] != map->islands[seat_of[link.newer]];
}

static void propose(Archipelago *map, uint32_t seat, Link link)
{
    if (link_precedes(link, map->shortest[map->islands[seat]]))
        map->shortest[map->islands[seat]] = link;
}

// Lists the rows of a block that might have a shorter bridge than their island knows of.
static size_t plan_searches(const Archipelago *map, size_t first, Search *searches)
{
    size_t count = 0;
    for (size_t slot = first; slot < MIN(first + BLOCK, map->neighbours->slots); slot++) {
        uint32_t seat = map->neighbours->seat_at[slot];
        uint32_t island = map->islands[seat];
        Link to_beat = {map->shortest[island].gap, NO_NODE, NO_NODE};
        if (island != map->idle && map->known[seat].gap <= to_beat.gap &&
            !is_bridge(map, map->known[seat]))
            searches[count++] = (Search){seat, EMPTY_TAG, (int32_t)island, to_beat, 0};
    }
    return count;
}

static void find_shortest_bridges(Archipelago *map, const Job *job)
{
    const Neighbours *neighbours = map->neighbours;
    for (uint32_t seat = 0; seat < neighbours->slots; seat++)
        map->shortest[seat] = NO_LINK;
    for (uint32_t seat = 0; seat < neighbours->slots; seat++) {
        Link link = map->known[seat];
        if (is_bridge(map, link)) {
            propose(map, map->forest->seat_of[link.older], link);
            propose(map, map->forest->seat_of[link.newer], link);
        }
    }

#pragma omp parallel for schedule(dynamic) if (neighbours_are_many(neighbours))
    for (size_t first = 0; first < neighbours->slots; first += BLOCK) {
        Search searches[BLOCK];
        size_t count = 0;
#pragma omp critical
        count = plan_searches(map, first, searches);
        neighbours_search_many(neighbours, searches, count, job);
#pragma omp critical
        for (size_t i = 0; i < count; i++) {
            map->known[searches[i].seat] = searches[i].best;
            propose(map, searches[i].seat, searches[i].best);
        }
    }
}

static void build_bridges(Archipelago *map)
{
    size_t seats = map->neighbours->slots;
    for (uint32_t island = 0; island < seats; island++) {
        Link link = map->shortest[island];
        if (link.older == NO_NODE || island == map->idle)
            continue;
        uint32_t from = island_of_node(map, link.older);
        uint32_t to = island_of_node(map, link.newer);
        if (from != to) {
            map->islands[from] = to;
            map->bridges[map->bridge_count++] = link;
        }
    }

    g_autofree uint32_t *sizes = g_new0(uint32_t, seats);
    map->idle = 0;
    for (uint32_t seat = 0; seat < seats; seat++) {
        uint32_t island = map->islands[seat] = find_island(map->islands, seat);
        if (++sizes[island] > sizes[map->idle])
            map->idle = island;
    }
}

static int compare_links(const void *a, const void *b)
{
    return link_precedes(*(const Link *)b, *(const Link *)a) -
           link_precedes(*(const Link *)a, *(const Link *)b);
}

static void merge_along_bridges(Archipelago *map)
{
    Forest *forest = map->forest;
    qsort(map->bridges, map->bridge_count, sizeof(Link), compare_links);
    for (uint32_t seat = 0; seat < forest->rows.rows; seat++)
        map->islands[seat] = seat;
    for (size_t i = 0; i < map->bridge_count; i++) {
        uint32_t a = island_of_node(map, map->bridges[i].older);
        uint32_t b = island_of_node(map, map->bridges[i].newer);
        Link link = link_between(forest->seats[a].node, forest->seats[b].node, map->bridges[i].gap);
        map->islands[a] = map->islands[b] = forest_join(forest, link);
    }
}

bool merge_along_spanning_tree(Forest *forest, Job *job, GError **error)
{
    size_t seats = forest->rows.rows;
    g_auto(Archipelago) map = {
        .forest = forest,
        .neighbours = neighbours_new(forest, error),
        .islands = g_new(uint32_t, seats),
        .idle = NO_SEAT,
        .shortest = g_new(Link, seats),
        .known = g_new(Link, seats),
        .bridges = g_new(Link, seats),
    };
    if (!map.neighbours)
        return false;
    for (uint32_t seat = 0; seat < seats; seat++) {
        map.islands[seat] = seat;
        map.known[seat] = (Link){0, NO_NODE, NO_NODE};
    }
    while (map.bridge_count < seats - 1) {
        neighbours_tag(map.neighbours, map.islands);
        find_shortest_bridges(&map, job);
        if (!job_continues(job, error))
            return false;
        build_bridges(&map);
        job_report(job, map.bridge_count, seats - 1);
    }
    merge_along_bridges(&map);
    return true;
}
