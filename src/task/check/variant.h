// The data, prepared by a procedure that may have slips in it.
#pragma once

#include "task/check/causes.h"

// All the eigenvectors take time in the cube of this.
enum { SMALLEST_COMPONENTS_MOST_FEATURES = 200 };

// The rows as a procedure prepares them. A standard value is (value - mean) / divisor.
typedef struct {
    Space *space;     // that the recipe makes
    size_t lost_rows; // from the start of the dataset
    size_t label;     // the column of `values` that is the class; SIZE_MAX for none
    Matrix values;    // in the file's units
    double *means, *divisors;
    Matrix axes;  // three components, as rows; none with three columns or fewer
    bool reduced; // the points are along the axes
    bool raw;     // the points are the values, and not even centred
    Matrix points;
} Variant;

// Whether the data allows what it does.
bool variant_is_possible(const Procedure *procedure, const Dataset *dataset);

// `space` is what `usual` makes, and is borrowed. Clear the variant whether or not this succeeds.
bool variant_prepare(Variant *variant, const Procedure *procedure, const Procedure *usual,
                     Space *space, Job *job, GError **error);
void variant_clear(Variant *variant);

// Between the forms of one position. The standard one has a number for each column of `values`.
void variant_standardise(const Variant *variant, const double *values, double *standard);
void variant_project(const Variant *variant, const double *standard, double *components);
void variant_point_to_standard(const Variant *variant, const double *point, double *standard);
void variant_point_from_standard(const Variant *variant, const double *standard, double *point);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Variant, variant_clear)
