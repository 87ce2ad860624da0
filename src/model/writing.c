#include "model/model.h"

#include "report/json.h"

static json_t *columns_array(const Dataset *dataset)
{
    g_autofree FeatureSpec *features = dataset_describe(dataset);
    json_t *array = json_array();
    for (const FeatureSpec *feature = features; feature < features + dataset->values.columns;
         feature++) {
        bool percent = g_strcmp0(feature->unit, "%") == 0;
        bool placed = g_str_has_prefix(feature->column, "column ");
        json_array_append_new(
            array, json_pack("{ss so* ss* so* ss* sf so*}", "column", feature->column, "width",
                             placed ? json_of_count(feature->width) : NULL, "category",
                             feature->category, "percent", percent ? json_true() : NULL, "currency",
                             percent ? NULL : feature->unit, "fill", feature->fill, "reach",
                             feature->category ? NULL : json_real(feature->reach)));
    }
    return array;
}

static json_t *input_object(const Fit *fit)
{
    const TableOptions *reading = &fit->recipe->source.options;
    g_autofree char *spellings = reading->missing ? g_utf8_make_valid(reading->missing, -1) : NULL;
    g_autofree char *endings = reading->strip ? g_utf8_make_valid(reading->strip, -1) : NULL;
    return json_pack("{ss ss? ss* sb so}", "missing",
                     MISSING_RULE_NAMES[fit->recipe->dataset.missing], "na", spellings, "strip",
                     endings, "transpose", reading->transpose, "features",
                     columns_array(fit->space->dataset));
}

static json_t *numbers_array(const Fit *fit)
{
    json_t *array = json_array();
    for (size_t cluster = 0; cluster < fit->result->k; cluster++)
        json_array_append_new(array, json_of_count(fit_number(fit, cluster) + 1));
    return array;
}

const char *model_rows_held(const Analysis *analysis)
{
    return model_classifier(analysis->recipe.method, space_is_map(analysis->fit.space))->rows_held;
}

bool model_write(const Analysis *analysis, FILE *stream, GError **error)
{
    const Method *method = analysis->recipe.method;
    const Fit *fit = &analysis->fit;
    const Clustering *result = analysis->result;
    bool of_map = space_is_map(fit->space);
    const Classifier *classifier = model_classifier(method, of_map);
    json_t *clusters = json_pack("{ss so* so so so so}", "method", method->name, "map",
                                 of_map ? json_true() : NULL, "k", json_of_count(result->k),
                                 "sizes", json_of_counts(result->sizes, result->k), "noise",
                                 json_of_count(result->noise), "numbers", numbers_array(fit));
    json_auto_t *model =
        json_pack("{ss si so so so}", "format", MODEL_FORMAT, "version", of_map ? 2 : 1, "input",
                  input_object(fit), "preparation", preparation_to_json(&fit->space->preparation),
                  "clusters", clusters);
    if (!classifier->save(of_map ? fit : analysis_own_fit(analysis), clusters, error))
        return false;
    // Copies of rows are too many to have a line for each number.
    (void)json_dumpf(model, stream, classifier->rows_held ? JSON_COMPACT : JSON_INDENT(1));
    (void)fputc('\n', stream);
    return true;
}
