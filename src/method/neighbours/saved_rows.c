#include "method/classifier.h"

#include "method/dbscan/dbscan.h"
#include "report/json.h"
#include "util/memory.h"

bool saved_rows_save(const Fit *fit, json_t *json, GError **error)
{
    const Classifier *classifier = model_classifier(fit->recipe->method, space_is_map(fit->space));
    Matrix points = space_is_map(fit->space) ? fit->space->components : fit->space->points;
    if (!saved_numbers_fit(matrix_size(points) + points.rows, error))
        return false;
    json_t *rows = json_array();
    g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t row = 0; row < points.rows; row++)
        if (!classifier->holds || classifier->holds(fit, row)) {
            json_array_append_new(rows, json_of_numbers(matrix_row(points, row), points.columns));
            g_array_append_val(labels, fit->result->labels[row]);
        }
    json_object_set_new(json, "eps",
                        classifier->reach ? json_real(classifier->reach(fit)) : json_null());
    json_object_set_new(json, "rows", rows);
    json_object_set_new(json, "labels",
                        labels_to_json((const uint32_t *)(void *)labels->data, labels->len));
    return true;
}

uint32_t *saved_rows_nearest(const Fit *fit, Matrix points, Job *job, GError **error)
{
    const Classifier *classifier = fit->recipe->method->classifier;
    Matrix own = fit->space->points;
    g_autofree uint32_t *rows = g_new(uint32_t, own.rows);
    size_t count = 0;
    for (uint32_t row = 0; row < own.rows; row++)
        if (!classifier->holds || classifier->holds(fit, row))
            rows[count++] = row;
    g_auto(Matrix) held = matrix_new(count, own.columns);
    matrix_gather(held, own, rows);
    // Each row is a cluster of its own.
    DbscanModel model = {held, rows, own.rows,
                         classifier->reach ? classifier->reach(fit) : INFINITY};
    memory_autofree uint32_t *nearest = memory_new(uint32_t, points.rows, error);
    return nearest && dbscan_apply(model, points, nearest, job, error) ? g_steal_pointer(&nearest)
                                                                       : NULL;
}

void saved_rows_free(void *state)
{
    DbscanModel *saved = state;
    matrix_clear(&saved->cores);
    g_free((uint32_t *)saved->labels);
    g_free(saved);
}

static bool read_rows(DbscanModel *saved, json_t *json, size_t dimensions, GError **error)
{
    const json_t *eps = json_object_get(json, "eps");
    saved->eps = json_is_null(eps) ? INFINITY : json_number_value(eps);
    if (!(json_is_null(eps) || json_is_number(eps)) || saved->eps < 0)
        return fail(error, "\"eps\" is neither null nor a number from 0 up");
    if (!saved_matrix(json, "rows", SIZE_MAX, dimensions, &saved->cores, error))
        return false;
    if (saved->cores.rows < saved->k)
        return fail(error, "\"rows\" has fewer rows than there are clusters");
    saved->labels = saved_labels(json, "labels", saved->cores.rows, saved->k, error);
    return saved->labels != NULL;
}

void *saved_rows_load(json_t *json, size_t k, size_t dimensions, GError **error)
{
    DbscanModel *saved = g_new0(DbscanModel, 1);
    saved->k = k;
    if (!read_rows(saved, json, dimensions, error))
        g_clear_pointer(&saved, saved_rows_free);
    return saved;
}

bool saved_rows_classify(const void *state, Matrix points, uint32_t *labels, Job *job,
                         GError **error)
{
    return dbscan_apply(*(const DbscanModel *)state, points, labels, job, error);
}
