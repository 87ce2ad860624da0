#include "method/scores/borders.h"

#include "method/scores/spread.h"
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

typedef struct {
    const Space *space;
    const Clustering *clustering;
    const uint32_t *rows;
    Matrix coordinates; // of the means: features x k
    Matrix separations; // k x k squared distances
} Census;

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

// A row draws its own mean towards itself, which in many dimensions opens a gap even in noise. So
// it is measured from the mean of the others.
static void count_rows(const void *context, size_t begin, size_t end, double *sums)
{
    const Census *census = context;
    size_t k = census->clustering->k;
    g_autofree double *buffer = g_new(double, census->coordinates.rows);
    g_autofree double *squares = g_new(double, k);
    for (const uint32_t *row = census->rows + begin; row < census->rows + end; row++) {
        size_t own = census->clustering->labels[*row];
        if (own == k)
            continue;
        square_distances(space_full_point(census->space, *row, buffer), census->coordinates,
                         squares);
        double size = (double)census->clustering->sizes[own];
        double stretch = size / MAX(size - 1, 1);
        Side *sides = (Side *)sums + own * k;
        for (size_t other = 0; other < k; other++) {
            double past_midpoint = (squares[own] * stretch * stretch - squares[other]) /
                                   (2 * matrix_row(census->separations, own)[other]);
            count_row(&sides[other].at_mean, past_midpoint + 0.5);
            count_row(&sides[other].at_midpoint, past_midpoint);
        }
    }
}

static Side *count_sides(Census census, size_t count, Job *job)
{
    g_auto(Matrix) means = spread_means(census.space, census.clustering);
    size_t k = means.rows;
    g_auto(Matrix) coordinates = matrix_new(means.columns, k);
    g_auto(Matrix) separations = matrix_new(k, k);
    for (size_t i = 0; i < matrix_size(means); i++)
        matrix_row(coordinates, i % means.columns)[i / means.columns] = means.values[i];
    for (size_t cluster = 0; cluster < k; cluster++)
        square_distances(matrix_row(means, cluster), coordinates, matrix_row(separations, cluster));
    census.coordinates = coordinates;
    census.separations = separations;

    size_t sum_count = k * k * (sizeof(Side) / sizeof(double));
    double *sums = g_new(double, sum_count);
    stripes_sum(&(Stripes){count, matrix_size(means), sum_count, count_rows, &census}, sums, job);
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
    bool *strays = g_new(bool, k);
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
    g_autofree Side *sides =
        count_sides((Census){.space = space, .clustering = clustering, .rows = rows}, count, job);
    g_autofree bool *strays = find_strays(clustering, rows, count);
    g_auto(Matrix) dips = matrix_new(k, k);
    for (size_t a = 0; a < k; a++)
        for (size_t b = 0; b < a; b++)
            matrix_row(dips, a)[b] =
                judge_pair(&borders, sides[a * k + b], sides[b * k + a], strays[a] || strays[b]);
    borders.groups = count_groups(dips, 0);
    borders.likely_groups = count_groups(dips, LIKELY_DIP);
    return borders;
}
