// A new row joins the nearest centre.
#include "method/classifier.h"

#include "method/clustering.h"
#include "report/json.h"

static bool save(const Fit *fit, json_t *json, GError **error)
{
    if (!saved_numbers_fit(matrix_size(fit->result->centres), error))
        return false;
    json_object_set_new(json, "centres", json_of_matrix(fit->result->centres));
    return true;
}

static void centres_free(void *centres)
{
    matrix_clear(centres);
    g_free(centres);
}

static void *load(json_t *json, size_t k, size_t dimensions, GError **error)
{
    Matrix *centres = g_new0(Matrix, 1);
    if (!saved_matrix(json, "centres", k, dimensions, centres, error))
        g_clear_pointer(&centres, centres_free);
    return centres;
}

static bool classify(const void *centres, Matrix points, uint32_t *labels, Job *job, GError **error)
{
    assign_nearest(points, *(const Matrix *)centres, labels);
    return job_continues(job, error);
}

const Classifier kmeans_classifier = {
    .save = save,
    .load = load,
    .free_state = centres_free,
    .classify = classify,
};
