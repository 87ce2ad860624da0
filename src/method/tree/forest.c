#include "method/tree/forest.h"

#include "util/equal_rows.h"
#include "util/memory.h"

#include <float.h>
#include <string.h>

// Moves far-off columns to the origin and scales everything into [-1, 1]. Both steps are exact: a
// difference of numbers within a factor of two, and a power of two. Returns that power.
static int normalise(Matrix points, Matrix result)
{
    g_autofree double *shifts = g_memdup2(points.values, points.columns * sizeof(double));
    for (size_t row = 0; row < points.rows; row++) {
        const double *point = matrix_row(points, row);
        for (size_t i = 0; i < points.columns; i++)
            if (fabs(point[i] - shifts[i]) > fabs(shifts[i]) / 2)
                shifts[i] = 0;
    }
    double largest = DBL_MIN;
    for (size_t row = 0; row < points.rows; row++)
        for (size_t i = 0; i < points.columns; i++)
            largest = MAX(largest, fabs(matrix_row(points, row)[i] - shifts[i]));

    int exponent = ilogb(largest) + 1;
    double scale = ldexp(1, -exponent);
    for (size_t row = 0; row < points.rows; row++)
        for (size_t i = 0; i < points.columns; i++)
            matrix_row(result, row)[i] = (matrix_row(points, row)[i] - shifts[i]) * scale;
    return exponent;
}

// Keeps the first of each set of equal rows, and gives every row its seat.
static void seat_rows(Forest *forest)
{
    size_t count = equal_rows_find(forest->rows, forest->seat_of, forest->first_rows);
    for (uint32_t seat = 0; seat < count; seat++) {
        matrix_set_row(forest->rows, seat, matrix_row(forest->rows, forest->first_rows[seat]));
        forest->seats[seat] = (Seat){.node = NO_NODE, .last = seat, .next = NO_SEAT};
    }
    for (size_t row = 0; row < forest->rows.rows; row++) {
        Seat *seat = &forest->seats[forest->seat_of[row]];
        seat->size = ++seat->copies;
    }
    forest->rows.rows = count;
}

static uint32_t record(Forest *forest, Link link, uint32_t seat)
{
    Tree *tree = forest->tree;
    uint32_t node = (uint32_t)(tree->rows + forest->merged);
    tree->merges[forest->merged++] = (Merge){
        .left = link.older,
        .right = link.newer,
        .height = ldexp(sqrt(link.gap), forest->exponent),
        .size = tree_node_size(tree, link.older) + tree_node_size(tree, link.newer),
    };
    forest->seat_of[node] = seat;
    return node;
}

// In the order that link_precedes gives, which pairs them off into a balanced tree.
static void merge_equal_rows(Forest *forest)
{
    for (uint32_t node = 0; node < forest->tree->rows + forest->merged; node++) {
        uint32_t seat = forest->seat_of[node];
        uint32_t waiting = forest->seats[seat].node;
        if (waiting != NO_NODE)
            record(forest, link_between(node, waiting, 0), seat);
        forest->seats[seat].node = waiting == NO_NODE ? node : NO_NODE;
    }
}

bool forest_init(Forest *forest, Tree *tree, Matrix points, GError **error)
{
    *forest = (Forest){
        .tree = tree,
        .seats = g_new(Seat, points.rows),
        .seat_of = g_new(uint32_t, 2 * points.rows),
        .first_rows = g_new(uint32_t, points.rows),
    };
    forest->rows = matrix_alloc(points.rows, points.columns, error);
    if (!forest->rows.values)
        return false;
    forest->exponent = normalise(points, forest->rows);
    seat_rows(forest);
    merge_equal_rows(forest);

    forest->centres = matrix_alloc(forest->rows.rows, points.columns, error);
    if (!forest->centres.values)
        return false;
    matrix_copy(&forest->centres, forest->rows);
    return true;
}

void forest_clear(Forest *forest)
{
    memory_free(forest->rows.values);
    memory_free(forest->centres.values);
    g_free(forest->seats);
    g_free(forest->seat_of);
    g_free(forest->first_rows);
}

uint32_t forest_join(Forest *forest, Link link)
{
    uint32_t older = forest->seat_of[link.older];
    uint32_t newer = forest->seat_of[link.newer];
    uint32_t kept = forest->seats[newer].size > forest->seats[older].size ? newer : older;
    uint32_t vacated = kept == newer ? older : newer;
    Seat *host = &forest->seats[kept];
    Seat *guest = &forest->seats[vacated];

    host->size += guest->size;
    double pull = forest->tree->linkage == LINKAGE_MEDIAN ? 0.5 : (double)guest->size / host->size;
    double *centre = matrix_row(forest->centres, kept);
    const double *other = matrix_row(forest->centres, vacated);
    for (size_t i = 0; i < forest->centres.columns; i++)
        centre[i] += (other[i] - centre[i]) * pull;

    forest->seats[host->last].next = vacated;
    host->last = guest->last;
    host->node = record(forest, link, kept);
    guest->node = NO_NODE;
    return kept;
}

static double seat_distance(Matrix points, uint32_t a, uint32_t b, size_t *work)
{
    ++*work;
    return squared_distance(matrix_row(points, a), matrix_row(points, b), points.columns);
}

static double farthest_gap(const Forest *forest, uint32_t a, uint32_t b, double bound, size_t *work)
{
    double farthest = 0;
    for (uint32_t i = a; i != NO_SEAT && farthest <= bound; i = forest->seats[i].next)
        for (uint32_t j = b; j != NO_SEAT && farthest <= bound; j = forest->seats[j].next) {
            double gap = seat_distance(forest->rows, i, j, work);
            farthest = MAX(farthest, gap);
        }
    return farthest;
}

static double average_gap(const Forest *forest, uint32_t a, uint32_t b, size_t *work)
{
    const Seat *seats = forest->seats;
    double sum = 0;
    for (uint32_t i = a; i != NO_SEAT; i = seats[i].next)
        for (uint32_t j = b; j != NO_SEAT; j = seats[j].next)
            sum +=
                sqrt(seat_distance(forest->rows, i, j, work)) * seats[i].copies * seats[j].copies;
    double mean = sum / ((double)seats[a].size * seats[b].size);
    return mean * mean;
}

double forest_gap(const Forest *forest, uint32_t a, uint32_t b, double bound, size_t *work)
{
    double size_a = forest->seats[a].size;
    double size_b = forest->seats[b].size;
    switch (forest->tree->linkage) {
    case LINKAGE_COMPLETE:
        return farthest_gap(forest, a, b, bound, work);
    case LINKAGE_AVERAGE:
        return average_gap(forest, a, b, work);
    case LINKAGE_WARD:
        return seat_distance(forest->centres, a, b, work) *
               (2 * size_a * size_b / (size_a + size_b));
    default:
        return seat_distance(forest->centres, a, b, work);
    }
}
