#include "method/tree/neighbours.h"

#include "method/neighbours/kd_order.h"
#include "method/tree/neighbours_kernel.h"
#include "util/blocks.h"
#include "util/memory.h"

#include <omp.h>
#include <string.h>

// In values held: from where threads share the searches from every slot, and a single search.
enum { MANY_VALUES = 1 << 14, HUGE_VALUES = 1 << 22 };

// Packed again when fewer than this share of the slots are in use.
static const double LEAST_FILL = 0.7;

static size_t blocks_for(size_t slots)
{
    return blocks_needed(slots, BLOCK);
}

static size_t shelves_for(size_t slots)
{
    return blocks_for(blocks_for(slots));
}

static int32_t *node_at(Marks *marks, size_t place)
{
    return &marks[place / BLOCK].node[place % BLOCK];
}

static void clear_marks(Marks *marks, size_t count)
{
    for (size_t place = 0; place < count * BLOCK; place++) {
        marks[place / BLOCK].reach[place % BLOCK] = 0;
        *node_at(marks, place) = NO_NODE;
    }
}

static void note_oldest(Neighbours *neighbours, size_t block)
{
    int32_t lowest = NO_NODE;
    for (size_t i = 0; i < BLOCK; i++)
        lowest = MIN(lowest, neighbours->slot_marks[block].node[i]);
    *node_at(neighbours->box_marks, block) = lowest;
}

// Writes the cluster into its slot, and widens the block's box, or starts it, to hold it.
static void place_cluster(Neighbours *neighbours, uint32_t seat, bool first)
{
    const Forest *forest = neighbours->forest;
    size_t slot = neighbours->slot_of[seat];
    size_t block = slot / BLOCK;

    float *centre = neighbours->centres + neighbours_offset(neighbours, slot);
    float *low = neighbours->lows + neighbours_offset(neighbours, block);
    float *high = neighbours->highs + neighbours_offset(neighbours, block);
    const double *point = matrix_row(forest->centres, seat);
    const double *block_origin = matrix_row(neighbours->block_origins, block);
    const double *shelf_origin = matrix_row(neighbours->shelf_origins, block / BLOCK);
    for (size_t i = 0; i < neighbours->columns; i++) {
        centre[i * BLOCK] = (float)(point[i] - block_origin[i]);
        float value = (float)(point[i] - shelf_origin[i]);
        low[i * BLOCK] = first ? value : MIN(low[i * BLOCK], value);
        high[i * BLOCK] = first ? value : MAX(high[i * BLOCK], value);
    }

    bool weighted = forest->tree->linkage == LINKAGE_WARD;
    float reach = 0.5F / (weighted ? (float)forest->seats[seat].size : 1);
    float *box_reach = &neighbours->box_marks[block / BLOCK].reach[block % BLOCK];
    *box_reach = MAX(*box_reach, reach);
    neighbours->slot_marks[block].reach[slot % BLOCK] = reach;
    *node_at(neighbours->slot_marks, slot) = (int32_t)forest->seats[seat].node;
}

static void choose_origins(Neighbours *neighbours)
{
    Matrix centres = neighbours->forest->centres;
    for (size_t first = 0; first < neighbours->slots; first += BLOCK)
        matrix_set_row(neighbours->block_origins, first / BLOCK,
                       matrix_row(centres, neighbours->seat_at[first]));
    for (size_t first = 0; first < neighbours->slots; first += BLOCK * BLOCK)
        kd_order_middle(centres, neighbours->seat_at + first,
                        MIN(BLOCK * BLOCK, neighbours->slots - first),
                        matrix_row(neighbours->shelf_origins, first / BLOCK / BLOCK));
}

// Drops the empty slots, and sorts the rest into blocks with tight boxes.
static void pack(Neighbours *neighbours)
{
    const Forest *forest = neighbours->forest;
    size_t slots = 0;
    for (size_t slot = 0; slot < neighbours->slots; slot++)
        if (forest->seats[neighbours->seat_at[slot]].node != NO_NODE)
            neighbours->seat_at[slots++] = neighbours->seat_at[slot];
    neighbours->slots = slots;

    kd_order_sort(forest->centres, neighbours->seat_at, slots, BLOCK);
    choose_origins(neighbours);
    clear_marks(neighbours->slot_marks, blocks_for(slots));
    clear_marks(neighbours->box_marks, shelves_for(slots));
    for (uint32_t slot = 0; slot < slots; slot++) {
        neighbours->slot_of[neighbours->seat_at[slot]] = slot;
        place_cluster(neighbours, neighbours->seat_at[slot], slot % BLOCK == 0);
    }
    for (size_t block = 0; block < blocks_for(slots); block++)
        note_oldest(neighbours, block);
}

