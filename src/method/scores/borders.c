#include "method/scores/borders.h"

#include "method/scores/scores.h"
#include "util/stripes.h"

// A row counts for 1 at a place, and for less and less up to this far from it, where the means are
// 1 apart. The slope keeps rounded values from making dips of their own.
static const double REACH = 1.0 / 3;

// A cluster of fewer rows can never show a dip. Together, strays may be this share of the rows.
enum { FEWEST_ROWS = 8 };
static const double MOST_STRAYS = 0.05;

// A sum of weights, and its variance by chance, which is the sum of their squares.
typedef struct {
    double sum;
    double variance;
} Count;

// One cluster's rows, on the line to another.
typedef struct {
    Count at_mean;
    Count at_midpoint;
} Side;

// Where the means are, and the rows that are to be counted between them.
typedef struct {
    const Space *space;
    const Clustering *clustering;
    const uint32_t *rows;
    Matrix coordinates; // of the means: features x k
    Matrix separations; // k x k squared distances
    bool *neighbours;   // k x k
    double *errors;     // the squared distance by which each mean is off by chance
} Layout;

// To all the means at once, which the compiler can do in vectors.
static void square_distances(const double *point, Matrix coordinates, double *restrict squares)
{
    memset(squares, 0, coordinates.columns * sizeof *squares);
    for (size_t feature = 0; feature < coordinates.rows; feature++) {
        const double *means = matrix_row(coordinates, feature);
        for (size_t i = 0; i < coordinates.columns; i++)
            squares[i] += (point[feature] - means[i]) * (point[feature] - means[i]);
    }
}

static void count_row(Count *count, double offset)
{
    double weight = 1 - fabs(offset) / REACH;
    if (weight > 0) {
        count->sum += weight;
        count->variance += weight * weight;
    }
}

// Whether a row, slid along the line from its own mean to the other until it is halfway, is nearest
// to a third mean. Borders are narrower than clusters, the more so in many dimensions, and such a
// row would count on one side only of the comparison.
static bool misses_border(Matrix separations, const double *squares, size_t own, size_t other,
                          double past_midpoint)
{
    const double *from_own = matrix_row(separations, own);
    const double *from_other = matrix_row(separations, other);
    for (size_t third = 0; third < separations.rows; third++) {
        double gain = past_midpoint * (from_own[other] + from_own[third] - from_other[third]);
        if (third != own && third != other && squares[third] + gain < squares[own])
            return true;
    }
    return false;
}

// A row draws its own mean towards itself, which in many dimensions opens a gap even in noise. So
// it is measured from the mean of the others. The means' own errors, which make them seem farther
// apart than they are and so would close a true gap, are taken off.
static void count_rows(const void *context, size_t begin, size_t end, double *sums)
{
    const Layout *layout = context;
    size_t k = layout->clustering->k;
    g_autofree double *buffer = g_new(double, layout->coordinates.rows);
    g_autofree double *squares = g_new(double, k);
    for (const uint32_t *row = layout->rows + begin; row < layout->rows + end; row++) {
        size_t own = layout->clustering->labels[*row];
        if (own == k)
            continue;
        square_distances(space_full_point(layout->space, *row, buffer), layout->coordinates,
                         squares);
        double size = (double)layout->clustering->sizes[own];
        double stretch = size / MAX(size - 1, 1);
        squares[own] *= stretch * stretch;
        Side *sides = (Side *)sums + own * k;
        for (size_t other = 0; other < k; other++) {
            if (!layout->neighbours[own * k + other])
                continue;
            double lead = squares[own] - squares[other];
            double separation = matrix_row(layout->separations, own)[other];
            if (misses_border(layout->separations, squares, own, other, lead / (2 * separation)))
                continue;
            double errors = MIN(layout->errors[own] + layout->errors[other], separation / 2);
            double past_midpoint =
                (lead - layout->errors[own] + layout->errors[other]) / (2 * (separation - errors));
            count_row(&sides[other].at_mean, past_midpoint + 0.5);
            count_row(&sides[other].at_midpoint, past_midpoint);
        }
    }
}

// No third mean is nearer to both than they are to each other (Toussaint, 1980).
static bool are_neighbours(Matrix separations, size_t a, size_t b)
{
    const double *from_a = matrix_row(separations, a);
    const double *from_b = matrix_row(separations, b);
    for (size_t third = 0; third < separations.rows; third++)
        if (from_a[third] < from_a[b] && from_b[third] < from_a[b])
            return false;
    return a != b && !isnan(from_a[b]);
}

