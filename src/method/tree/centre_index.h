// Finds a cluster's nearest without measuring most of the others.
//
// The centres are kept in single precision, in blocks of near neighbours, each with a bounding box.
// A search passes over the boxes, and then the centres, that are too far by more than rounding
// could explain. forest_gap decides among the rest, so the answer is that of a plain search.
// Each block and each shelf of boxes has an origin of its own, so that rounding is as fine in a
// far-off group as anywhere else.
#pragma once

#include "method/tree/forest.h"
#include "util/simd.h"

// The slots in a block, and the boxes on a shelf: one for each bit of a word.
enum { BLOCK = 64 };

// What the filter knows of each slot or box, besides where it is.
typedef struct {
    // Centres whose gap is g are at a squared distance of at most g times the sum of their reaches.
    float reach[BLOCK];
    // A slot's cluster, or NO_NODE. A box has the lowest of its slots'.
    int32_t node[BLOCK];
} Marks;

typedef struct {
    const Forest *forest;
    size_t columns;
    size_t slots;      // filled when last packed; some are empty since
    uint32_t *seat_at; // by slot
    uint32_t *slot_of; // by seat
    Matrix block_origins, shelf_origins;
    float *centres;      // blocks x columns x BLOCK
    float *lows, *highs; // shelves x columns x BLOCK
    Marks *slot_marks;   // by block
    Marks *box_marks;    // by shelf
} CentreIndex;

// A search for the best link of the cluster in `seat`, to an older one.
typedef struct {
    uint32_t seat;
    int32_t node; // of that cluster
    Link best;    // the link to beat, and then the answer
    size_t work;  // as for forest_gap
} LinkSearch;

CentreIndex *centre_index_new(const Forest *forest, GError **error);
void centre_index_free(CentreIndex *index);

// Follows forest_join, which merged `link` into the seat `kept`.
void centre_index_join(CentreIndex *index, Link link, uint32_t kept);

// Searches from neighbouring slots share their passes over memory. Many threads may call this. A
// cancelled job leaves the answers unfinished.
void centre_index_search_many(const CentreIndex *index, LinkSearch *searches, size_t count,
                              const Job *job);

// Uses all threads if the data is large enough.
void centre_index_search(const CentreIndex *index, LinkSearch *search);

// Whether a search from every slot is enough work to share among threads.
bool centre_index_is_large(const CentreIndex *index);

// Where a slot's or a box's first value is. Its others follow, BLOCK apart.
static inline size_t centre_index_offset(const CentreIndex *index, size_t place)
{
    return place / BLOCK * BLOCK * index->columns + place % BLOCK;
}

typedef struct {
    // Searches the block that the cluster is in, which usually leaves little to do in the others.
    void (*search_home)(const CentreIndex *index, LinkSearch *search);

    // Searches those other blocks of a shelf that have a bit in `blocks`.
    void (*search_shelf)(const CentreIndex *index, LinkSearch *search, size_t shelf,
                         uint64_t blocks);
} CentreIndexKernels;

SIMD_DECLARE(CentreIndexKernels, centre_index_kernels);
