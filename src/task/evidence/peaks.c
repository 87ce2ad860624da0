// The densest path between any two rows lies in the spanning tree whose edges are no shorter than
// their ends' core distances (Campello, Moulavi and Sander, 2013). Taken from the shortest, each
// edge joins two parts, and is a valley if it is far longer than the edges within both.
#include "method/dbscan/dbscan.h"
#include "method/neighbours/kd_search.h"
#include "space/sample.h"
#include "task/evidence/evidence.h"
#include "util/keyed.h"

// Density is measured by 4, 8, ... 64 neighbours: few see a narrow gap, and many a shallow one. One
// count below those, and two above, serve only to measure the dimension.
enum { COUNTS = 8, FIRST_TRIED = 1, LAST_TRIED = 5, FEWEST_ROWS_PER_NEIGHBOUR = 4 };

// A peak holds at least so much. Smaller clusters can still show across their borders.
enum { FEWEST_EDGES = 3 };
static const double LEAST_SHARE = 0.01;

// Exact searches slow down with the dimensions.
enum { FEW_DIMENSIONS = 3, MOST_ROWS = 10000, MOST_ROWS_OF_MORE = 2000 };

// An edge's own squared length counts this much more than its ends' core distances, so that a
// narrow, empty gap shows (Chaudhuri and Dasgupta, 2010).
static const double GAP_WEIGHT = 1.5;

// The deepest of all the edges is looked at, and chance alone makes that about as deep as the first
// of these. Beside a far deeper valley, a dip within a cluster must reach half of its depth, up to
// the second.
static const double LEAST_ALLOWANCE = 2;
static const double MOST_ALLOWANCE = 3.5;

// Any chance gap cuts a line of rows, where in a plane the path goes round it. This is the
// log-likelihood that is allowed for that, times the log of the places at which it could be cut.
static const double LINE_CHANCE = 1.25;

// A row is far from its peak where the density is this many times lower than the peak's usual one.
// In a plane, that is 1 in 130 rows of a normal cloud.
static const double FAR_THINNING = 50;

// The densities that one count of neighbours gives.
typedef struct {
    const Density *density;
    double neighbours;
    double dimension; // of the rows at this scale
    double thinness;  // 1 where at a larger scale they form a line, and 0 for a plane or more
} Scale;

// Connected slots.
typedef struct {
    double edges, log_lengths;
    double deepest; // valley within it
} Part;

static double log_length_of(Edge edge)
{
    return log(fmax(GAP_WEIGHT * edge.gap, DBL_MIN)) / 2;
}

// Twice the neighbours lie 2^(1 / dimension) times as far.
static double dimension_between(const Density *fewer, const Density *more)
{
    double sum = 0;
    size_t count = 0;
    for (size_t slot = 0; slot < fewer->tree->points.rows; slot++)
        if (fewer->core_gaps[slot] > 0) {
            sum += log(more->core_gaps[slot] / fewer->core_gaps[slot]) / 2;
            count++;
        }
    return fmin(G_LN2 * (double)count / sum, (double)fewer->tree->points.columns);
}

// The log of how many times sparser it is at an edge than within a part.
static double thinning(const Scale *scale, Part part, double log_length)
{
    return scale->dimension * (log_length - part.log_lengths / part.edges);
}

// By the likelihood ratio of two rates of a Poisson process.
static double depth_beside(const Scale *scale, Part part, double log_length, double stretches)
{
    double fall = fmin(thinning(scale, part, log_length), DBL_MANT_DIG);
    double m = scale->neighbours;
    double ratio =
        (m + part.edges) * log((m * exp(fall) + part.edges) / (m + part.edges)) - m * fall;
    double chance = LINE_CHANCE * scale->thinness * log1p(stretches);
    return fmax(sqrt(2 * fmax(ratio - chance, 0)), part.deepest);
}

// What an edge shows.
typedef struct {
    double depth, fullness;
    double smaller; // of the two parts, in edges
} Saddle;

// For g_free: one for each edge.
static Saddle *measure_edges(const Scale *scale, const Edge *edges, size_t count)
{
    Saddle *saddles = g_new(Saddle, count);
    g_autofree uint32_t *sets = disjoint_sets_new(count + 1);
    g_autofree Part *parts = g_new0(Part, count + 1);
    double fewest = fmax(FEWEST_EDGES, LEAST_SHARE * (double)count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t from = disjoint_sets_find(sets, edges[i].from);
        uint32_t to = disjoint_sets_find(sets, edges[i].to);
        Part a = parts[from], b = parts[to];
        double log_length = log_length_of(edges[i]);
        Saddle saddle = {.depth = 0, .fullness = 1, .smaller = fmin(a.edges, b.edges)};
        if (saddle.smaller >= fewest) {
            double stretches = saddle.smaller / scale->neighbours;
            saddle.depth = fmin(depth_beside(scale, a, log_length, stretches),
                                depth_beside(scale, b, log_length, stretches));
            saddle.fullness =
                exp(-fmin(thinning(scale, a, log_length), thinning(scale, b, log_length)));
        }
        saddles[i] = saddle;
        sets[from] = to;
        parts[to] = (Part){.edges = a.edges + b.edges + 1,
                           .log_lengths = a.log_lengths + b.log_lengths + log_length,
                           .deepest = fmax(saddle.depth, fmax(a.deepest, b.deepest))};
    }
    return saddles;
}

