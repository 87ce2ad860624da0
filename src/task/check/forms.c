#include "task/check/search.h"

#include "method/clustering.h"
#include "util/memory.h"

const char *const UNITS_NAMES[] = {"clusters", "file-units", "standardised", "components"};

GArray *forms_possible(const Answer *answer, const Variant *variant)
{
    static const Form plain[] = {
        {.units = UNITS_CLUSTERS}, {.units = UNITS_FILE}, {.units = UNITS_STANDARD}};
    GArray *forms = g_array_new(FALSE, FALSE, sizeof(Form));
    size_t width = answer->centres.columns;
    if (answer->labels && answer->rows == variant->points.rows)
        g_array_append_vals(forms, &plain[UNITS_CLUSTERS], 1);
    if (width == variant->values.columns || width == variant->space->dataset->values.columns)
        g_array_append_vals(forms, &plain[UNITS_FILE], 2);
    unsigned signs = 1 << VIEW_AXES;
    for (unsigned i = 0; width == VIEW_AXES && variant->axes.values && i < 2 * signs; i++)
        g_array_append_val(forms, ((Form){UNITS_COMPONENTS, i % signs, i >= signs}));
    return forms;
}

static size_t column_of_axis(Form form, size_t axis)
{
    return form.reversed ? VIEW_AXES - 1 - axis : axis;
}

static double sign_of_axis(Form form, size_t axis)
{
    return form.negated >> axis & 1 ? -1 : 1;
}

static void write_components(Form form, const Variant *variant, Matrix standard, Matrix written)
{
    for (size_t row = 0; row < standard.rows; row++) {
        double components[VIEW_AXES];
        variant_project(variant, matrix_row(standard, row), components);
        for (size_t axis = 0; axis < VIEW_AXES; axis++)
            matrix_row(written, row)[column_of_axis(form, axis)] =
                sign_of_axis(form, axis) * components[axis];
    }
}

// A label that was clustered may be left out of what is written.
static void write_features(Form form, const Variant *variant, Matrix standard, Matrix written)
{
    for (size_t i = 0; i < matrix_size(written); i++) {
        size_t column = i % written.columns;
        column += written.columns < standard.columns && column >= variant->label;
        double value = matrix_row(standard, i / written.columns)[column];
        written.values[i] = form.units == UNITS_FILE
                                ? value * variant->divisors[column] + variant->means[column]
                                : value;
    }
}

void form_read(Form form, const Variant *variant, Matrix written, Matrix points)
{
    size_t columns = variant->values.columns;
    for (size_t row = 0; row < written.rows; row++) {
        const double *values = matrix_row(written, row);
        g_auto(Matrix) standard = matrix_new(1, columns);
        if (form.units == UNITS_FILE)
            variant_standardise(variant, values, standard.values);
        if (form.units == UNITS_STANDARD)
            matrix_set_row(standard, 0, values);
        for (size_t axis = 0; form.units == UNITS_COMPONENTS && axis < VIEW_AXES; axis++) {
            double along = sign_of_axis(form, axis) * values[column_of_axis(form, axis)];
            for (size_t i = 0; i < columns; i++)
                standard.values[i] += along * matrix_row(variant->axes, axis)[i];
        }
        if (variant->reduced)
            variant_project(variant, standard.values, matrix_row(points, row));
        for (size_t i = 0; !variant->reduced && i < columns; i++)
            matrix_row(points, row)[i] =
                standard.values[i] + (variant->raw ? variant->means[i] : 0);
    }
}

static bool rounds_to(const double *values, const Answer *answer, size_t centre)
{
    for (size_t i = 0; i < answer->centres.columns; i++)
        if (!(fabs(values[i] - matrix_row(answer->centres, centre)[i]) <=
              matrix_row(answer->slack, centre)[i]))
            return false;
    return true;
}

static bool same_centres(Matrix written, const Answer *answer)
{
    g_autofree bool *taken = g_new0(bool, answer->k);
    for (size_t row = 0; row < written.rows; row++) {
        size_t centre = 0;
        while (centre < answer->k &&
               (taken[centre] || !rounds_to(matrix_row(written, row), answer, centre)))
            centre++;
        if (centre == answer->k)
            return false;
        taken[centre] = true;
    }
    return true;
}

static const Form *match_standard(const GArray *forms, const Answer *answer, const Variant *variant,
                                  Matrix standard)
{
    g_auto(Matrix) written = matrix_new(answer->k, answer->centres.columns);
    for (guint i = 0; i < forms->len; i++) {
        const Form *form = &g_array_index(forms, Form, i);
        (form->units == UNITS_COMPONENTS ? write_components : write_features)(*form, variant,
                                                                              standard, written);
        if (same_centres(written, answer))
            return form;
    }
    return NULL;
}

// Components leave the rest of a centre open. One program takes it back along them, and another
// takes the mean of its rows in all the features.
static const Form *match_centres(const GArray *forms, const Answer *answer, const Variant *variant,
                                 const Path *path, size_t state)
{
    g_auto(Matrix) standard = matrix_new(path->k, variant->values.columns);
    for (size_t row = 0; row < path->k; row++)
        variant_point_to_standard(variant, matrix_row(path_centres(path, state), row),
                                  matrix_row(standard, row));
    const Form *form = match_standard(forms, answer, variant, standard);
    if (form || !variant->reduced || g_array_index(forms, Form, 0).units == UNITS_COMPONENTS)
        return form;
    memory_autofree uint32_t *labels = labels_new(variant->points.rows);
    path_assign(variant->points, path_centres(path, state - 1), path->manhattan, labels);
    g_auto(Matrix) means = cluster_means(variant->values, labels, path->k);
    for (size_t row = 0; row < path->k; row++)
        variant_standardise(variant, matrix_row(means, row), matrix_row(standard, row));
    return match_standard(forms, answer, variant, standard);
}

// The first row that contradicts the numbering so far ends it, so most states cost little.
static bool same_clusters(const Answer *answer, Matrix points, Matrix centres, bool manhattan)
{
    g_autofree uint32_t *theirs = g_new0(uint32_t, centres.rows); // from 1; 0 until it is met
    g_autofree uint32_t *ours = g_new0(uint32_t, answer->k);
    for (size_t row = 0; row < points.rows; row++) {
        uint32_t cluster = path_nearest(matrix_row(points, row), centres, manhattan);
        uint32_t label = answer->labels[row];
        if (!theirs[cluster] && !ours[label]) {
            theirs[cluster] = label + 1;
            ours[label] = cluster + 1;
        }
        if (theirs[cluster] != label + 1)
            return false;
    }
    return true;
}

const Form *forms_match(const GArray *forms, const Answer *answer, const Variant *variant,
                        const Path *path, size_t state)
{
    if (!answer->labels)
        return state > 0 ? match_centres(forms, answer, variant, path, state) : NULL;
    bool same = same_clusters(answer, variant->points, path_centres(path, state), path->manhattan);
    return same ? &g_array_index(forms, Form, 0) : NULL;
}