Neighbours *neighbours_new(const Forest *forest, GError **error)
{
    size_t seats = forest->centres.rows;
    size_t columns = forest->centres.columns;
    size_t centre_values = blocks_for(seats) * BLOCK * columns;
    size_t box_values = shelves_for(seats) * BLOCK * columns;
    float *values = memory_new(float, centre_values + 2 * box_values, error);
    if (!values)
        return NULL;
    memset(values, 0, (centre_values + 2 * box_values) * sizeof(float));

    Neighbours *neighbours = g_new(Neighbours, 1);
    *neighbours = (Neighbours){
        .forest = forest,
        .columns = columns,
        .slots = seats,
        .seat_at = g_new(uint32_t, seats),
        .slot_of = g_new(uint32_t, seats),
        .block_origins = matrix_new(blocks_for(seats), columns),
        .shelf_origins = matrix_new(shelves_for(seats), columns),
        .centres = values,
        .lows = values + centre_values,
        .highs = values + centre_values + box_values,
        .slot_marks = g_aligned_alloc(blocks_for(seats), sizeof(Marks), CACHE_LINE),
        .box_marks = g_aligned_alloc(shelves_for(seats), sizeof(Marks), CACHE_LINE),
    };
    for (uint32_t seat = 0; seat < seats; seat++)
        neighbours->seat_at[seat] = seat;
    pack(neighbours);
    return neighbours;
}

void neighbours_free(Neighbours *neighbours)
{
    g_free(neighbours->seat_at);
    g_free(neighbours->slot_of);
    matrix_clear(&neighbours->block_origins);
    matrix_clear(&neighbours->shelf_origins);
    memory_free(neighbours->centres);
    g_aligned_free(neighbours->slot_marks);
    g_aligned_free(neighbours->box_marks);
    g_free(neighbours);
}

void neighbours_join(Neighbours *neighbours, Link link, uint32_t kept)
{
    const Forest *forest = neighbours->forest;
    size_t older = neighbours->slot_of[forest->seat_of[link.older]];
    size_t newer = neighbours->slot_of[forest->seat_of[link.newer]];
    *node_at(neighbours->slot_marks, older) = *node_at(neighbours->slot_marks, newer) = NO_NODE;
    place_cluster(neighbours, kept, false);
    note_oldest(neighbours, older / BLOCK);
    note_oldest(neighbours, newer / BLOCK);
    if ((double)forest_clusters(forest) < LEAST_FILL * (double)neighbours->slots)
        pack(neighbours);
}

static void search_blocks(const Neighbours *neighbours, Search *searches, size_t count,
                          uint64_t blocks, const Job *job)
{
    const NeighbourKernels *kernels = SIMD_PICK(neighbour_kernels);
    for (size_t i = 0; i < count && !job_cancelled(job); i++)
        kernels->search_home(neighbours, &searches[i]);

    // This order goes out from home through the k-d tree's ever larger cells.
    size_t shelves = shelves_for(neighbours->slots);
    size_t home = neighbours->slot_of[searches[0].seat] / BLOCK / BLOCK;
    for (size_t step = 0; step < 2 * shelves; step++)
        for (size_t i = 0; i < count && (home ^ step) < shelves && !job_cancelled(job); i++)
            kernels->search_shelf(neighbours, &searches[i], home ^ step, blocks);
}

void neighbours_search_many(const Neighbours *neighbours, Search *searches, size_t count,
                            const Job *job)
{
    if (count > 0)
        search_blocks(neighbours, searches, count, UINT64_MAX, job);
}

void neighbours_search(const Neighbours *neighbours, Search *search)
{
    // The work that pairwise linkages count steers them, so it must not depend on the threads.
    if (neighbours->slots * neighbours->columns < HUGE_VALUES ||
        linkage_is_pairwise(neighbours->forest->tree->linkage)) {
        neighbours_search_many(neighbours, search, 1, NULL);
        return;
    }
    const Search start = *search;
#pragma omp parallel
    {
        uint64_t blocks = 0;
        for (int block = omp_get_thread_num(); block < BLOCK; block += omp_get_num_threads())
            blocks |= UINT64_C(1) << block;
        Search share = start;
        search_blocks(neighbours, &share, 1, blocks, NULL);
#pragma omp critical
        if (link_precedes(share.best, search->best))
            search->best = share.best;
    }
}

bool neighbours_are_many(const Neighbours *neighbours)
{
    return neighbours->slots > BLOCK && neighbours->slots * neighbours->columns >= MANY_VALUES;
}
