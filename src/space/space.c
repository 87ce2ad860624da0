#include "space/space.h"

#include "space/components.h"
#include "space/product_kernel.h"
#include "space/projection.h"
#include "util/memory.h"
#include "util/stripes.h"

#include <string.h>

G_STATIC_ASSERT((int)VIEW_AXES == (int)COMPONENT_COUNT);

static size_t feature_count(const Space *space)
{
    return space->standardiser.values.columns;
}

static bool points_are_values(const Space *space)
{
    return !space->reduced && space->options.scale == SCALE_NONE;
}

static void standardise_rows(const void *context, size_t begin, size_t end, double *sums)
{
    (void)sums;
    const Space *space = context;
    SIMD_PICK(product_kernels)
        ->standardise(&space->standardiser,
                      matrix_slice(space->dataset->values, begin, end - begin),
                      matrix_slice(space->points, begin, end - begin));
}

static bool find_loadings(Space *space, Job *job, GError **error)
{
    size_t features = feature_count(space);
    space->components = block_new(BLOCK_VECTORS, features);
    if (!components_find(&space->standardiser, space->components, space->explained, job, error))
        return false;
    space->loadings = matrix_new(VIEW_AXES, features).values;
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        memcpy(space->loadings + axis * features, matrix_row(space->components, axis),
               features * sizeof *space->loadings);
    return true;
}

static bool make_points(Space *space, Job *job, GError **error)
{
    Matrix values = space->dataset->values;
    if (points_are_values(space)) {
        space->points = values;
        return true;
    }
    size_t columns = space->reduced ? VIEW_AXES : values.columns;
    space->points = (Matrix){.rows = values.rows, .columns = columns};
    space->points.values = memory_new(double, matrix_size(space->points), error);
    if (!space->points.values)
        return false;
    if (space->reduced)
        projection_of_rows(&space->standardiser, values, space->components, space->points, job);
    else
        stripes_sum(&(Stripes){values.rows, columns, 0, standardise_rows, space}, NULL, job);
    return job_continues(job, error);
}

Space *space_new(Dataset *dataset, const SpaceOptions *options, bool with_view, Job *job,
                 GError **error)
{
    size_t features = dataset->values.columns;
    g_autoptr(Space) space = g_atomic_rc_box_new0(Space);
    space->dataset = dataset_ref(dataset);
    space->options = *options;
    space->reduced = features > VIEW_AXES && options->kind == SPACE_PCA;
    space->axes = MIN(features, VIEW_AXES);
    if (!standardiser_init(&space->standardiser, dataset, options->scale, options->ddof, job,
                           error))
        return NULL;
    space->means = space->standardiser.means;
    space->deviations = space->standardiser.deviations;

    bool needs_pca = space->reduced || (with_view && features > VIEW_AXES);
    if ((needs_pca && !find_loadings(space, job, error)) || !make_points(space, job, error))
        return NULL;
    return g_steal_pointer(&space);
}

Space *space_ref(Space *space)
{
    return g_atomic_rc_box_acquire(space);
}

static void space_clear(void *data)
{
    Space *space = data;
    if (!points_are_values(space))
        memory_free(space->points.values);
    g_free(space->loadings);
    block_clear(&space->components);
    standardiser_clear(&space->standardiser);
    dataset_unref(space->dataset);
}

void space_unref(Space *space)
{
    g_atomic_rc_box_release_full(space, space_clear);
}

static double coordinate_from_file(const Space *space, size_t feature, double value)
{
    return points_are_values(space) ? value
                                    : standard_from_file(&space->standardiser, feature, value);
}

static double coordinate_to_file(const Space *space, size_t feature, double coordinate)
{
    return points_are_values(space) ? coordinate
                                    : standard_to_file(&space->standardiser, feature, coordinate);
}

// One feature's part in a position that is given by its principal components.
static double along_feature(const Space *space, const double view[VIEW_AXES], size_t feature)
{
    double sum = 0;
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        sum += view[axis] * matrix_row(space->components, axis)[feature];
    return sum;
}

void space_point_from_file(const Space *space, const double *values, double *point)
{
    size_t features = feature_count(space);
    if (space->reduced) {
        projection_of_rows(&space->standardiser, (Matrix){(double *)values, 1, features},
                           space->components, (Matrix){point, 1, VIEW_AXES}, NULL);
        return;
    }
    for (size_t feature = 0; feature < features; feature++)
        point[feature] = coordinate_from_file(space, feature, values[feature]);
}

void space_point_to_file(const Space *space, const double *point, double *values)
{
    for (size_t feature = 0; feature < feature_count(space); feature++) {
        double coordinate = space->reduced
                                ? along_feature(space, point, feature) / space->standardiser.unit
                                : point[feature];
        values[feature] = coordinate_to_file(space, feature, coordinate);
    }
}

static void project_full_point(const Space *space, const double *point, double view[VIEW_AXES])
{
    bool centred = !points_are_values(space);
    double sums[VIEW_AXES] = {0};
    for (size_t feature = 0; feature < feature_count(space); feature++) {
        double offset = centred ? point[feature] : point[feature] - space->means[feature];
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            sums[axis] += offset * matrix_row(space->components, axis)[feature];
    }
    memcpy(view, sums, sizeof sums);
}

void space_point_to_view(const Space *space, const double *point, double view[VIEW_AXES])
{
    if (space->reduced)
        memcpy(view, point, VIEW_AXES * sizeof *view);
    else if (space->loadings)
        project_full_point(space, point, view);
    else
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            view[axis] = axis < space->axes ? coordinate_to_file(space, axis, point[axis]) : 0;
}

void space_move_point(const Space *space, double *point, const double view[VIEW_AXES])
{
    if (space->reduced) {
        memcpy(point, view, VIEW_AXES * sizeof *point);
    } else if (space->loadings) {
        double step[VIEW_AXES];
        project_full_point(space, point, step);
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            step[axis] = view[axis] - step[axis];
        for (size_t feature = 0; feature < feature_count(space); feature++)
            point[feature] += along_feature(space, step, feature);
    } else {
        space_point_from_file(space, view, point);
    }
}
