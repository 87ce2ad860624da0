// The rows of two clusters that face each other are projected on the line between their means, and
// counted around each cluster's middle and halfway between.
#include "method/neighbours/kd_search.h"
#include "task/evidence/evidence.h"
#include "util/keyed.h"

// A row counts for 1 at a place, and for less and less up to this far from it, where the two
// middles are 1 apart.
static const double REACH = 0.25;

// An even spread of rows, which has no valley, is a little sparser in some places than in others.
// So a border is as likely a valley as not where it is this full, with this much to spare.
static const double EVEN_FULLNESS = 0.85;
static const double LINE_ALLOWANCE = 0.5;
static const double CONTACT_ALLOWANCE = 1;

// Taken off the count of a peak, since a row on its own is none.
static const double LONE_ROW = 0.75;

// Rings and spirals are drawn in few dimensions. In more, a count at the contact is mostly chance.
enum { MOST_DIMENSIONS_OF_SHAPES = 3 };

enum { CONTACT_ROWS = 16 }; // of each cluster, among which the closest pair is looked for

typedef struct {
    Matrix points;
    Matrix means;
    Matrix separations; // k x k squared distances between the means
    GArray **members;   // of uint32_t: each cluster's rows
    Matrix squares; // rows x k: from each row to each mean, its own being that of the other rows
} VoronoiCells;

// A row draws its own mean towards itself, which in many dimensions opens a gap even in noise.
static VoronoiCells cells_new(Matrix points, const uint32_t *labels, size_t k)
{
    VoronoiCells cells = {
        .points = points,
        .means = cluster_means(points, labels, k),
        .separations = matrix_new(k, k),
        .members = g_new(GArray *, k),
        .squares = matrix_new(points.rows, k),
    };
    for (size_t a = 0; a < k; a++) {
        cells.members[a] = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        const double *mean = matrix_row(cells.means, a);
        for (size_t b = 0; b < k; b++)
            matrix_row(cells.separations, a)[b] =
                squared_distance(mean, matrix_row(cells.means, b), points.columns);
        for (uint32_t row = 0; row < points.rows; row++) {
            matrix_row(cells.squares, row)[a] =
                squared_distance(matrix_row(points, row), mean, points.columns);
            if (labels[row] == a)
                g_array_append_val(cells.members[a], row);
        }
        double size = cells.members[a]->len;
        double stretch = size / fmax(size - 1, 1);
        for (guint i = 0; i < cells.members[a]->len; i++)
            matrix_row(cells.squares, g_array_index(cells.members[a], uint32_t, i))[a] *=
                stretch * stretch;
    }
    return cells;
}

static void cells_clear(VoronoiCells *cells)
{
    for (size_t cluster = 0; cluster < cells->means.rows; cluster++)
        g_array_unref(cells->members[cluster]);
    g_free(cells->members);
    matrix_clear(&cells->means);
    matrix_clear(&cells->separations);
    matrix_clear(&cells->squares);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VoronoiCells, cells_clear)

// No third mean is nearer to both than they are to each other (Toussaint, 1980).
static bool are_facing(Matrix separations, size_t a, size_t b)
{
    const double *from_a = matrix_row(separations, a);
    const double *from_b = matrix_row(separations, b);
    for (size_t third = 0; third < separations.rows; third++)
        if (from_a[third] < from_a[b] && from_b[third] < from_a[b])
            return false;
    return from_a[b] > 0;
}

// Whether a row, slid along the line until it is halfway, is nearest to a third mean. A border is
// narrower than its clusters, and such a row would count on one side only of the comparison.
static bool misses_border(Matrix separations, const double *squares, size_t own, size_t other,
                          double past_halfway)
{
    const double *from_own = matrix_row(separations, own);
    const double *from_other = matrix_row(separations, other);
    for (size_t third = 0; third < separations.rows; third++) {
        double gain = past_halfway * (from_own[other] + from_own[third] - from_other[third]);
        if (third != own && third != other && squares[third] + gain < squares[own])
            return true;
    }
    return false;
}

