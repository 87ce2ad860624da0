// EM as a textbook has it: a table of rows x k shares, two passes for each covariance, the C
// library's exp and log, and densities from eigenvectors.
#pragma once

#include "method/mixture/mixture.h"

// Sets the weights, means and covariances. A component with no shares gets only its weight.
void brute_force_fit(Matrix points, Matrix shares, Mixture *mixture);

// Reads only those, and returns the mean log-likelihood.
double brute_force_share(Matrix points, const Mixture *mixture, Matrix shares);
