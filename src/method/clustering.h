// Rows in clusters: what every method gives, and what scores, reports and pictures take.
// Rows and clusters count from 0 here, and from 1 wherever a person sees them.
#pragma once

#include "util/job.h"
#include "util/matrix.h"

#include <stdint.h>

// What is clustered: points as a Space makes them, whose squares neither overflow nor vanish.
// The memory is borrowed, and must outlive whatever is given it.
typedef struct {
    Matrix points;
    const int32_t *classes; // each row's class, negative for none; NULL without classes
    size_t class_count;
} Observations;

// Immutable and reference-counted. It borrows nothing.
typedef struct {
    size_t k;
    uint32_t *labels; // each row's cluster, or k for noise; from memory_alloc
    size_t *sizes;
    size_t noise;
    Matrix centres; // as points: the method's own, or else the means
    bool centres_are_means;
    bool converged; // false if the method was stopped at its limit, or is not at its end

    uint32_t *class_counts; // k x classes; NULL unless class_counts_fit
    double purity;          // NaN without classes
    double sse;             // of the rows that are not noise, from their centres
    double distance_sum;    // of the same distances, not squared
} Clustering;

// Takes over the arrays of `parts`, but copies the centres.
Clustering *clustering_new(Clustering parts);

// Takes over the labels, and works the rest out in a few passes. With NULL `centres`, the means.
Clustering *clustering_of_labels(Observations observations, uint32_t *labels, size_t k,
                                 const Matrix *centres);

// The clusters of some `rows` alone, whose `points` these are.
Clustering *clustering_of_sample(const Clustering *whole, const uint32_t *rows, Matrix points);

Clustering *clustering_ref(Clustering *clustering);
void clustering_unref(Clustering *clustering);

// Room for the labels of a step that is being looked at, where failure cannot be reported.
uint32_t *labels_new(size_t rows);

// Gives each point its nearest centre, the lowest on a tie, several times faster than a plain loop.
// The values must be ones that a run accepts. Uses all threads, or one inside a parallel region.
void assign_nearest(Matrix points, Matrix centres, uint32_t *labels);

// These take labels, and pass over the rows whose label is k or more.

// For matrix_clear: each cluster's mean row; NaN for an empty cluster.
Matrix cluster_means(Matrix values, const uint32_t *labels, size_t k);

// For g_free: k x classes, or NULL unless they fit.
uint32_t *cluster_class_counts(Observations observations, const uint32_t *labels, size_t k);

// Whether there are classes, and a table of k clusters against them is small enough to keep for
// every step of a run.
static inline bool class_counts_fit(Observations observations, size_t k)
{
    return observations.classes && k * observations.class_count <= 1 << 16;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clustering, clustering_unref)