// Appends where the rows of `own` lie on the line, which runs in `direction` to `other`, and gives
// their middle.
static double project(const VoronoiCells *cells, size_t own, size_t other, int direction,
                      GArray *places)
{
    const GArray *members = cells->members[own];
    double sum = 0;
    for (guint i = 0; i < members->len; i++) {
        const double *squares = matrix_row(cells->squares, g_array_index(members, uint32_t, i));
        double past_halfway =
            (squares[own] - squares[other]) / (2 * matrix_row(cells->separations, own)[other]);
        double place = direction * past_halfway;
        sum += place;
        if (!misses_border(cells->separations, squares, own, other, past_halfway))
            g_array_append_val(places, place);
    }
    return sum / members->len;
}

// A sum of weights, and its variance by chance, which is the sum of their squares.
typedef struct {
    double sum, variance;
} Count;

static Count count_around(const GArray *places, double middle, double reach)
{
    Count count = {0};
    for (guint i = 0; i < places->len; i++) {
        double weight = fmax(1 - fabs(g_array_index(places, double, i) - middle) / reach, 0);
        count.sum += weight;
        count.variance += weight * weight;
    }
    return count;
}

typedef struct {
    size_t a, b;
    double depth, fullness;
} Border;

static Border border_along_line(const VoronoiCells *cells, size_t a, size_t b)
{
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(double));
    double from = project(cells, a, b, 1, places);
    double to = project(cells, b, a, -1, places);
    double reach = REACH * (to - from);
    Border border = {a, b, .depth = -LINE_ALLOWANCE, .fullness = 1};
    if (!(reach > 0))
        return border;
    Count first = count_around(places, from, reach);
    Count second = count_around(places, to, reach);
    Count peak = first.sum < second.sum ? first : second;
    Count valley = count_around(places, (from + to) / 2, reach);
    if (peak.sum > 0) {
        border.depth = (EVEN_FULLNESS * peak.sum - valley.sum - LONE_ROW) /
                           sqrt(peak.variance + valley.variance) -
                       LINE_ALLOWANCE;
        border.fullness = valley.sum / peak.sum;
    }
    return border;
}

// For g_free: the members of `own`, with those nearest to its border with `other` first.
static Keyed *nearest_to_border(const VoronoiCells *cells, size_t own, size_t other, size_t *count)
{
    const GArray *members = cells->members[own];
    Keyed *rows = g_new(Keyed, members->len);
    for (guint i = 0; i < members->len; i++) {
        uint32_t row = g_array_index(members, uint32_t, i);
        const double *squares = matrix_row(cells->squares, row);
        rows[i] = (Keyed){.value = squares[other] - squares[own], .index = row};
    }
    *count = MIN(members->len, CONTACT_ROWS);
    keyed_select(rows, members->len, *count - 1);
    return rows;
}

// For g_free: the point halfway between the closest two rows of the clusters.
static double *find_contact(const VoronoiCells *cells, size_t a, size_t b)
{
    size_t a_count, b_count, dimensions = cells->points.columns;
    g_autofree Keyed *of_a = nearest_to_border(cells, a, b, &a_count);
    g_autofree Keyed *of_b = nearest_to_border(cells, b, a, &b_count);
    double *contact = g_new0(double, dimensions);
    double least = INFINITY;
    for (size_t i = 0; i < a_count * b_count; i++) {
        const double *one = matrix_row(cells->points, of_a[i / b_count].index);
        const double *other = matrix_row(cells->points, of_b[i % b_count].index);
        double square = squared_distance(one, other, dimensions);
        for (size_t j = 0; square < least && j < dimensions; j++)
            contact[j] = (one[j] + other[j]) / 2;
        least = fmin(least, square);
    }
    return contact;
}

