#include "model/model.h"

#include "table/span.h"
#include "util/memory.h"
#include "util/text.h"

// A value is far if it is this many times as far from the mean as any old one was. Rows from the
// same source seldom are, even after a small sample, and those in another unit usually are.
enum { FAR_REACHES = 3, MOST_ROWS_NAMED = 20 };

const char *const MISSING_RULE_NAMES[] = {
    [MISSING_DROP] = "drop", [MISSING_MEAN] = "mean", [MISSING_ZERO] = "zero"};

void model_free(Model *model)
{
    if (model->classifier)
        model_classifier(model->method, model->of_map)->free_state(model->classifier);
    json_decref(model->input);
    g_free((FeatureSpec *)model->options.wanted);
    preparation_clear(&model->preparation);
    g_free(model->numbers);
    g_free(model->sizes);
    g_free(model);
}

TableOptions model_table_options(const Model *model, TableOptions given)
{
    given.wanted = model->options.wanted;
    given.wanted_count = model->options.wanted_count;
    given.missing = given.missing ? given.missing : model->options.missing;
    given.strip = given.strip ? given.strip : model->options.strip;
    given.transpose |= model->options.transpose;
    return given;
}

Dataset *model_dataset(const Model *model, Table *table, MissingRule missing, GError **error)
{
    return dataset_matching(table, model->options.wanted, model->options.wanted_count, missing,
                            error);
}

uint32_t *model_classify(const Model *model, const Dataset *dataset, Job *job, GError **error)
{
    Matrix points;
    if (!preparation_apply(&model->preparation, dataset->values, dataset->table_rows, &points, job,
                           error))
        return NULL;
    memory_autofree uint32_t *labels = memory_new(uint32_t, points.rows, error);
    bool done = labels && model_classifier(model->method, model->of_map)
                              ->classify(model->classifier, points, labels, job, error);
    memory_free(points.values);
    for (size_t row = 0; done && row < points.rows; row++)
        labels[row] = model->numbers[labels[row]];
    return done ? g_steal_pointer(&labels) : NULL;
}

// NULL if the row has no far value. Where rows are scaled to one length, their size says nothing.
static const FeatureSpec *find_far_feature(const Model *model, const double *row)
{
    for (size_t i = 0;
         model->preparation.distance == DISTANCE_EUCLIDEAN && i < model->options.wanted_count;
         i++) {
        const FeatureSpec *feature = &model->options.wanted[i];
        if (feature->reach > 0 && fabs(row[i] - feature->fill) > FAR_REACHES * feature->reach)
            return feature;
    }
    return NULL;
}

char *model_describe_far_rows(const Model *model, const Dataset *dataset)
{
    g_autoptr(GString) names = g_string_new(NULL);
    const FeatureSpec *first = NULL;
    size_t count = 0;
    for (size_t row = 0; row < dataset->values.rows; row++) {
        const FeatureSpec *feature = find_far_feature(model, matrix_row(dataset->values, row));
        if (!feature || count++ >= MOST_ROWS_NAMED)
            continue;
        g_string_append(names, first ? ", " : "");
        table_append_row_name(dataset->table, dataset_table_row(dataset, row), names);
        first = first ? first : feature;
    }
    if (!first)
        return NULL;
    return g_strdup_printf(
        "%s row%s far from every cluster: %s%s (look at the column %s, and its unit)",
        text_count(count).text, count == 1 ? " lies" : "s lie", names->str,
        count > MOST_ROWS_NAMED ? ", ..." : "", excerpt_of(first->column).text);
}
