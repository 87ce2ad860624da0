#include "task/check/search.h"

#include "space/pca/pca.h"
#include "util/memory.h"

// All the eigenvectors take time in the cube of this.
enum { SMALLEST_COMPONENTS_MOST_FEATURES = 200 };

static bool is_possible(const Procedure *procedure, const Dataset *dataset)
{
    const int *decisions = procedure->decisions;
    size_t columns = dataset->values.columns + (size_t)decisions[DECISION_LABEL];
    bool has_smallest = columns > VIEW_AXES && columns <= SMALLEST_COMPONENTS_MOST_FEATURES;
    return (dataset->classes || !decisions[DECISION_LABEL]) &&
           (has_smallest || decisions[DECISION_COMPONENTS] != COMPONENTS_SMALLEST) &&
           dataset->values.rows > (size_t)decisions[DECISION_LOST_ROWS];
}

// A class that is not a number has its place among the classes. The first entry is for no class.
static double *class_values(const Table *table)
{
    double *values = g_new0(double, table->class_count + 1);
    for (size_t kind = 0; kind < table->class_count; kind++) {
        char *end = NULL;
        double number = g_ascii_strtod(table->class_names[kind], &end);
        values[kind + 1] = *end || !isfinite(number) ? (double)kind : number;
    }
    return values;
}

static bool add_label(Variant *variant)
{
    const Dataset *dataset = variant->space->dataset;
    Matrix features = variant->values;
    size_t columns = features.columns + 1;
    // It stands first as it does in the file, or else last.
    size_t place = variant->label =
        dataset->table->columns[0].role == COLUMN_LABEL ? 0 : features.columns;
    variant->values =
        (Matrix){memory_new(double, features.rows *columns, NULL), features.rows, columns};
    g_autofree double *numbers = class_values(dataset->table);
    for (size_t row = 0; variant->values.values && row < features.rows; row++) {
        double *values = matrix_row(variant->values, row);
        for (size_t i = 0; i < features.columns; i++)
            values[i + (i >= place)] = matrix_row(features, row)[i];
        values[place] = numbers[dataset->classes[variant->lost_rows + row] + 1];
    }
    return variant->values.values;
}

static void measure(Variant *variant, Divisor divisor, int ddof)
{
    Matrix values = variant->values;
    double *means = variant->means = g_new0(double, values.columns);
    double *divisors = variant->divisors = g_new0(double, values.columns);
    // From the first row, so that a constant feature has a deviation of exactly 0.
    for (size_t row = 0; row < values.rows; row++)
        for (size_t i = 0; i < values.columns; i++)
            means[i] += matrix_row(values, row)[i] - values.values[i];
    for (size_t i = 0; i < values.columns; i++)
        means[i] = values.values[i] + means[i] / (double)values.rows;
    for (size_t row = 0; row < values.rows; row++)
        for (size_t i = 0; i < values.columns; i++)
            divisors[i] += pow(matrix_row(values, row)[i] - means[i], 2);
    for (size_t i = 0; i < values.columns; i++) {
        double variance = divisors[i] / ((double)values.rows - ddof);
        divisors[i] = divisor == DIVISOR_NONE || !isnormal(variance) ? 1
                      : divisor == DIVISOR_VARIANCE                  ? variance
                                                                     : sqrt(variance);
    }
}

static bool find_smallest(Matrix axes, const Space *space, Job *job)
{
    Matrix padded = {0};
    if (!covariance_form(&padded, &space->preparation.standardiser, BETWEEN_FEATURES, job, NULL))
        return false;
    size_t size = axes.columns;
    g_auto(Matrix) covariance = matrix_new(size, size);
    for (size_t row = 0; row < size; row++)
        matrix_set_row(covariance, row, matrix_row(padded, row));
    memory_free(padded.values);
    g_auto(Matrix) vectors = matrix_new(size, size);
    g_autofree double *eigenvalues = g_new(double, size);
    jacobi_solve(covariance, eigenvalues, vectors);
    matrix_copy(&axes, matrix_slice(vectors, size - VIEW_AXES, VIEW_AXES));
    return true;
}

