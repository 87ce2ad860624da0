// What the clusters are, for a program.
#include "method/summary.h"
#include "task/solution/explanation.h"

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

static json_t *traits_array(const Dataset *dataset, Traits traits)
{
    json_t *array = json_array();
    for (size_t i = 0; i < traits.count; i++)
        json_array_append_new(array,
                              json_string(dataset_feature_name(dataset, traits.features[i])));
    return array;
}

static json_t *unclustered_array(const Table *table, const Explanation *explanation, size_t line)
{
    json_t *array = json_array();
    for (guint i = 0; i < explanation->unclustered->len; i++) {
        size_t feature = g_array_index(explanation->unclustered, size_t, i);
        double mean = matrix_row(explanation->table_means, line)[feature];
        json_array_append_new(array, json_pack("{ss so}", "column", table->feature_names[feature],
                                               "mean", json_of_number(mean)));
    }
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

// Of a cluster, or as number k of the rows that were left out.
static json_t *describe(json_t *object, const Study *study, size_t line)
{
    const Explanation *explanation = study->findings;
    const Dataset *dataset = study->analysis->dataset;
    size_t features = dataset->values.columns;
    json_object_set_new(object, "means",
                        json_of_numbers(matrix_row(explanation->means, line), features));
    json_object_set_new(object, "contrasts",
                        json_of_numbers(matrix_row(explanation->contrasts, line), features));
    json_object_set_new(object, "traits",
                        traits_array(dataset, profile_traits(explanation->contrasts, line)));
    json_object_set_new(object, "unclustered",
                        unclustered_array(dataset->table, explanation, line));
    json_object_set_new(object, "mix", mixes_array(explanation->mixes, line));
    return object;
}

static json_t *left_out_object(const Study *study)
{
    size_t size = study->analysis->dataset->dropped_rows;
    return size == 0 ? json_null()
                     : describe(json_pack("{so}", "size", json_of_count(size)), study,
                                study->analysis->result->k);
}

static json_t *cluster_object(const void *data, size_t cluster)
{
    const Study *study = data;
    const Explanation *explanation = study->findings;
    const Dataset *dataset = study->analysis->dataset;
    const Exemplars *exemplars = &explanation->exemplars[cluster];
    json_t *object =
        json_pack("{so so so so so}", "cluster", json_of_count(cluster + 1), "size",
                  json_of_count(study->analysis->result->sizes[cluster]), "sse_share",
                  json_of_number(exemplars->sse_share), "silhouette",
                  json_of_number(explanation->silhouettes.cluster_means[cluster]), "jaccard",
                  json_of_number(explanation_jaccard(explanation, cluster)));
    describe(object, study, cluster);
    json_object_set_new(object, "markers", traits_array(dataset, explanation->markers[cluster]));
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

static json_t *choice_object(const Choice *choice)
{
    if (!choice->judged)
        return json_null();
    return json_pack("{ss ss ss so}", "confidence", CONFIDENCE_NAMES[choice->confidence], "reason",
                     choice->reason, "options", choice->options, "last_k",
                     json_of_count(choice->last_k));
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
    json_report_member("method", json_string(analysis->recipe.method->name));
    json_report_member("description", json_string(description));
    json_report_member("log", logs_array(&analysis->fit.space->preparation));
    json_report_member("k", json_of_count(analysis->result->k));
    json_report_member("choice", choice_object(&study->choice));
    json_report_member("result", result_object(study));
    json_report_member("left_out", left_out_object(study));
    json_report_list("clusters", analysis->result->k, cluster_object, study);
}
