
#include "method/profile.h"
#include "method/summary.h"
#include "task/choice.h"
#include "task/solution/explanation.h"

typedef struct {
    const Study *study;
    GArray *mixes;
} Subject;

static json_t *rows_array(const Dataset *dataset, const RowList *rows)
{
    json_t *array = json_array();
    g_autoptr(GString) name = g_string_new("");
    for (size_t i = 0; i < rows->count; i++) {
        size_t row = dataset_table_row(dataset, rows->rows[i]);
        table_append_row_name(dataset->table, row, g_string_truncate(name, 0));
        json_array_append_new(array, json_pack("{so ss? so}", "row", json_of_count(row + 1), "name",
                                               dataset->table->row_names ? name->str : NULL,
                                               "distance", json_of_number(rows->distances[i])));
    }
    return array;
}

static json_t *traits_array(const Dataset *dataset, Matrix contrasts, size_t cluster)
{
    size_t traits[MOST_TRAITS];
    size_t count = profile_traits(contrasts, cluster, traits, MOST_TRAITS);
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_string(dataset_feature_name(dataset, traits[i])));
    return array;
}

static json_t *mixes_array(const GArray *mixes, size_t cluster)
{
    json_t *array = json_array();
    for (guint i = 0; i < mixes->len; i++) {
        const Mix *mix = &g_array_index(mixes, Mix, i);
        json_t *counts = json_object();
        for (size_t value = 0; value < mix->count; value++)
            json_object_set_new(counts, mix->names[value],
                                json_of_count(mix->counts[cluster * mix->count + value]));
        json_array_append_new(array, json_pack("{ss so}", "column", mix->column, "counts", counts));
    }
    return array;
}

static json_t *cluster_object(const void *data, size_t cluster)
{
    const Subject *subject = data;
    const Explanation *explanation = subject->study->findings;
    const Dataset *dataset = subject->study->analysis->fit.space->dataset;
    const Exemplars *exemplars = &explanation->exemplars[cluster];
    size_t features = dataset->values.columns;
    json_t *object =
        json_pack("{so so so so so}", "cluster", json_of_count(cluster + 1), "size",
                  json_of_count(subject->study->analysis->result->sizes[cluster]), "sse_share",
                  json_of_number(exemplars->sse_share), "silhouette",
                  json_of_number(explanation->silhouettes.cluster_means[cluster]), "jaccard",
                  json_of_number(explanation_jaccard(explanation, cluster)));
    json_object_set_new(object, "means",
                        json_of_numbers(matrix_row(explanation->means, cluster), features));
    json_object_set_new(object, "contrasts",
                        json_of_numbers(matrix_row(explanation->contrasts, cluster), features));
    json_object_set_new(object, "traits", traits_array(dataset, explanation->contrasts, cluster));
    json_object_set_new(object, "mix", mixes_array(subject->mixes, cluster));
    json_object_set_new(object, "typical", rows_array(dataset, &exemplars->typical));
    json_object_set_new(object, "outliers", rows_array(dataset, &exemplars->outliers));
    json_object_set_new(object, "outlier_count", json_of_count(exemplars->outlier_count));
    return object;
}

static json_t *logs_array(const Preparation *preparation)
{
    json_t *array = json_array();
    for (size_t i = 0; i < preparation->features; i++)
        if (log_scale_used(preparation->logs[i]))
            json_array_append_new(array, json_string(preparation->names[i]));
    return array;
}

static json_t *choice_object(const Sweep *sweep)
{
    if (!sweep)
        return json_null();
    return json_pack("{ss ss so}", "confidence", CONFIDENCE_NAMES[sweep->confidence], "reason",
                     sweep->reason, "last_k", json_of_count(sweep->entries[sweep->count - 1].k));
}

static json_t *result_object(const Study *study)
{
    const Space *space = study->analysis->fit.space;
    const Clustering *clustering = study->analysis->result;
    const Explanation *explanation = study->findings;
    const RowSilhouettes *silhouettes = &explanation->silhouettes;
    Agreement agreement =
        agreement_measure(space_observations(space), clustering->labels, clustering->k);
    json_t *result = summary_json_clusters(space, clustering);
    json_object_set_new(result, "noise", json_of_count(clustering->noise));
    json_object_set_new(result, "converged", json_boolean(clustering->converged));
    json_object_set_new(result, "adjusted_rand", json_of_number(agreement.adjusted_rand));
    json_object_set_new(result, "silhouette", json_of_number(silhouettes->mean));
    json_object_set_new(result, "silhouette_rows", json_of_count(silhouettes->compared_rows));
    json_object_set_new(result, "resampled_rows", json_of_count(explanation->stability.rows));
    return result;
}

void result_print_json(const Study *study)
{
    const Analysis *analysis = study->analysis;
    g_autofree char *description = result_describe(analysis);
    g_autoptr(GArray) mixes = explanation_mixes(analysis->dataset, analysis->result);
    json_report_member("method", json_string(analysis->recipe.method->name));
    json_report_member("description", json_string(description));
    json_report_member("log", logs_array(&analysis->fit.space->preparation));
    json_report_member("k", json_of_count(analysis->result->k));
    json_report_member("choice", choice_object(study_evidence(study)));
    json_report_member("result", result_object(study));
    json_report_list("clusters", analysis->result->k, cluster_object,
                     &(Subject){.study = study, .mixes = mixes});
}
