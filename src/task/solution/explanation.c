#include "task/solution/explanation.h"

#include "method/profile.h"

// A table of clusters against values that is larger than this tells nobody anything.
enum { MOST_MIX_CELLS = 1 << 16 };

Explanation *explanation_new(const Analysis *analysis, Job *job, GError **error)
{
    Space *space = analysis->fit.space;
    const Clustering *clustering = analysis->result;
    g_autoptr(Explanation) explanation = g_new0(Explanation, 1);
    explanation->means = profile_means(space, clustering);
    explanation->contrasts = profile_contrasts(space, explanation->means);
    explanation->features = profile_rank_features(space, clustering, explanation->means);
    explanation->exemplars = g_new0(Exemplars, clustering->k);
    bool measured =
        exemplars_find(explanation->exemplars, space, clustering, job, error) &&
        row_silhouettes_measure(&explanation->silhouettes, space, clustering, job, error) &&
        (!clusters_can_be_scored(clustering->sizes, clustering->k) ||
         stability_measure(&explanation->stability, space, clustering, &analysis->recipe, job,
                           error));
    return measured ? g_steal_pointer(&explanation) : NULL;
}

void explanation_free(Explanation *explanation)
{
    matrix_clear(&explanation->means);
    matrix_clear(&explanation->contrasts);
    g_free(explanation->features);
    g_free(explanation->exemplars);
    row_silhouettes_clear(&explanation->silhouettes);
    stability_clear(&explanation->stability);
    g_free(explanation);
}

static void mix_clear(void *mix)
{
    g_free(((Mix *)mix)->counts);
}

static void add_mix(GArray *mixes, const char *column, Categories values, const Dataset *dataset,
                    const Clustering *clustering)
{
    if (values.count == 0 || values.count * clustering->k > MOST_MIX_CELLS)
        return;
    Mix mix = {.column = column, .names = values.names, .count = values.count};
    mix.counts = g_new0(size_t, clustering->k * values.count);
    for (size_t row = 0; row < dataset->values.rows; row++) {
        int32_t code = values.codes[dataset_table_row(dataset, row)];
        if (code != NO_CLASS && clustering->labels[row] < clustering->k)
            mix.counts[clustering->labels[row] * values.count + (size_t)code]++;
    }
    g_array_append_val(mixes, mix);
}

GArray *explanation_mixes(const Dataset *dataset, const Clustering *clustering)
{
    const Table *table = dataset->table;
    GArray *mixes = g_array_new(FALSE, FALSE, sizeof(Mix));
    g_array_set_clear_func(mixes, mix_clear);
    Categories classes = {
        .names = table->class_names, .count = table->class_count, .codes = table->classes};
    add_mix(mixes, table->label_name, classes, dataset, clustering);
    for (size_t i = 0; i < table->column_count; i++)
        add_mix(mixes, table->columns[i].name, table->columns[i].categories, dataset, clustering);
    return mixes;
}
