// How good a clustering is. Distances are in all the features, also where three components were
// clustered, and noise is left out of those.
#pragma once

#include "method/clustering.h"
#include "space/space.h"

// The most rows whose silhouette is exact: in a sweep, and in the summary of one clustering.
enum { SILHOUETTE_SWEEP_LIMIT = 20000, SILHOUETTE_SUMMARY_LIMIT = 5000 };

// A score that is not defined (one cluster, a cluster for each row, no classes) is NaN.
typedef struct {
    double silhouette;
    size_t silhouette_rows; // how many rows it was measured on: all but the noise, or a sample
    double calinski_harabasz;
    double davies_bouldin;
    double purity;
    double adjusted_rand;
} Scores;

// Fills one for each of `count` clusterings of the space, whose silhouettes cost as much as one.
// That is exact up to `silhouette_limit` rows, and from a seeded sample beyond. Above 16 features
// the limit shrinks to keep the cost the same, but not below 500. The other scores take a few
// passes over the rows.
bool scores_measure(Scores *scores, const Space *space, const Clustering *const *clusterings,
                    size_t count, size_t silhouette_limit, Job *job, GError **error);

// How well clusters agree with the true classes. Noise is one more cluster, and rows that have no
// class do not count.

// Both are NaN without classes.
typedef struct {
    double purity; // the share of the rows that are of their cluster's largest class
    double adjusted_rand;
} Agreement;

// Takes time and memory in proportion to the rows, however many clusters and classes there are.
Agreement agreement_measure(Observations observations, const uint32_t *labels, size_t k);

// Of two clusterings of the same rows.
double adjusted_rand_between(const Clustering *one, const Clustering *other);

// From a table of k x classes.
double purity_of_counts(const uint32_t *counts, size_t k, size_t class_count);

// The purity of one cluster that holds every row; NaN without classes.
double purity_baseline(Observations observations);

// Which clusters of two clusterings of the same rows are alike, by the rows that they share.

typedef struct {
    size_t group, other;
    size_t rows;    // that are in both
    double jaccard; // those, as a share of the rows in either
} Overlap;

// An Overlap for each pair of clusters that share a row, by rising `group`, which is of the first.
GArray *overlaps_between(const Clustering *one, const Clustering *other, size_t rows);

// Gives each cluster a number, from 0, so that it has the number of its like in an earlier
// clustering. The pairs that share the most of their rows (by Jaccard's index) are matched first,
// and a cluster that is left over takes the lowest number that is free. `numbers[i]` are those of
// `earlier[i]`, or NULL for its own. The result is for g_free.
size_t *overlap_number(const Clustering *clustering, const Clustering *const *earlier,
                       size_t *const *numbers, size_t count, size_t rows);

// Rousseeuw's silhouette. A row's is (b - a) / max(a, b), where a is its mean distance to the rest
// of its cluster, and b its mean distance to the nearest other cluster; alone, it scores 0.
// Distances are in all the features, and noise is left out.

// Whether there are two clusters or more, and not one for each row.
bool clusters_can_be_scored(const size_t *sizes, size_t k);

// Sets the mean over rows in the scores of several clusterings of one space, for the price of one:
// the square of the rows, or of a seeded sample of `most`. It is NaN unless they can be scored.
bool silhouette_measure(Scores *scores, size_t most, const Space *space,
                        const Clustering *const *clusterings, size_t count, Job *job,
                        GError **error);

typedef struct {
    double *values;        // each row's; NaN for noise, and wherever the mean is not defined
    double *cluster_means; // NaN for an empty cluster
    double mean;
    size_t compared_rows; // how many rows each was measured against
    bool exact;           // those are all but the noise, and not a seeded sample of each cluster
} RowSilhouettes;

// Exact up to about 30,000 rows of 8 features. Beyond, the work stays about the same.
// Clear them even after a failure.
bool row_silhouettes_measure(RowSilhouettes *silhouettes, const Space *space,
                             const Clustering *clustering, Job *job, GError **error);
void row_silhouettes_clear(RowSilhouettes *silhouettes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowSilhouettes, row_silhouettes_clear)

// Where each cluster lies and how far its rows are from there, in all the features.

// Each array has an entry a cluster.
typedef struct {
    Matrix means;          // as full points; NaN for an empty cluster
    double *distance_sums; // of its rows from its mean
    double *square_sums;   // of the same distances
} Spread;

// Two passes over the rows. `distances` may be NULL, or receives each row's; NaN for noise.
Spread spread_measure(const Space *space, const Clustering *clustering, double *distances,
                      Job *job);
void spread_clear(Spread *spread);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spread, spread_clear)

// Davies and Bouldin's index: the mean over clusters of the worst overlap with another, which is
// their two radii together over the distance between their means.

// A radius is the rows' mean distance from their mean. Empty clusters, and pairs whose means are
// the same, do not count. It measures only the pairs that could be the worst.
double davies_bouldin(Matrix means, const size_t *sizes, const double *distance_sums, Job *job);

// Each cluster's most typical rows and its outliers, by their distance from its mean in all the
// features.

enum { MOST_EXEMPLARS = 10 };

// Of equally distant rows, the earlier comes first.
typedef struct {
    size_t count;
    size_t rows[MOST_EXEMPLARS]; // of the dataset
    double distances[MOST_EXEMPLARS];
} RowList;

typedef struct {
    RowList typical;      // the nearest first; never an outlier
    RowList outliers;     // the farthest first
    size_t outlier_count; // listed or not: rows more than 3 deviations beyond the mean distance
    double sse_share;     // its part of the sum of squares; NaN if that is 0
} Exemplars;

// Fills one for each cluster, in three passes over the rows.
bool exemplars_find(Exemplars *exemplars, const Space *space, const Clustering *clustering,
                    Job *job, GError **error);
