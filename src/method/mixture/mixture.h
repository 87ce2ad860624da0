// The parameters of a Gaussian mixture: a weight, a mean and a covariance for each component.
#pragma once

#include "util/error.h"
#include "util/matrix.h"

typedef enum { COVARIANCE_FULL, COVARIANCE_DIAGONAL, COVARIANCE_SPHERICAL } CovarianceKind;
extern const char *const covariance_names[]; // NULL-terminated

// Whoever changes a weight or a covariance calls mixture_prepare.
typedef struct {
    CovarianceKind kind;
    double *weights;    // k, adding up to 1; that of an empty component is 0
    Matrix means;       // k x d
    Matrix covariances; // k x covariance_size: a symmetric matrix, d variances, or one

    // What follows from those. A point's log density is log_peak - |whitening (x - mean)|^2 / 2.
    Matrix whitening;  // k x d^2 (lower triangular) for full covariances, else k x d (diagonal)
    double *log_peaks; // k, with the weight included
} Mixture;

// d^2, d or 1.
size_t covariance_size(CovarianceKind kind, size_t dimensions);

// The fewest rows that can vary along every axis of a bell.
size_t rows_for_a_shape(CovarianceKind kind, size_t dimensions);

// Copies saved parameters, or says why they are no mixture. The copy shares rows out exactly as
// the original did. `covariances` is laid out as above.
Mixture *mixture_from_parameters(CovarianceKind kind, const double *weights, Matrix means,
                                 Matrix covariances, GError **error);

// With its values unset.
Mixture *mixture_new(CovarianceKind kind, size_t k, size_t dimensions, GError **error);
Mixture *mixture_copy(const Mixture *mixture, GError **error);
void mixture_copy_component(Mixture *to, size_t cluster, const Mixture *from, size_t original);
void mixture_free(Mixture *mixture);

// Sets what follows from a component's parameters. False unless its covariance is positive
// definite.
bool mixture_prepare(Mixture *mixture, size_t cluster);

// Keeps its weight and covariance, except that an empty component gets a fair weight.
void mixture_move_mean(Mixture *mixture, size_t cluster, const double *position);

// Gives a component of `into` the weight, mean and covariance of `a` and `b` together, and prepares
// it. It may be `a` itself.
bool mixture_merge(Mixture *into, size_t cluster, const Mixture *from, size_t a, size_t b);

// Half the logarithm of the determinant of a component's covariance.
double mixture_log_volume(const Mixture *mixture, size_t cluster);

// Adds the gradient of a component's log density at a point to `sum`.
void mixture_gradient(const Mixture *mixture, size_t cluster, const double *point, double *sum);

// Writes a component's covariance out as a d x d matrix, whatever its kind.
void mixture_covariance(const Mixture *mixture, size_t cluster, Matrix covariance);

// The Bayesian information criterion, from the mean log-likelihood of the rows. Lower is better.
double mixture_bic(const Mixture *mixture, double log_likelihood, size_t rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mixture, mixture_free)
