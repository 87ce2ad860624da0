// A dataset made ready: standardised and, if asked, reduced by PCA.
//
// A position has three forms: in the file's units (one number a feature), as a point (what is
// clustered), and in the view (what is drawn: the file's units with up to three features, and the
// first three principal components with more).
#pragma once

#include "space/standardise.h"

enum { VIEW_AXES = 3 };

typedef enum { SPACE_PCA, SPACE_FULL } SpaceKind;

typedef struct {
    Scaling scale;
    SpaceKind kind;
    int ddof; // the deviation divides by rows - ddof
} SpaceOptions;

// Immutable and reference-counted.
typedef struct {
    Dataset *dataset;
    SpaceOptions options;
    Matrix points;
    bool reduced; // the points are principal components

    size_t axes;                 // of the view: 1 to 3
    double *loadings;            // 3 x features; NULL unless the view is by PCA
    double explained[VIEW_AXES]; // each component's share of the variance; a component that
                                 // the data lacks has a share of 0 and loadings of 0

    double *means;      // of each feature
    double *deviations; // of each feature; 0 for a constant one

    Standardiser standardiser;
    Matrix components; // the loadings, padded for the kernels
} Space;

// Without `with_view`, PCA is skipped unless the points need it, and the view must not be used.
Space *space_new(Dataset *dataset, const SpaceOptions *options, bool with_view, Job *job,
                 GError **error);
Space *space_ref(Space *space);
void space_unref(Space *space);

void space_point_from_file(const Space *space, const double *values, double *point);

// Of a reduced point, this gives the position in the plane of the components.
void space_point_to_file(const Space *space, const double *point, double *values);

// Axes that the view lacks are set to 0.
void space_point_to_view(const Space *space, const double *point, double view[VIEW_AXES]);

// Moves `point` the shortest way to where it is seen at `view`.
void space_move_point(const Space *space, double *point, const double view[VIEW_AXES]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Space, space_unref)