static Layout layout_new(const Space *space, const Clustering *clustering, const uint32_t *rows)
{
    g_auto(Spread) spread = spread_measure(space, clustering, NULL, NULL);
    Matrix means = spread.means;
    size_t k = means.rows;
    Layout layout = {
        .space = space,
        .clustering = clustering,
        .rows = rows,
        .coordinates = matrix_new(means.columns, k),
        .separations = matrix_new(k, k),
        .neighbours = g_new0(bool, (k * k)),
        .errors = g_new(double, k),
    };
    for (size_t cluster = 0; cluster < k; cluster++) {
        double size = (double)clustering->sizes[cluster];
        layout.errors[cluster] = size > 1 ? spread.square_sums[cluster] / (size * (size - 1)) : 0;
    }
    for (size_t cluster = 0; cluster < k; cluster++)
        for (size_t feature = 0; feature < means.columns; feature++)
            matrix_row(layout.coordinates, feature)[cluster] = matrix_row(means, cluster)[feature];
    for (size_t cluster = 0; cluster < k; cluster++)
        square_distances(matrix_row(means, cluster), layout.coordinates,
                         matrix_row(layout.separations, cluster));
    for (size_t a = 0; a < k; a++)
        for (size_t b = 0; b < k; b++)
            layout.neighbours[a * k + b] = are_neighbours(layout.separations, a, b);
    return layout;
}

static void layout_clear(Layout *layout)
{
    matrix_clear(&layout->coordinates);
    matrix_clear(&layout->separations);
    g_free(layout->neighbours);
    g_free(layout->errors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

// For g_free: k x k.
static Side *count_sides(const Layout *layout, size_t count, Job *job)
{
    size_t sum_count = matrix_size(layout->separations) * (sizeof(Side) / sizeof(double));
    double *sums = g_new(double, sum_count);
    Stripes stripes = {.rows = count,
                       .row_cost = matrix_size(layout->coordinates),
                       .sum_count = sum_count,
                       .work = count_rows,
                       .context = layout};
    stripes_sum(&stripes, sums, job);
    return (Side *)sums;
}

// For g_free: which clusters are strays, judged by their rows among those listed.
static bool *find_strays(const Clustering *clustering, const uint32_t *rows, size_t count)
{
    size_t k = clustering->k;
    g_autofree size_t *sizes = g_new0(size_t, k + 1);
    for (size_t i = 0; i < count; i++)
        sizes[clustering->labels[rows[i]]]++;
    size_t stray_rows = 0;
    for (size_t cluster = 0; cluster < k; cluster++)
        stray_rows += sizes[cluster] < FEWEST_ROWS ? sizes[cluster] : 0;
    bool *strays = g_new0(bool, k);
    for (size_t cluster = 0; cluster < k; cluster++)
        strays[cluster] =
            sizes[cluster] < FEWEST_ROWS && (double)stray_rows <= MOST_STRAYS * (double)count;
    return strays;
}

// Gives the dip.
static double judge_pair(Borders *borders, Side a, Side b, bool with_stray)
{
    Count peak = a.at_mean.sum < b.at_mean.sum ? a.at_mean : b.at_mean;
    Count border = {a.at_midpoint.sum + b.at_midpoint.sum,
                    a.at_midpoint.variance + b.at_midpoint.variance};
    double variance = peak.variance + border.variance;
    double dip = variance > 0 ? (peak.sum - border.sum) / sqrt(variance) : 0;
    if (!with_stray || border.sum > 0) {
        borders->least_dip = fmin(borders->least_dip, dip);
        borders->fullest_share = fmax(borders->fullest_share, border.sum / peak.sum);
    }
    return dip;
}

// Joins the pairs whose dip is below `least`.
static size_t count_groups(Matrix dips, double least)
{
    size_t k = dips.rows;
    g_autofree size_t *groups = g_new0(size_t, k);
    size_t count = k;
    for (size_t a = 0; a < k; a++) {
        groups[a] = a;
        for (size_t b = 0; b < a; b++) {
            size_t joining = groups[b];
            if (joining == a || matrix_row(dips, a)[b] >= least)
                continue;
            for (size_t earlier = 0; earlier < a; earlier++)
                if (groups[earlier] == joining)
                    groups[earlier] = a;
            count--;
        }
    }
    return count;
}

Borders borders_measure(const Space *space, const Clustering *clustering, const uint32_t *rows,
                        size_t count, Job *job)
{
    size_t k = clustering->k;
    Borders borders = {.least_dip = NAN, .fullest_share = NAN, .groups = k, .likely_groups = 1};
    if (k < 2 || k > BORDERS_MOST_CLUSTERS)
        return borders;
    g_auto(Layout) layout = layout_new(space, clustering, rows);
    g_autofree Side *sides = count_sides(&layout, count, job);
    g_autofree bool *strays = find_strays(clustering, rows, count);
    g_auto(Matrix) dips = matrix_new(k, k);
    for (size_t a = 0; a < k; a++)
        for (size_t b = 0; b < a; b++)
            matrix_row(dips, a)[b] = layout.neighbours[a * k + b]
                                         ? judge_pair(&borders, sides[a * k + b], sides[b * k + a],
                                                      strays[a] || strays[b])
                                         : INFINITY;
    borders.groups = count_groups(dips, 0);
    borders.likely_groups = count_groups(dips, LIKELY_DIP);
    return borders;
}
