// A dataset made ready: transformed, standardised and, if asked, reduced by PCA or to a map.
//
// A position has three forms: in the file's units (one number a feature), as a point (what is
// clustered), and in the view (what is drawn: the transformed features if there are up to three,
// and the first three principal components if there are more). The view is always linear in the
// points. Without a log scale or a distance other than Euclid's, nothing is transformed.
//
// A map's places are both its points and its view. No formula leads between them and the file's
// units, so there a position stands for the nearest row.
#pragma once

#include "space/map/map.h"
#include "space/preparation.h"

enum { VIEW_AXES = 3 };

typedef enum { SPACE_PCA, SPACE_FULL, SPACE_MAP } SpaceKind;

typedef struct {
    Scaling scale;
    SpaceKind kind;
    int ddof;          // the deviation divides by rows - ddof
    const char *log;   // features, as for -f; or auto, which needs SCALE_Z; or none or NULL
    Distance distance; // any but the first implies SCALE_NONE
    double perplexity; // of a map; 0 for MAP_PERPLEXITY
} SpaceOptions;

// Whether they make the same space of any dataset.
bool space_options_equal(const SpaceOptions *a, const SpaceOptions *b);

// Immutable and reference-counted.
typedef struct {
    Dataset *dataset;
    SpaceOptions options; // with what they imply
    Preparation preparation;
    GPtrArray *notices; // a line of text for each choice that was made

    Matrix transformed; // the dataset's own values if nothing is transformed
    Matrix points;
    bool reduced; // the points are principal components, or the places of a map

    Matrix components; // with SPACE_MAP, what the preparation makes of the rows
    Map map;           // of those

    size_t axes;                 // of the view: 1 to 3
    double *loadings;            // 3 x features; NULL unless the view is by PCA
    double explained[VIEW_AXES]; // each component's share of the variance; a component that
                                 // the data lacks has a share of 0 and loadings of 0

    const double *means;      // of each feature, in the file's units
    const double *deviations; // likewise; 0 for a constant feature
    Standardiser of_file;     // holds those, if the preparation's are of transformed rows
} Space;

// Without `with_view`, PCA is skipped unless the points need it, and the view must not be used.
Space *space_new(Dataset *dataset, const SpaceOptions *options, bool with_view, Job *job,
                 GError **error);

// Points alone, for a method to be tried on: there is no dataset, no view and no way to a file's
// units. Takes over their values, which are from memory_alloc.
Space *space_of_points(Matrix points);

Space *space_ref(Space *space);
void space_unref(Space *space);

// Whether its points are the colours of a picture's pixels, just as they are.
bool space_is_picture(const Space *space);

static inline bool space_is_map(const Space *space)
{
    return space->options.kind == SPACE_MAP;
}

// Whether the axes of the view are the features, and not components or a map's.
static inline bool space_shows_features(const Space *space)
{
    return !space->loadings && !space_is_map(space);
}

// A full point has a coordinate for every feature: it is the point that SPACE_FULL would make.
// The result is the space's own memory, or else `buffer`, which has room for one.
const double *space_full_point(const Space *space, size_t row, double *buffer);

// For memory_free: the full points of `count` listed rows, such as sample_rows gives.
bool space_full_points(const Space *space, const uint32_t *rows, size_t count, Matrix *points,
                       GError **error);

// These are for centres; rows go through preparation_apply. Each undoes the other. Where rows are
// scaled to unit length, a centre in the file's units is no longer than that.
void space_point_from_file(const Space *space, const double *values, double *point);

// Of a reduced point, this gives the position in the plane of the components.
void space_point_to_file(const Space *space, const double *point, double *values);

// Turns `values` from the mean of a cluster's transformed rows into its centre in the file's units.
// Components leave the rest of a row open, and the rest is kept. `point` is the centre, or NULL if
// that is the mean.
void space_mean_to_file(const Space *space, const double *point, double *values);

// Axes that the view lacks are set to 0.
void space_point_to_view(const Space *space, const double *point, double view[VIEW_AXES]);

// Moves `point` the shortest way to where it is seen at `view`. With up to three features, or
// three components, there is only one such place.
void space_move_point(const Space *space, double *point, const double view[VIEW_AXES]);

// How far along an axis of the view a distance of 1 between points reaches; 0 if it is constant.
double space_axis_unit(const Space *space, size_t axis);

// The scale between an axis of the view and the numbers on its ticks: log_scale_apply gives the
// place of a number, and log_scale_undo the number at a place. Unused if they are the same.
LogScale space_axis_scale(const Space *space, size_t axis);

// Tables whose features have an order: the pixels of a small square image, or the times of a
// series. Both tests look at a sample of the rows.

typedef struct {
    size_t side;      // in pixels; 0 if the rows are no images
    double low, high; // of the values
} ImageRows;

// The rows are images if each feature is more like those beside it and below it in a square than
// like those half the square away. A spectrum or a series is smooth one way only, and other tables
// neither way.
ImageRows image_rows_find(Matrix values);

// Whether each of a dozen features or more is much more like the next than like distant ones. That
// needs them all to be in one unit.
bool rows_are_series(Matrix values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Space, space_unref)