// For g_free: the edges, the deepest first. Where only some valleys are wanted, sure ones go by
// the rows that they part, or a few far rows would use them up.
static Keyed *rank_saddles(const Saddle *saddles, size_t count, bool only_some)
{
    Keyed *order = g_new(Keyed, count);
    for (uint32_t i = 0; i < count; i++) {
        bool by_rows = only_some && saddles[i].depth > MOST_ALLOWANCE;
        order[i] = (Keyed){-(by_rows ? MOST_ALLOWANCE + saddles[i].smaller : saddles[i].depth), i};
    }
    keyed_rank(order, count);
    return order;
}

// Gives each of the `rows` its peak, once the `cut` edges are gone.
static void label_rows(Peaks *peaks, const uint32_t *rows, const Scale *scale, const Edge *edges,
                       const bool *cut)
{
    const KdTree *tree = scale->density->tree;
    size_t slots = tree->points.rows;
    g_autofree uint32_t *sets = disjoint_sets_new(slots);
    for (size_t i = 0; i + 1 < slots; i++)
        if (!cut[i])
            sets[disjoint_sets_find(sets, edges[i].from)] = disjoint_sets_find(sets, edges[i].to);
    g_autofree Part *parts = g_new0(Part, slots);
    for (size_t i = 0; i + 1 < slots; i++) {
        Part *part = &parts[disjoint_sets_find(sets, edges[i].from)];
        part->edges += !cut[i];
        part->log_lengths += cut[i] ? 0 : log_length_of(edges[i]);
    }
    g_autofree int32_t *numbers = g_new0(int32_t, slots);
    int32_t count = 0;
    for (uint32_t slot = 0; slot < slots; slot++)
        if (sets[slot] == slot)
            numbers[slot] = count++;
    for (size_t i = 0; i < tree->rows; i++) {
        uint32_t set = disjoint_sets_find(sets, tree->slot_of[i]);
        double fall = thinning(scale, parts[set], log(density_core_distance(scale->density, i)));
        peaks->basins[rows[i]] = fall > log(FAR_THINNING) ? count : numbers[set];
    }
}

// Replaces the peaks if this scale shows better supported ones.
static bool try_scale(Peaks *peaks, const uint32_t *rows, const Scale *scale, size_t k, Job *job,
                      GError **error)
{
    const KdTree *tree = scale->density->tree;
    size_t count = tree->points.rows - 1;
    g_autofree double *floors = g_new(double, count + 1); // no edge at a slot is shorter
    for (size_t slot = 0; slot <= count; slot++)
        floors[slot] = scale->density->core_gaps[slot] / GAP_WEIGHT;
    g_autofree Edge *edges = spanning_tree_new(tree, tree->first_rows, floors, job, error);
    if (!edges)
        return false;
    g_autofree Saddle *saddles = measure_edges(scale, edges, count);
    g_autofree Keyed *order = rank_saddles(saddles, count, k > 0);

    Evidence evidence = {0};
    g_autofree bool *cut = g_new0(bool, count);
    size_t shortest = count - 1;
    double allowance = LEAST_ALLOWANCE;
    for (const Keyed *edge = order; edge < order + count; edge++) {
        double depth = saddles[edge->index].depth - allowance;
        if (k > 0 ? evidence.borders + 1 == k : depth <= 0)
            break;
        evidence_add_border(&evidence, depth, saddles[edge->index].fullness);
        cut[edge->index] = true;
        shortest = MIN(shortest, edge->index);
        allowance = CLAMP(saddles[order->index].depth / 2, LEAST_ALLOWANCE, MOST_ALLOWANCE);
    }
    if (peaks->evidence.borders > 0 && evidence.support < peaks->evidence.support)
        return true;
    peaks->evidence = evidence;
    peaks->min_share = scale->neighbours / GAP_WEIGHT / (double)scale->density->rows;
    peaks->eps = sqrt(edges[shortest].gap);
    label_rows(peaks, rows, scale, edges, cut);
    return true;
}

bool peaks_find(Peaks *peaks, Matrix points, size_t k, Job *job, GError **error)
{
    *peaks = (Peaks){.basins = g_new(int32_t, points.rows)};
    memset(peaks->basins, -1, points.rows * sizeof *peaks->basins);
    size_t most_rows = points.columns <= FEW_DIMENSIONS ? MOST_ROWS : MOST_ROWS_OF_MORE;
    g_auto(Matrix) sample = matrix_new(MIN(points.rows, most_rows), points.columns);
    g_autofree uint32_t *rows = sample_rows(points.rows, sample.rows);
    matrix_gather(sample, points, rows);

    g_autoptr(GPtrArray) densities = g_ptr_array_new_with_free_func((GDestroyNotify)density_free);
    for (size_t neighbours = 2;
         densities->len < COUNTS && neighbours * FEWEST_ROWS_PER_NEIGHBOUR <= sample.rows;
         neighbours *= 2) {
        Density *density = density_new(sample, neighbours + 1, job, error);
        if (!density)
            return false;
        g_ptr_array_add(densities, density);
    }
    const Density *const *all = (const Density *const *)densities->pdata;
    for (size_t i = FIRST_TRIED; i <= LAST_TRIED && i < densities->len; i++) {
        size_t larger = MIN(i + 2, densities->len - 1);
        Scale scale = {
            .density = all[i],
            .neighbours = (double)all[i]->min_rows - 1,
            .dimension = dimension_between(all[i - 1], all[i]),
            .thinness = fmin(fmax(2 - dimension_between(all[larger - 1], all[larger]), 0), 1),
        };
        if (all[i]->tree->points.rows > 1 && !try_scale(peaks, rows, &scale, k, job, error))
            return false;
    }
    return true;
}
