#include "space/course.h"

#include "space/covariance.h"
#include "space/lanczos.h"
#include "space/projection.h"
#include "util/memory.h"

enum { SUMMARY_AXES = 2 * BLOCK_VECTORS, SUMMARY_FEATURES = SUMMARY_AXES - VIEW_AXES };

static double dot(const double *a, const double *b, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += a[i] * b[i];
    return sum;
}

static void start_from_features(PcaCourse *course, const Standardiser *standardiser)
{
    size_t size = standardiser->values.columns;
    Matrix product;
    g_autoptr(GError) error = NULL;
    if (!covariance_form(&product, standardiser, BETWEEN_FEATURES, NULL, &error))
        g_error("%s", error->message);
    course->basis = block_new(size, size);
    course->covariance = matrix_new(size, size);
    for (size_t axis = 0; axis < size; axis++) {
        matrix_row(course->basis, axis)[axis] = 1;
        matrix_set_row(course->covariance, axis, matrix_row(product, axis));
    }
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        course->features[axis] = axis;
    memory_free(product.values);
}

// The features that weigh most in each component in turn, and then the rest of the components.
static void choose_summary_basis(PcaCourse *course, const Preparation *preparation)
{
    g_autofree bool *taken = g_new0(bool, preparation->features);
    course->basis = block_new(SUMMARY_AXES, preparation->features);
    size_t size = 0;
    for (; size < SUMMARY_FEATURES; size++) {
        const double *loadings = matrix_row(preparation->components, size % VIEW_AXES);
        size_t best = SIZE_MAX;
        for (size_t i = 0; i < preparation->features; i++)
            if (!taken[i] && (best == SIZE_MAX || fabs(loadings[i]) > fabs(loadings[best])))
                best = i;
        taken[best] = true;
        matrix_row(course->basis, size)[best] = 1;
        if (size < VIEW_AXES)
            course->features[size] = best;
    }
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        matrix_set_row(course->basis, size, matrix_row(preparation->components, axis));
        size += block_orthonormalise_row(course->basis, size);
    }
    course->covariance = matrix_new(size, size);
}

static void start_from_summary(PcaCourse *course, const Preparation *preparation)
{
    choose_summary_basis(course, preparation);
    Matrix basis = course->basis;
    block_autofree Matrix products = block_new(SUMMARY_AXES, preparation->features);
    for (size_t first = 0; first < SUMMARY_AXES; first += BLOCK_VECTORS)
        projection_there_and_back(&preparation->standardiser,
                                  matrix_slice(basis, first, BLOCK_VECTORS),
                                  matrix_slice(products, first, BLOCK_VECTORS), NULL);
    Matrix covariance = course->covariance;
    course->basis.rows = covariance.rows;
    for (size_t p = 0; p < covariance.rows; p++)
        for (size_t q = 0; q <= p; q++)
            matrix_row(covariance, p)[q] = matrix_row(covariance, q)[p] =
                dot(matrix_row(basis, p), matrix_row(products, q), basis.columns);
}

// The turn that makes axis `place` the one along `component`, which is over the basis.
static Rotation turn_into_place(Matrix axes, size_t place, const double *component)
{
    size_t nearest = place;
    double most = 0;
    for (size_t axis = place; axis < axes.rows; axis++) {
        double along = dot(matrix_row(axes, axis), component, axes.columns);
        if (fabs(along) > fabs(most)) {
            most = along;
            nearest = axis;
        }
    }
    double sign = most < 0 ? -1 : 1;
    return nearest == place ? (Rotation){.p = place, .q = VIEW_AXES, .cosine = sign}
                            : (Rotation){.p = place, .q = nearest, .sine = -sign};
}

static void put_components_first(PcaCourse *course, Matrix components)
{
    g_auto(Matrix) axes = pca_course_axes(course, course->solved, course->solved, 0);
    g_autofree double *component = g_new(double, axes.columns);
    for (size_t place = 0; place < VIEW_AXES; place++) {
        for (size_t i = 0; i < axes.columns; i++)
            component[i] = dot(matrix_row(course->basis, i), matrix_row(components, place),
                               components.columns);
        Rotation turn = turn_into_place(axes, place, component);
        rotation_apply(turn, axes);
        if (turn.cosine != 1)
            g_array_append_val(course->rotations, turn);
    }
}

PcaCourse pca_course_new(const Space *space)
{
    const Preparation *preparation = &space->preparation;
    const Standardiser *standardiser = &preparation->standardiser;
    PcaCourse course = {.after_lanczos = preparation->features > LANCZOS_SIZE_FLOOR};
    if (course.after_lanczos)
        start_from_summary(&course, preparation);
    else
        start_from_features(&course, standardiser);

    g_auto(Matrix) destroyed = matrix_new(course.covariance.rows, course.covariance.columns);
    matrix_copy(&destroyed, course.covariance);
    course.rotations = jacobi_rotations(destroyed);
    course.solved = course.rotations->len;
    put_components_first(&course, preparation->components);

    double divisor = fmax((double)space->points.rows - space->options.ddof, 1);
    double factor = standardiser->unit * standardiser->unit / divisor;
    for (size_t i = 0; i < matrix_size(course.covariance); i++)
        course.covariance.values[i] *= factor;
    course.variance = standardiser->sum_squares * factor;
    return course;
}

void pca_course_clear(PcaCourse *course)
{
    block_clear(&course->basis);
    matrix_clear(&course->covariance);
    g_clear_pointer(&course->rotations, g_array_unref);
}

Matrix pca_course_axes(const PcaCourse *course, size_t done, size_t end, double amount)
{
    Matrix axes = matrix_new(course->basis.rows, course->basis.rows);
    for (size_t axis = 0; axis < axes.rows; axis++)
        matrix_row(axes, axis)[axis] = 1;
    for (size_t i = 0; i < end; i++) {
        Rotation rotation = g_array_index(course->rotations, Rotation, i);
        if (i >= done && amount < 1) {
            double angle = amount * atan2(rotation.sine, rotation.cosine);
            rotation.cosine = cos(angle);
            rotation.sine = sin(angle);
        }
        rotation_apply(rotation, axes);
    }
    return axes;
}

// A B', for square matrices.
static Matrix times_transpose(Matrix a, Matrix b)
{
    Matrix product = matrix_new(a.rows, b.rows);
    for (size_t p = 0; p < a.rows; p++)
        for (size_t q = 0; q < b.rows; q++)
            matrix_row(product, p)[q] = dot(matrix_row(a, p), matrix_row(b, q), a.columns);
    return product;
}

Matrix pca_course_covariance(const PcaCourse *course, Matrix axes)
{
    g_auto(Matrix) half = times_transpose(axes, course->covariance);
    return times_transpose(half, axes);
}
