// Choosing where a run starts, and with which kind of covariance.
#pragma once

#include "method/mixture/em.h"
#include "method/options.h"

typedef struct {
    CovarianceKind kind; // never COVARIANCE_AUTO
    uint32_t seed;
    Mixture *mixture;   // for mixture_free: what `best` found, to go on from; else NULL
    size_t sample_rows; // on which it was chosen; 0 if that was all of them, or there was no choice
} MixtureStart;

// Runs each start briefly with each kind of covariance that the options allow, and takes the lowest
// BIC that is not of a collapsed fit. Its effort is counted, never timed, so the choice depends on
// the data and the options alone. `steps` are as for em_init.
bool mixture_choose_start(Matrix points, const MethodOptions *options, const double *steps,
                          MixtureStart *start, Job *job, GError **error);

// Such a fit is one of many, so it is made sooner, and its bells are at least a step wide.
static inline bool mixture_is_compared(const MethodOptions *options)
{
    return options->best || options->among_trials;
}
