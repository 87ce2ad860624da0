// The map from a dataset's values to standard values, which are centred and of a size near 1.
#pragma once

#include "table/dataset.h"

typedef enum { SCALE_Z, SCALE_NONE } Scaling;

// A standard value is (value - mean) * factor - bias. The arrays have one entry a feature.
typedef struct {
    Matrix values; // borrowed
    double *means;
    double *deviations; // 0 for a constant feature
    double *scales;     // the deviations, or a text column's; with SCALE_NONE, all are `unit`
    double *factors;    // 1 / scale, and 0 for a scale of 0
    double *biases;     // the part of the mean that was lost in rounding it
    double unit;        // 1; with SCALE_NONE, the power of two that brings the data near 1
    double sum_squares; // of all standard values
} Standardiser;

// Two passes over `values`, which are the dataset's or made from them. Fails for values that double
// precision cannot cluster. Clear it even then.
bool standardiser_init(Standardiser *standardiser, const Dataset *dataset, Matrix values,
                       Scaling scaling, int ddof, Job *job, GError **error);

// Whether there are many features, and they look to be measured in one unit, as pixels, counts, a
// series and an embedding are: nearly all of their ranges have some value in common.
bool features_share_unit(Matrix values);

// With no rows and arrays of zeros, to be filled in.
Standardiser standardiser_new(size_t features);
void standardiser_set_scale(Standardiser *standardiser, size_t feature, double scale);

static inline void standardiser_clear(Standardiser *standardiser)
{
    g_free(standardiser->means);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Standardiser, standardiser_clear)

static inline double standard_from_value(const Standardiser *standardiser, size_t feature,
                                         double value)
{
    return (value - standardiser->means[feature]) * standardiser->factors[feature] -
           standardiser->biases[feature];
}

static inline double standard_to_value(const Standardiser *standardiser, size_t feature,
                                       double standard)
{
    return (standard + standardiser->biases[feature]) * standardiser->scales[feature] +
           standardiser->means[feature];
}
