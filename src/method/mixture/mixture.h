// The parameters of a Gaussian mixture: a weight, a mean and a covariance for each component.
#pragma once

#include "util/error.h"
#include "util/matrix.h"

#include <stdint.h>

typedef enum {
    COVARIANCE_FULL,
    COVARIANCE_DIAGONAL,
    COVARIANCE_SPHERICAL,
    COVARIANCE_TIED, // one full covariance, of which each component has a copy
    COVARIANCE_AUTO, // only in options: whichever of the others gives the lowest BIC
} CovarianceKind;

extern const char *const covariance_names[]; // NULL-terminated

static inline bool covariance_is_matrix(CovarianceKind kind)
{
    return kind == COVARIANCE_FULL || kind == COVARIANCE_TIED;
}

// Whoever changes a weight or a covariance calls mixture_prepare.
typedef struct {
    CovarianceKind kind;
    double *weights;    // k, adding up to 1; that of an empty component is 0
    Matrix means;       // k x d
    Matrix covariances; // k x covariance_size: a symmetric matrix, d variances, or one

    // What follows from those. A point's log density is log_peak - |whitening (x - mean)|^2 / 2.
    Matrix whitening;  // k x d^2 (lower triangular) for a matrix, else k x d (diagonal)
    double *log_peaks; // k, with the weight included
} Mixture;

// Whether a component's rows gave it a shape. Where they did not, the ridge stands in.
typedef enum {
    COMPONENT_SOUND,
    COMPONENT_FLAT,         // its rows do not vary in some direction, as with a constant feature
    COMPONENT_EQUAL_ROWS,   // it has shrunk onto copies of one row
    COMPONENT_TOO_FEW_ROWS, // one, or for a full covariance no more than there are features
    COMPONENT_EMPTY,        // it has no share of any row, and stays where it was
} ComponentState;

// d^2, d or 1.
size_t covariance_size(CovarianceKind kind, size_t dimensions);

// The fewest rows that can vary along every axis of k bells.
size_t rows_for_shapes(CovarianceKind kind, size_t k, size_t dimensions);

// Whether a mixture of this size is within the limits.
bool mixture_check_size(CovarianceKind kind, size_t k, size_t dimensions, GError **error);

// Copies saved parameters, or says why they are no mixture. The copy shares rows out exactly as
// the original did. The matrices are finite and laid out as above, as saved_matrix ensures.
Mixture *mixture_from_parameters(CovarianceKind kind, const double *weights, Matrix means,
                                 Matrix covariances, GError **error);

// With its values unset.
Mixture *mixture_new(CovarianceKind kind, size_t k, size_t dimensions, GError **error);
Mixture *mixture_copy(const Mixture *mixture, GError **error);
void mixture_free(Mixture *mixture);

// Sets what follows from a component's parameters. False unless its covariance is positive
// definite.
bool mixture_prepare(Mixture *mixture, size_t cluster);

// A copy with these means. A component that they move keeps its weight and covariance, except that
// an empty one gets a fair weight.
Mixture *mixture_moved(const Mixture *mixture, Matrix means, GError **error);

// For matrix_clear: the points in the coordinates in which a component is a ball of variance 1.
Matrix mixture_whiten(const Mixture *mixture, size_t cluster, Matrix points);

// A component's variance along an axis when all the other coordinates are held still.
double mixture_narrowest_variance(const Mixture *mixture, size_t cluster, size_t axis);

// How many free numbers it has.
size_t mixture_parameters(const Mixture *mixture);

// The Bayesian information criterion, from the mean log-likelihood of the rows. Lower is better.
double mixture_bic(const Mixture *mixture, double log_likelihood, size_t rows);

// Cholesky's A = L L'. Sets `inverse` to that of L, which is lower triangular too. Both matrices
// are n x n. False unless `matrix` is positive definite. Takes about n^3 operations.
bool cholesky_inverse_factor(Matrix matrix, Matrix inverse);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mixture, mixture_free)

// How the rows are shared out is a pure function of the mixture. These use all threads, or one when
// called inside a parallel region, and a row's answer does not depend on the rows beside it.

// A row's two largest shares, the largest first. A cluster whose share is 0 may be any.
typedef struct {
    uint32_t clusters[2];
    float shares[2];
} TopShares;

// Gives each point the cluster of its largest share, the lowest number on a tie.
void mixture_assign(const Mixture *mixture, Matrix points, uint32_t *labels);

void mixture_top_shares(const Mixture *mixture, Matrix points, TopShares *tops);
