#include "task/check/search.h"

#include "space/pca/pca.h"
#include "util/memory.h"

// All the eigenvectors take time in the cube of this.
enum { SMALLEST_COMPONENTS_MOST_FEATURES = 200 };

// Dividing by a variance beyond this, or below its reciprocal, would leave sums out of range.
static const double LARGEST_VARIANCE = 1e100;

static bool is_possible(const int *decisions, const Dataset *dataset, const Answer *answer)
{
    size_t rows = dataset->values.rows - (size_t)decisions[DECISION_LOST_ROWS];
    size_t columns = dataset->values.columns + (size_t)decisions[DECISION_LABEL];
    bool has_smallest = columns > VIEW_AXES && columns <= SMALLEST_COMPONENTS_MOST_FEATURES;
    return (dataset->classes || !decisions[DECISION_LABEL]) &&
           (has_smallest || decisions[DECISION_COMPONENTS] != COMPONENTS_SMALLEST) && rows > 0 &&
           (!answer->labels || answer->rows == rows);
}

// A class that is not a number has its place among the classes.
static double class_value(const Table *table, int32_t class)
{
    char *end = NULL;
    double number = g_ascii_strtod(class == NO_CLASS ? "0" : table->class_names[class], &end);
    return *end || !isfinite(number) ? class : number;
}

// It stands first as it does in the file, or else last.
static bool add_label(Variant *variant, const Dataset *dataset)
{
    Matrix features = variant->values;
    variant->label = dataset->table->columns[0].role == COLUMN_LABEL ? 0 : features.columns;
    variant->values = matrix_alloc(features.rows, features.columns + 1, NULL);
    const int32_t *classes = dataset->classes + dataset->values.rows - features.rows;
    for (size_t row = 0; variant->values.values && row < features.rows; row++) {
        double *values = matrix_row(variant->values, row);
        memcpy(values + (variant->label == 0), matrix_row(features, row),
               features.columns * sizeof *values);
        values[variant->label] = class_value(dataset->table, classes[row]);
    }
    return variant->values.values;
}

static void divide_by_variances(Standardiser *standardiser)
{
    for (size_t i = 0; i < standardiser->values.columns; i++) {
        double deviation = standardiser->scales[i], variance = deviation * deviation;
        bool in_range = 1 / LARGEST_VARIANCE < variance && variance < LARGEST_VARIANCE;
        standardiser_set_scale(standardiser, i, in_range ? variance : 0);
        standardiser->biases[i] *= deviation * standardiser->factors[i];
    }
}

static bool find_components(Preparation *preparation, bool smallest, Job *job)
{
    size_t size = preparation->features;
    Matrix axes = preparation->components = block_new(BLOCK_VECTORS, size);
    if (!smallest)
        return components_find(&preparation->standardiser, axes, (double[VIEW_AXES]){0}, job, NULL);
    memory_autofree Matrix covariance = {0};
    if (!covariance_form(&covariance, &preparation->standardiser, BETWEEN_FEATURES, job, NULL))
        return false;
    g_auto(Matrix) vectors = matrix_new(size, size);
    g_autofree double *eigenvalues = g_new(double, size);
    jacobi_solve(covariance, eigenvalues, vectors);
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        memcpy(matrix_row(axes, axis), matrix_row(vectors, size - VIEW_AXES + axis),
               size * sizeof(double));
    return true;
}

// These are the steps of a space, so the usual decisions give its very points, and even a tie goes
// the same way.
bool variant_prepare(Variant *variant, const int *decisions, const CauseSearch *search)
{
    const Dataset *dataset = search->space->dataset;
    Job *job = search->job;
    *variant = (Variant){&search->answer, .label = SIZE_MAX};
    variant->values =
        matrix_slice_at_most(dataset->values, decisions[DECISION_LOST_ROWS], SIZE_MAX);
    if (!is_possible(decisions, dataset, variant->answer) ||
        (decisions[DECISION_LABEL] && !add_label(variant, dataset)) || !forms_list(variant))
        return false;
    Preparation *preparation = &variant->preparation;
    bool wide = variant->values.columns > VIEW_AXES;
    *preparation = (Preparation){
        .features = variant->values.columns,
        .scale = decisions[DECISION_DIVISOR] == DIVISOR_NONE ? SCALE_NONE : SCALE_Z,
        .reduced = wide && decisions[DECISION_COMPONENTS] != COMPONENTS_NONE ? VIEW_AXES : 0,
    };
    if (!standardiser_init(&preparation->standardiser, decisions[DECISION_LABEL] ? NULL : dataset,
                           variant->values, preparation->scale, decisions[DECISION_DDOF], job,
                           NULL))
        return false;
    if (decisions[DECISION_DIVISOR] == DIVISOR_VARIANCE)
        divide_by_variances(&preparation->standardiser);
    bool smallest = decisions[DECISION_COMPONENTS] == COMPONENTS_SMALLEST;
    return (!wide || find_components(preparation, smallest, job)) &&
           preparation_project(preparation, variant->values, &variant->points, job, NULL);
}

void variant_clear(Variant *variant)
{
    if (variant->label != SIZE_MAX)
        memory_free(variant->values.values);
    memory_free(variant->points.values);
    preparation_clear(&variant->preparation);
}
