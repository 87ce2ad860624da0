// Every step from a row in the file's units to a point, as fitted to one dataset:
//
//     logs -> unit length -> standardising -> components
//
// A row that has been through the first two is "transformed". Any step may be absent.
#pragma once

#include "space/log_scale.h"
#include "space/standardise.h"

#include <jansson.h>

typedef enum { DISTANCE_EUCLIDEAN, DISTANCE_COSINE, DISTANCE_CORRELATION } Distance;

// By Distance, then NULL.
extern const char *const DISTANCE_NAMES[];

// It owns all that it points to, and needs no dataset. The arrays have one entry a feature.
typedef struct {
    size_t features;
    char **names; // NULL-terminated
    LogScale *logs;
    Distance distance;
    Scaling scale;
    Standardiser standardiser; // of the transformed rows
    size_t reduced;            // to so many principal components; 0 if not
    Matrix components;         // a block; there if `reduced`, and otherwise perhaps for a view
} Preparation;

void preparation_clear(Preparation *preparation);

// Of a point.
size_t preparation_dimensions(const Preparation *preparation);

// How many features are on a log scale.
size_t preparation_log_count(const Preparation *preparation);

// Whether there is any log or scaling to unit length.
bool preparation_transforms(const Preparation *preparation);

// Whether the points are the transformed rows themselves.
static inline bool preparation_only_transforms(const Preparation *preparation)
{
    return !preparation->reduced && preparation->scale == SCALE_NONE;
}

// Makes `points`, for memory_free, from finite `rows` with a column for each feature. Each point
// depends on its row alone, and has the bits that the row had when the preparation was fitted.
// A value that is negative on a log scale, or too far out to measure, is refused; `numbers` then
// gives its row's place in the file, or is NULL if no row was left out.
bool preparation_apply(const Preparation *preparation, Matrix rows, const uint32_t *numbers,
                       Matrix *points, Job *job, GError **error);

// The two halves of that. Each makes a matrix for memory_free, even if it fails.
bool preparation_transform(const Preparation *preparation, Matrix rows, const uint32_t *numbers,
                           Matrix *transformed, Job *job, GError **error);
bool preparation_project(const Preparation *preparation, Matrix transformed, Matrix *points,
                         Job *job, GError **error);

// Transforms a centre in place. The mean of rows of unit length is shorter than they are, so a
// centre is scaled only if it is longer.
void preparation_transform_centre(const Preparation *preparation, double *values);

// Between one position's transformed values and its point. Components give the position in their
// plane.
void preparation_to_point(const Preparation *preparation, const double *values, double *point);
void preparation_from_point(const Preparation *preparation, const double *point, double *values);

// A new reference. It must be written with all 17 digits, which is jansson's default.
json_t *preparation_to_json(const Preparation *preparation);

// The message says what is wrong, but not in which file. A failure leaves nothing to clear.
bool preparation_from_json(Preparation *preparation, json_t *json, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Preparation, preparation_clear)
