#include "method/tree/centre_index.h"

#include "method/neighbours/kd_tree.h"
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

static void note_oldest(CentreIndex *index, size_t block)
{
    int32_t lowest = NO_NODE;
    for (size_t i = 0; i < BLOCK; i++)
        lowest = MIN(lowest, index->slot_marks[block].node[i]);
    *node_at(index->box_marks, block) = lowest;
}

// Writes the cluster into its slot, and widens the block's box, or starts it, to hold it.
static void place_cluster(CentreIndex *index, uint32_t seat, bool first)
{
    const Forest *forest = index->forest;
    size_t slot = index->slot_of[seat];
    size_t block = slot / BLOCK;

    float *centre = index->centres + centre_index_offset(index, slot);
    float *low = index->lows + centre_index_offset(index, block);
    float *high = index->highs + centre_index_offset(index, block);
    const double *point = matrix_row(forest->centres, seat);
    const double *block_origin = matrix_row(index->block_origins, block);
    const double *shelf_origin = matrix_row(index->shelf_origins, block / BLOCK);
    for (size_t i = 0; i < index->columns; i++) {
        centre[i * BLOCK] = (float)(point[i] - block_origin[i]);
        float value = (float)(point[i] - shelf_origin[i]);
        low[i * BLOCK] = first ? value : MIN(low[i * BLOCK], value);
        high[i * BLOCK] = first ? value : MAX(high[i * BLOCK], value);
    }

    bool weighted = forest->tree->linkage == LINKAGE_WARD;
    float reach = 0.5F / (weighted ? (float)forest->seats[seat].size : 1);
    float *box_reach = &index->box_marks[block / BLOCK].reach[block % BLOCK];
    *box_reach = MAX(*box_reach, reach);
    index->slot_marks[block].reach[slot % BLOCK] = reach;
    *node_at(index->slot_marks, slot) = (int32_t)forest->seats[seat].node;
}

static void choose_origins(CentreIndex *index)
{
    Matrix centres = index->forest->centres;
    for (size_t first = 0; first < index->slots; first += BLOCK)
        matrix_set_row(index->block_origins, first / BLOCK,
                       matrix_row(centres, index->seat_at[first]));
    for (size_t first = 0; first < index->slots; first += BLOCK * BLOCK)
        kd_order_middle(centres, index->seat_at + first, MIN(BLOCK * BLOCK, index->slots - first),
                        matrix_row(index->shelf_origins, first / BLOCK / BLOCK));
}

// Drops the empty slots, and sorts the rest into blocks with tight boxes.
static void pack(CentreIndex *index)
{
    const Forest *forest = index->forest;
    size_t slots = 0;
    for (size_t slot = 0; slot < index->slots; slot++)
        if (forest->seats[index->seat_at[slot]].node != NO_NODE)
            index->seat_at[slots++] = index->seat_at[slot];
    index->slots = slots;

    kd_order_sort(forest->centres, index->seat_at, slots, BLOCK);
    choose_origins(index);
    clear_marks(index->slot_marks, blocks_for(slots));
    clear_marks(index->box_marks, shelves_for(slots));
    for (uint32_t slot = 0; slot < slots; slot++) {
        index->slot_of[index->seat_at[slot]] = slot;
        place_cluster(index, index->seat_at[slot], slot % BLOCK == 0);
    }
    for (size_t block = 0; block < blocks_for(slots); block++)
        note_oldest(index, block);
}

CentreIndex *centre_index_new(const Forest *forest, GError **error)
{
    size_t seats = forest->centres.rows;
    size_t columns = forest->centres.columns;
    size_t centre_values = blocks_for(seats) * BLOCK * columns;
    size_t box_values = shelves_for(seats) * BLOCK * columns;
    float *values = memory_new(float, centre_values + 2 * box_values, error);
    if (!values)
        return NULL;
    memset(values, 0, (centre_values + 2 * box_values) * sizeof(float));

    CentreIndex *index = g_new(CentreIndex, 1);
    *index = (CentreIndex){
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
        index->seat_at[seat] = seat;
    pack(index);
    return index;
}

void centre_index_free(CentreIndex *index)
{
    g_free(index->seat_at);
    g_free(index->slot_of);
    matrix_clear(&index->block_origins);
    matrix_clear(&index->shelf_origins);
    memory_free(index->centres);
    g_aligned_free(index->slot_marks);
    g_aligned_free(index->box_marks);
    g_free(index);
}

void centre_index_join(CentreIndex *index, Link link, uint32_t kept)
{
    const Forest *forest = index->forest;
    size_t older = index->slot_of[forest->seat_of[link.older]];
    size_t newer = index->slot_of[forest->seat_of[link.newer]];
    *node_at(index->slot_marks, older) = *node_at(index->slot_marks, newer) = NO_NODE;
    place_cluster(index, kept, false);
    note_oldest(index, older / BLOCK);
    note_oldest(index, newer / BLOCK);
    if ((double)forest_clusters(forest) < LEAST_FILL * (double)index->slots)
        pack(index);
}

static void search_blocks(const CentreIndex *index, LinkSearch *searches, size_t count,
                          uint64_t blocks, const Job *job)
{
    const CentreIndexKernels *kernels = SIMD_PICK(centre_index_kernels);
    for (size_t i = 0; i < count && !job_cancelled(job); i++)
        kernels->search_home(index, &searches[i]);

    // This order goes out from home through the k-d tree's ever larger cells.
    size_t shelves = shelves_for(index->slots);
    size_t home = index->slot_of[searches[0].seat] / BLOCK / BLOCK;
    for (size_t step = 0; step < 2 * shelves; step++)
        for (size_t i = 0; i < count && (home ^ step) < shelves && !job_cancelled(job); i++)
            kernels->search_shelf(index, &searches[i], home ^ step, blocks);
}

void centre_index_search_many(const CentreIndex *index, LinkSearch *searches, size_t count,
                              const Job *job)
{
    if (count > 0)
        search_blocks(index, searches, count, UINT64_MAX, job);
}

void centre_index_search(const CentreIndex *index, LinkSearch *search)
{
    // The work that pairwise linkages count steers them, so it must not depend on the threads.
    if (index->slots * index->columns < HUGE_VALUES ||
        linkage_is_pairwise(index->forest->tree->linkage)) {
        centre_index_search_many(index, search, 1, NULL);
        return;
    }
    const LinkSearch start = *search;
#pragma omp parallel
    {
        uint64_t blocks = 0;
        for (int block = omp_get_thread_num(); block < BLOCK; block += omp_get_num_threads())
            blocks |= UINT64_C(1) << block;
        LinkSearch share = start;
        search_blocks(index, &share, 1, blocks, NULL);
#pragma omp critical
        if (link_precedes(share.best, search->best))
            search->best = share.best;
    }
}

bool centre_index_is_large(const CentreIndex *index)
{
    return index->slots > BLOCK && index->slots * index->columns >= MANY_VALUES;
}
