#include "model/model.h"

#include "util/memory.h"

const char *const MISSING_RULE_NAMES[] = {
    [MISSING_DROP] = "drop", [MISSING_MEAN] = "mean", [MISSING_ZERO] = "zero"};

void model_free(Model *model)
{
    if (model->classifier)
        model->method->classifier->free_state(model->classifier);
    g_clear_pointer(&model->features, g_array_unref);
    preparation_clear(&model->preparation);
    g_free(model->missing_spellings);
    g_free(model->numbers);
    g_free(model->sizes);
    g_free(model);
}

TableOptions model_table_options(const Model *model, TableOptions given)
{
    given.wanted = &g_array_index(model->features, FeatureSpec, 0);
    given.wanted_count = model->features->len;
    given.missing = given.missing ? given.missing : model->missing_spellings;
    given.transpose |= model->transpose;
    return given;
}

Dataset *model_dataset(const Model *model, Table *table, MissingRule missing, GError **error)
{
    return dataset_matching(table, &g_array_index(model->features, FeatureSpec, 0),
                            model->features->len, missing, error);
}

uint32_t *model_classify(const Model *model, const Dataset *dataset, Job *job, GError **error)
{
    Matrix points;
    if (!preparation_apply(&model->preparation, dataset->values, dataset->table_rows, &points, job,
                           error))
        return NULL;
    memory_autofree uint32_t *labels = memory_new(uint32_t, points.rows, error);
    bool done = labels &&
                model->method->classifier->classify(model->classifier, points, labels, job, error);
    memory_free(points.values);
    for (size_t row = 0; done && row < points.rows; row++)
        labels[row] = model->numbers[labels[row]];
    return done ? g_steal_pointer(&labels) : NULL;
}