// A ball around the mean holds a third of the cluster. One as large around the contact, of which
// half is on the cluster's side, holds as many unless the rows thin out there. The row that makes
// the contact is left out, since it is there however wide the gap. Any other clears `empty`.
static double depth_at_contact(const VoronoiCells *cells, size_t cluster, const double *contact,
                               bool *empty)
{
    const GArray *members = cells->members[cluster];
    g_autofree Keyed *squares = g_new(Keyed, members->len);
    for (guint i = 0; i < members->len; i++)
        squares[i] = (Keyed){
            .value = matrix_row(cells->squares, g_array_index(members, uint32_t, i))[cluster]};
    size_t place = members->len / 3;
    double ball = keyed_select(squares, members->len, place);
    double at_mean = (double)place + 1;
    double at_contact = 0;
    for (guint i = 0; i < members->len; i++)
        at_contact +=
            squared_distance(matrix_row(cells->points, g_array_index(members, uint32_t, i)),
                             contact, cells->points.columns) <= ball;
    at_contact = fmax(at_contact - 1, 0);
    *empty &= at_contact == 0;
    return (at_mean - 2 * at_contact) / sqrt(at_mean + 4 * at_contact);
}

// For g_free: k x k. Whether one of the two is the second nearest mean to some row of the other.
static bool *find_adjacent(const VoronoiCells *cells, const uint32_t *labels)
{
    size_t k = cells->means.rows;
    bool *adjacent = g_new0(bool, (k * k));
    for (size_t row = 0; k > 1 && row < cells->points.rows; row++) {
        const double *squares = matrix_row(cells->squares, row);
        size_t own = labels[row], second = own == 0;
        if (own == k)
            continue;
        for (size_t other = 0; other < k; other++)
            if (other != own && !(squares[second] <= squares[other]) && !isnan(squares[other]))
                second = other;
        adjacent[own * k + second] = adjacent[second * k + own] = !isnan(squares[second]);
    }
    return adjacent;
}

static int by_depth(const void *a, const void *b)
{
    double first = ((const Border *)a)->depth;
    double second = ((const Border *)b)->depth;
    return (first > second) - (first < second);
}

// A line between two means may cross emptiness that the rows go round, as those of a ring do. So
// the rows must also thin out where the clusters come closest. That is all that can be asked of
// clusters that touch, but have a third between their means. If they do not touch, either will do.
static Border border_between(const VoronoiCells *cells, size_t a, size_t b, bool facing)
{
    g_autofree double *contact = find_contact(cells, a, b);
    bool empty = true;
    double depth = depth_at_contact(cells, a, contact, &empty);
    depth = fmin(depth, depth_at_contact(cells, b, contact, &empty));
    Border at_contact = {a, b, .depth = depth - CONTACT_ALLOWANCE, .fullness = 0};
    if (!facing && !empty)
        return at_contact;
    Border along_line = border_along_line(cells, a, b);
    if (!facing && !(along_line.depth > at_contact.depth))
        return at_contact;
    if (depth < 0 && cells->points.columns <= MOST_DIMENSIONS_OF_SHAPES)
        along_line.depth = fmin(along_line.depth, depth);
    return along_line;
}

// The borders that count are those that would join the clusters into one, the shallowest first.
Evidence evidence_across_borders(Matrix points, const uint32_t *labels, size_t k)
{
    g_auto(VoronoiCells) cells = cells_new(points, labels, k);
    g_autofree bool *adjacent = find_adjacent(&cells, labels);
    g_autoptr(GArray) borders = g_array_new(FALSE, FALSE, sizeof(Border));
    for (size_t a = 0; a < k; a++)
        for (size_t b = 0; b < a; b++) {
            bool facing = are_facing(cells.separations, a, b);
            if (facing || adjacent[a * k + b]) {
                Border border = border_between(&cells, a, b, facing);
                g_array_append_val(borders, border);
            }
        }
    g_array_sort(borders, by_depth);
    Evidence evidence = {0};
    g_autofree uint32_t *joined = disjoint_sets_new(k);
    for (guint i = 0; i < borders->len; i++) {
        Border border = g_array_index(borders, Border, i);
        uint32_t a = disjoint_sets_find(joined, (uint32_t)border.a);
        uint32_t b = disjoint_sets_find(joined, (uint32_t)border.b);
        if (a != b)
            evidence_add_border(&evidence, border.depth, border.fullness);
        joined[a] = b;
    }
    while (evidence.borders + 1 < k) // of clusters that are empty
        evidence_add_border(&evidence, -LINE_ALLOWANCE, 1);
    return evidence;
}
