#include "task/check/search.h"

#include "util/memory.h"

const char *const UNITS_NAMES[] = {"clusters", "file-units", "standardised", "components"};

bool forms_list(Variant *variant)
{
    Form *next = variant->forms;
    size_t width = variant->answer->centres.columns, columns = variant->values.columns;
    if (variant->answer->labels)
        *next++ = (Form){.units = UNITS_CLUSTERS};
    if (width == columns || width == columns - (variant->label != SIZE_MAX)) {
        *next++ = (Form){.units = UNITS_FILE};
        *next++ = (Form){.units = UNITS_STANDARD};
    }
    unsigned signs = 1 << VIEW_AXES;
    for (unsigned i = 0; width == VIEW_AXES && columns > VIEW_AXES && i < 2 * signs; i++)
        *next++ = (Form){UNITS_COMPONENTS, i % signs, i >= signs};
    variant->form_count = (size_t)(next - variant->forms);
    return variant->form_count > 0;
}

// Centres in any units are the points of a preparation that stops there. It borrows everything.
static Preparation preparation_of(Form form, const Variant *variant)
{
    Preparation preparation = variant->preparation;
    preparation.scale = form.units == UNITS_FILE ? SCALE_NONE : SCALE_Z;
    preparation.reduced = form.units == UNITS_COMPONENTS ? VIEW_AXES : 0;
    return preparation;
}

// The coordinate of such a point that a written column holds. A label that was clustered may be
// left out of what is written.
static size_t axis_of_column(Form form, const Variant *variant, size_t column)
{
    if (form.units == UNITS_COMPONENTS)
        return form.reversed ? VIEW_AXES - 1 - column : column;
    bool left_out = variant->answer->centres.columns < variant->values.columns;
    return column + (left_out && column >= variant->label);
}

static double sign_of_axis(Form form, size_t axis)
{
    return axis < VIEW_AXES && form.negated >> axis & 1 ? -1 : 1;
}

void form_read(Form form, const Variant *variant, Matrix written, Matrix points)
{
    Preparation in_form = preparation_of(form, variant);
    g_autofree double *coordinates = g_new0(double, in_form.features);
    g_autofree double *values = g_new(double, in_form.features);
    for (size_t row = 0; row < written.rows; row++) {
        for (size_t i = 0; i < written.columns; i++) {
            size_t axis = axis_of_column(form, variant, i);
            coordinates[axis] = sign_of_axis(form, axis) * matrix_row(written, row)[i];
        }
        preparation_from_point(&in_form, coordinates, values);
        preparation_to_point(&variant->preparation, values, matrix_row(points, row));
    }
}

static bool rounds_to(Form form, const Variant *variant, const double *coordinates, size_t centre)
{
    const Answer *answer = variant->answer;
    for (size_t i = 0; i < answer->centres.columns; i++) {
        size_t axis = axis_of_column(form, variant, i);
        double value = sign_of_axis(form, axis) * coordinates[axis];
        if (!(fabs(value - matrix_row(answer->centres, centre)[i]) <=
              matrix_row(answer->slack, centre)[i]))
            return false;
    }
    return true;
}

// `ours` are in the file's units.
static bool same_centres(Form form, const Variant *variant, Matrix ours)
{
    Preparation in_form = preparation_of(form, variant);
    g_autofree double *coordinates = g_new(double, in_form.features);
    g_autofree bool *taken = g_new0(bool, ours.rows);
    for (size_t row = 0; row < ours.rows; row++) {
        preparation_to_point(&in_form, matrix_row(ours, row), coordinates);
        size_t centre = 0;
        while (centre < ours.rows &&
               (taken[centre] || !rounds_to(form, variant, coordinates, centre)))
            centre++;
        if (centre == ours.rows)
            return false;
        taken[centre] = true;
    }
    return true;
}

static const Form *match_values(const Variant *variant, Matrix ours)
{
    for (size_t i = 0; i < variant->form_count; i++)
        if (same_centres(variant->forms[i], variant, ours))
            return &variant->forms[i];
    return NULL;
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

// Components leave the rest of a centre open. One program takes it back along them, and another
// takes the mean of its rows in all the features.
const Form *forms_match(const Variant *variant, const Path *path, size_t state)
{
    const Answer *answer = variant->answer;
    Matrix centres = path_centres(path, state);
    if (answer->labels)
        return same_clusters(answer, variant->points, centres, path->manhattan) ? variant->forms
                                                                                : NULL;
    if (state == 0)
        return NULL;
    g_auto(Matrix) taken_back = matrix_new(answer->k, variant->values.columns);
    for (size_t row = 0; row < answer->k; row++)
        preparation_from_point(&variant->preparation, matrix_row(centres, row),
                               matrix_row(taken_back, row));
    const Form *form = match_values(variant, taken_back);
    if (form || !variant->preparation.reduced || variant->forms[0].units == UNITS_COMPONENTS)
        return form;
    memory_autofree uint32_t *labels = labels_new(variant->points.rows);
    path_assign(variant->points, path_centres(path, state - 1), path->manhattan, labels);
    g_auto(Matrix) means = cluster_means(variant->values, labels, answer->k);
    return match_values(variant, means);
}
