#include "method/tree/pairwise.h"

#include "method/neighbours/tile.h"
#include "util/blocks.h"
#include "util/memory.h"

// A thread measures a band of clusters against each tile while that is in the cache.
enum { BAND = 16, THREADED_VALUES = 1 << 14, LOOKAHEAD = 24 };

// A cluster, and its row and column of the matrix.
typedef struct {
    uint32_t node;
    uint32_t line;
} Listed;

struct Pairwise {
    const Forest *forest;
    bool averages;  // the cells hold mean distances, and otherwise greatest squared distances
    double *cells;  // below the diagonal, row after row
    Listed *listed; // by rising line
    size_t count;
    uint32_t *line_of;   // by seat
    uint32_t first_made; // the node of the first merge that the matrix follows
    Link newest;         // the best link of the last cluster made
};

// The distinct rows, cluster after cluster.
typedef struct {
    Matrix rows;
    double *tiles; // the same values, as the kernel reads them
    double *copies;
    uint32_t *lines;
    uint32_t *starts; // by line, and one past the last
} Members;

static double *cell(const Pairwise *pairwise, size_t a, size_t b)
{
    size_t row = MAX(a, b);
    return pairwise->cells + row * (row - 1) / 2 + MIN(a, b);
}

static void members_clear(Members *members)
{
    memory_free(members->tiles);
    g_free(members->copies);
    g_free(members->lines);
    g_free(members->starts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Members, members_clear)

static bool members_init(Members *members, const Pairwise *pairwise, GError **error)
{
    const Forest *forest = pairwise->forest;
    size_t count = forest->rows.rows;
    size_t columns = forest->rows.columns;
    size_t values = (count + TILE_ROWS) * columns;
    members->tiles = memory_new(double, 2 * values, error);
    if (!members->tiles)
        return false;
    memset(members->tiles, 0, values * sizeof(double));
    members->rows = (Matrix){members->tiles + values, count, columns};
    members->copies = g_new(double, count);
    members->lines = g_new(uint32_t, count);
    members->starts = g_new0(uint32_t, pairwise->count + 1);

    uint32_t at = 0;
    for (uint32_t line = 0; line < pairwise->count; line++) {
        uint32_t seat = forest->seat_of[pairwise->listed[line].node];
        for (; seat != NO_SEAT; seat = forest->seats[seat].next, at++) {
            double *tile = members->tiles + (at - at % TILE_ROWS) * columns + at % TILE_ROWS;
            for (size_t i = 0; i < columns; i++)
                tile[i * TILE_ROWS] = matrix_row(members->rows, at)[i] =
                    matrix_row(forest->rows, seat)[i];
            members->copies[at] = forest->seats[seat].copies;
            members->lines[at] = line;
        }
        members->starts[line + 1] = at;
    }
    return true;
}

// Adds the tile that starts at row `first` to a cluster's cells.
static void measure_tile(const Pairwise *pairwise, const Members *members, size_t line,
                         size_t first, const TileKernels *kernels)
{
    size_t start = members->starts[line];
    Matrix own = matrix_slice(members->rows, start, members->starts[line + 1] - start);
    TileValues *tile = (TileValues *)(members->tiles + first * own.columns);
    TileValues totals;
    if (pairwise->averages)
        kernels->sum_distances(tile, own, members->copies + start, totals);
    else
        kernels->greatest_squares(tile, own, totals);
    double *cells = cell(pairwise, line, 0);
    for (size_t row = first; row < MIN(first + TILE_ROWS, start); row++) {
        double *target = &cells[members->lines[row]];
        double total = totals[row - first];
        *target = pairwise->averages ? *target + total * members->copies[row] : MAX(*target, total);
    }
}

static double line_size(const Pairwise *pairwise, size_t line)
{
    return tree_node_size(pairwise->forest->tree, pairwise->listed[line].node);
}

static void measure_band(const Pairwise *pairwise, const Members *members, size_t from, size_t to,
                         const Job *job)
{
    const TileKernels *kernels = SIMD_PICK(tile_kernels);
    for (size_t line = from; line < to; line++)
        memset(cell(pairwise, line, 0), 0, line * sizeof(double));
    for (size_t first = 0; first < members->starts[to - 1] && !job_cancelled(job);
         first += TILE_ROWS)
        for (size_t line = from; line < to; line++)
            if (first < members->starts[line])
                measure_tile(pairwise, members, line, first, kernels);
    for (size_t line = from; line < to && pairwise->averages; line++)
        for (size_t other = 0; other < line; other++)
            *cell(pairwise, line, other) /= line_size(pairwise, line) * line_size(pairwise, other);
}

static bool measure_all(Pairwise *pairwise, Job *job, GError **error)
{
    g_auto(Members) members = {0};
    size_t pairs = pairwise->count * (pairwise->count - 1) / 2;
    pairwise->cells = memory_new(double, pairs, error);
    if (!pairwise->cells || !members_init(&members, pairwise, error))
        return false;

    size_t bands = blocks_needed(pairwise->count, BAND);
    bool large = matrix_size(members.rows) >= THREADED_VALUES;
#pragma omp parallel for schedule(dynamic) if (large)
    for (size_t band = 0; band < bands; band++) {
        size_t from = (bands - 1 - band) * BAND; // the longest first
        if (!job_cancelled(job))
            measure_band(pairwise, &members, from, MIN(from + BAND, pairwise->count), job);
    }
    return job_continues(job, error);
}

Pairwise *pairwise_new(const Forest *forest, Job *job, GError **error)
{
    g_autoptr(Pairwise) pairwise = g_new(Pairwise, 1);
    *pairwise = (Pairwise){
        .forest = forest,
        .averages = forest->tree->linkage == LINKAGE_AVERAGE,
        .listed = g_new0(Listed, forest_clusters(forest) + LOOKAHEAD),
        .line_of = g_new(uint32_t, forest->rows.rows),
        .first_made = (uint32_t)(forest->tree->rows + forest->merged),
        .newest = NO_LINK,
    };
    // By age, so that a cluster's distances to older ones lie side by side.
    for (uint32_t node = 0; node < pairwise->first_made; node++) {
        if (forest_holds(forest, node)) {
            uint32_t line = (uint32_t)pairwise->count++;
            pairwise->listed[line] = (Listed){node, line};
            pairwise->line_of[forest->seat_of[node]] = line;
        }
    }
    return measure_all(pairwise, job, error) ? g_steal_pointer(&pairwise) : NULL;
}

void pairwise_free(Pairwise *pairwise)
{
    memory_free(pairwise->cells);
    g_free(pairwise->listed);
    g_free(pairwise->line_of);
    g_free(pairwise);
}

static void consider(const Pairwise *pairwise, Link *best, uint32_t node, Listed other,
                     double value)
{
    Link link = {pairwise->averages ? value * value : value, node, other.node};
    if (link_precedes(link, *best))
        *best = link;
}

void pairwise_join(Pairwise *pairwise, Link link, uint32_t kept)
{
    const Forest *forest = pairwise->forest;
    const Seat *seat = &forest->seats[kept];
    uint32_t older = pairwise->line_of[forest->seat_of[link.older]];
    uint32_t newer = pairwise->line_of[forest->seat_of[link.newer]];
    double pull = (double)tree_node_size(forest->tree, link.older) / seat->size;

    // The higher line has more of its cells in a row, where they are cheap to reach.
    uint32_t line = MAX(older, newer);
    Link best = NO_LINK;
    size_t count = 0;
    for (size_t i = 0; i < pairwise->count; i++) {
        Listed other = pairwise->listed[i];
        __builtin_prefetch(cell(pairwise, older, pairwise->listed[i + LOOKAHEAD].line));
        __builtin_prefetch(cell(pairwise, newer, pairwise->listed[i + LOOKAHEAD].line));
        if (other.line == line) {
            pairwise->listed[count++] = (Listed){seat->node, line};
        } else if (other.line != MIN(older, newer)) {
            double a = *cell(pairwise, newer, other.line);
            double b = *cell(pairwise, older, other.line);
            double value = pairwise->averages ? a + (b - a) * pull : MAX(a, b);
            *cell(pairwise, line, other.line) = value;
            consider(pairwise, &best, seat->node, other, value);
            pairwise->listed[count++] = other;
        }
    }
    pairwise->count = count;
    pairwise->line_of[kept] = line;
    pairwise->newest = best;
}

Link pairwise_nearest(const Pairwise *pairwise, uint32_t seat)
{
    const Forest *forest = pairwise->forest;
    uint32_t node = forest->seats[seat].node;
    if (pairwise->newest.newer == node && forest_holds(forest, pairwise->newest.older))
        return pairwise->newest;

    // A cluster that was there from the start has no older one on a higher line.
    uint32_t line = pairwise->line_of[seat];
    uint32_t end = node < pairwise->first_made ? line : UINT32_MAX;
    Link best = NO_LINK;
    for (size_t i = 0; i < pairwise->count && pairwise->listed[i].line < end; i++) {
        Listed other = pairwise->listed[i];
        if (other.node < node)
            consider(pairwise, &best, node, other, *cell(pairwise, line, other.line));
    }
    return best;
}
