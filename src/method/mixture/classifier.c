// A new row joins the cluster of its largest share.
#include "method/classifier.h"

#include "method/iterative/run.h"
#include "method/mixture/mixture.h"
#include "report/json.h"
#include "util/memory.h"

static bool save(const Fit *fit, json_t *json, GError **error)
{
    const Mixture *mixture = run_latest(fit->state)->mixture;
    if (!saved_numbers_fit(matrix_size(mixture->means) + matrix_size(mixture->covariances), error))
        return false;
    json_object_set_new(json, "covariance", json_string(covariance_names[mixture->kind]));
    json_object_set_new(json, "weights", json_of_numbers(mixture->weights, mixture->means.rows));
    json_object_set_new(json, "means", json_of_matrix(mixture->means));
    json_object_set_new(json, "covariances", json_of_matrix(mixture->covariances));
    return true;
}

// To four decimals, which their single precision holds.
static double *shares(const Fit *fit, GError **error)
{
    Matrix points = fit->space->points;
    memory_autofree TopShares *tops = memory_new(TopShares, points.rows, error);
    double *largest = tops ? memory_new(double, points.rows, error) : NULL;
    if (!largest)
        return NULL;
    mixture_top_shares(run_latest(fit->state)->mixture, points, tops);
    for (size_t row = 0; row < points.rows; row++)
        largest[row] = round(1e4 * tops[row].shares[0]) / 1e4;
    return largest;
}

static bool read_kind(json_t *json, CovarianceKind *kind, GError **error)
{
    const char *name = json_string_value(json_object_get(json, "covariance"));
    for (*kind = 0; *kind < COVARIANCE_AUTO; (*kind)++)
        if (g_strcmp0(name, covariance_names[*kind]) == 0)
            return true;
    return fail(error, "\"covariance\" is not full, diagonal, spherical or tied");
}

// What is no number is NaN, which no mixture has.
static Matrix read_weights(json_t *json, size_t k)
{
    Matrix weights = matrix_new(1, k);
    for (size_t i = 0; i < k; i++) {
        const json_t *weight = json_array_get(json_object_get(json, "weights"), i);
        weights.values[i] = json_is_number(weight) ? json_number_value(weight) : NAN;
    }
    return weights;
}

static void *load(json_t *json, size_t k, size_t dimensions, GError **error)
{
    CovarianceKind kind;
    g_auto(Matrix) means = {0};
    g_auto(Matrix) covariances = {0};
    if (!read_kind(json, &kind, error) || !mixture_check_size(kind, k, dimensions, error) ||
        !saved_matrix(json, "means", k, dimensions, &means, error) ||
        !saved_matrix(json, "covariances", k, covariance_size(kind, dimensions), &covariances,
                      error))
        return NULL;
    g_auto(Matrix) weights = read_weights(json, k);
    return mixture_from_parameters(kind, weights.values, means, covariances, error);
}

static bool classify(const void *mixture, Matrix points, uint32_t *labels, Job *job, GError **error)
{
    mixture_assign(mixture, points, labels);
    return job_continues(job, error);
}

const Classifier mixture_classifier = {
    .save = save,
    .shares = shares,
    .load = load,
    .free_state = (GDestroyNotify)mixture_free,
    .classify = classify,
};