static bool find_axes(Variant *variant, Matrix standard, bool smallest, Job *job)
{
    g_autoptr(Table) table = table_from_numbers(&(TableContents){.values = standard}, NULL);
    g_autoptr(Dataset) dataset =
        table ? dataset_new(table, &(DatasetOptions){.features = "all"}, NULL) : NULL;
    SpaceOptions options = {.scale = SCALE_NONE, .kind = SPACE_FULL};
    g_autoptr(Space) space = dataset ? space_new(dataset, &options, !smallest, job, NULL) : NULL;
    if (!space)
        return false;
    variant->axes = matrix_new(VIEW_AXES, standard.columns);
    if (smallest)
        return find_smallest(variant->axes, space, job);
    matrix_copy(&variant->axes, (Matrix){space->loadings, VIEW_AXES, standard.columns});
    return true;
}

static bool make_points(Variant *variant, bool smallest, Job *job)
{
    Matrix values = variant->values;
    memory_autofree double *room = memory_new(double, matrix_size(values), NULL);
    if (!room)
        return false;
    Matrix standard = {room, values.rows, values.columns};
    for (size_t row = 0; row < values.rows; row++)
        variant_standardise(variant, matrix_row(values, row), matrix_row(standard, row));
    if (values.columns > VIEW_AXES && !find_axes(variant, standard, smallest, job))
        return false;
    if (variant->raw)
        matrix_copy(&standard, values);
    variant->points = (Matrix){g_steal_pointer(&room), values.rows,
                               variant->reduced ? VIEW_AXES : values.columns};
    for (size_t row = 0; variant->reduced && row < values.rows; row++) {
        double components[VIEW_AXES];
        variant_project(variant, matrix_row(standard, row), components);
        matrix_set_row(variant->points, row, components);
    }
    return true;
}

bool variant_prepare(Variant *variant, const Procedure *procedure, const Search *search)
{
    const int *decisions = procedure->decisions;
    Space *space = search->space;
    if (!is_possible(procedure, space->dataset))
        return false;
    Matrix all = space->dataset->values;
    size_t lost = (size_t)decisions[DECISION_LOST_ROWS];
    *variant = (Variant){.space = space,
                         .lost_rows = lost,
                         .label = SIZE_MAX,
                         .values = matrix_slice(all, lost, all.rows - lost)};
    if (decisions[DECISION_LABEL] && !add_label(variant))
        return false;
    measure(variant, decisions[DECISION_DIVISOR], decisions[DECISION_DDOF]);
    variant->reduced =
        variant->values.columns > VIEW_AXES && decisions[DECISION_COMPONENTS] != COMPONENTS_NONE;
    variant->raw = !variant->reduced && decisions[DECISION_DIVISOR] == DIVISOR_NONE;
    if (!make_points(variant, decisions[DECISION_COMPONENTS] == COMPONENTS_SMALLEST, search->job))
        return false;
    // The run's own points, so that even a tie goes the same way.
    if (memcmp(decisions, search->usual.decisions, DECISION_RNG * sizeof *decisions) == 0) {
        matrix_copy(&variant->points, space->points);
        if (variant->reduced)
            matrix_copy(&variant->axes, (Matrix){space->loadings, VIEW_AXES, all.columns});
    }
    return true;
}

void variant_clear(Variant *variant)
{
    if (variant->space && variant->label != SIZE_MAX)
        memory_free(variant->values.values);
    memory_free(variant->points.values);
    matrix_clear(&variant->axes);
    g_free(variant->means);
    g_free(variant->divisors);
}

void variant_standardise(const Variant *variant, const double *values, double *standard)
{
    for (size_t i = 0; i < variant->values.columns; i++)
        standard[i] = (values[i] - variant->means[i]) / variant->divisors[i];
}

void variant_project(const Variant *variant, const double *standard, double *components)
{
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        double sum = 0;
        for (size_t i = 0; i < variant->axes.columns; i++)
            sum += standard[i] * matrix_row(variant->axes, axis)[i];
        components[axis] = sum;
    }
}

void variant_point_to_standard(const Variant *variant, const double *point, double *standard)
{
    for (size_t i = 0; i < variant->values.columns; i++) {
        standard[i] = variant->reduced ? 0 : point[i] - (variant->raw ? variant->means[i] : 0);
        for (size_t axis = 0; variant->reduced && axis < VIEW_AXES; axis++)
            standard[i] += point[axis] * matrix_row(variant->axes, axis)[i];
    }
}
