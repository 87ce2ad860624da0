// How PCA got to its components, rotation by rotation, to be shown.
//
// The solver is run again on the same matrix, so nothing is recorded unless it will be looked at.
// Where Lanczos's method found the components, Jacobi's is run on a small matrix: that of a few
// features and the components together, whose leading eigenvectors are those same components.
#pragma once

#include "space/jacobi.h"
#include "space/space.h"

typedef struct {
    bool after_lanczos;
    Matrix basis;      // a block: each axis at the start, as a unit vector over the features
    Matrix covariance; // between those axes
    double variance;   // of all the features together
    size_t features[VIEW_AXES]; // that the first three axes are at the start

    // The solver's. Then come quarter and half turns, which put the components first, in their
    // order and with their signs.
    GArray *rotations;
    size_t solved; // how many are the solver's
} PcaCourse;

// The space has loadings.
PcaCourse pca_course_new(const Space *space);
void pca_course_clear(PcaCourse *course);

// For matrix_clear: each axis over the basis, with `done` rotations made, and those from there to
// `end` each made by `amount` of its angle.
Matrix pca_course_axes(const PcaCourse *course, size_t done, size_t end, double amount);

// For matrix_clear: the covariance between such axes.
Matrix pca_course_covariance(const PcaCourse *course, Matrix axes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PcaCourse, pca_course_clear)
