#include "task/solution/explanation.h"

#include "report/text_table.h"

// A table of clusters against values that is larger than this tells nobody anything.
enum { MOST_MIX_CELLS = 1 << 16 };
enum { NAMES_COMPARED = 1000 };

// With fewer features or rows than these, PCA shows enough.
enum { FEWEST_MAPPED_FEATURES = 13, FEWEST_MAPPED_ROWS = 100 };

static void mix_clear(void *mix)
{
    g_free(((Mix *)mix)->counts);
}

// Pearson's chi-squared of clusters against values, less what chance gives.
static double dependence(const Mix *mix, size_t k)
{
    g_autofree double *sizes = g_new0(double, k), *totals = g_new0(double, mix->count);
    double rows = 0, sum = 0;
    for (size_t i = 0; i < k * mix->count; i++) {
        sizes[i / mix->count] += (double)mix->counts[i];
        totals[i % mix->count] += (double)mix->counts[i];
        rows += (double)mix->counts[i];
    }
    for (size_t i = 0; i < k * mix->count; i++) {
        double expected = sizes[i / mix->count] * totals[i % mix->count] / rows;
        sum += expected > 0 ? pow((double)mix->counts[i] - expected, 2) / expected : 0;
    }
    return sum - (double)((k - 1) * (mix->count - 1));
}

static int by_dependence(const void *a, const void *b)
{
    double first = ((const Mix *)a)->dependence, second = ((const Mix *)b)->dependence;
    return (first < second) - (first > second);
}

static void add_mix(GArray *mixes, const char *column, Categories values, const Analysis *analysis)
{
    const Dataset *dataset = analysis->dataset;
    size_t k = analysis->result->k;
    if (values.count == 0 || values.count * k > MOST_MIX_CELLS)
        return;
    Mix mix = {.column = column, .names = values.names, .count = values.count};
    mix.counts = g_new0(size_t, (k + 1) * values.count);
    for (size_t row = 0, next = 0; row < dataset->table->values.rows; row++) {
        bool clustered = next < dataset->values.rows && dataset_table_row(dataset, next) == row;
        size_t line = clustered ? analysis->result->labels[next++] : k;
        if (values.codes[row] != NO_CLASS && (line < k || !clustered))
            mix.counts[line * values.count + (size_t)values.codes[row]]++;
    }
    mix.dependence = values.codes == dataset->table->classes ? INFINITY : dependence(&mix, k);
    g_array_append_val(mixes, mix);
}

static GArray *find_mixes(const Analysis *analysis)
{
    const Table *table = analysis->dataset->table;
    GArray *mixes = g_array_new(FALSE, FALSE, sizeof(Mix));
    g_array_set_clear_func(mixes, mix_clear);
    Categories classes = {
        .names = table->class_names, .count = table->class_count, .codes = table->classes};
    add_mix(mixes, table->label_name, classes, analysis);
    for (size_t i = 0; i < table->column_count; i++)
        add_mix(mixes, table->columns[i].name, table->columns[i].categories, analysis);
    g_array_sort(mixes, by_dependence);
    return mixes;
}

Keyed *mix_ranked(const Mix *mix, size_t cluster)
{
    Keyed *ranked = g_new(Keyed, mix->count);
    for (uint32_t i = 0; i < mix->count; i++)
        ranked[i] = (Keyed){.value = -(double)mix->counts[cluster * mix->count + i], .index = i};
    keyed_rank(ranked, mix->count);
    return ranked;
}

// Labels that many rows share, as a file of classes has them, name nothing. Nor do row numbers.
static bool has_telling_names(const Table *table)
{
    size_t rows = table->row_names ? MIN(table->values.rows, NAMES_COMPARED) : 0;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t row = 0; row < rows; row++) {
        GString *name = g_string_new(NULL);
        table_append_row_name(table, row, name);
        if (g_ascii_string_to_unsigned(name->str, 10, row, row + 1, NULL, NULL))
            g_string_truncate(name, 0);
        g_hash_table_add(names, g_string_free(name, FALSE));
    }
    return 2 * (size_t)g_hash_table_size(names) > rows;
}

// What may be an ID has no mean worth telling.
static GArray *find_unclustered(const Dataset *dataset)
{
    const Table *table = dataset->table;
    g_autofree bool *skipped = g_new0(bool, table->values.columns);
    skipped[0] = table->first_in_doubt;
    for (size_t i = 0; i < dataset->values.columns; i++)
        skipped[dataset->features[i]] = true;
    GArray *features = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t feature = 0; feature < table->values.columns; feature++)
        if (!skipped[feature])
            g_array_append_val(features, feature);
    return features;
}

// An image needs its blank corners too, whether or not they were clustered.
static Description choose_description(const Dataset *dataset, ImageRows *images)
{
    Matrix all = dataset->table->values;
    *images = image_rows_find(all);
    if (images->side > 0 && 2 * dataset->values.columns > all.columns)
        return BY_IMAGE;
    if (rows_are_series(dataset->values))
        return BY_CURVE;
    return dataset->values.columns > MOST_MEANS_SHOWN ? BY_MARKERS : BY_MEANS;
}

// A map would draw lumps even in rows that have none.
static bool needs_map(const Study *study)
{
    const Space *space = study->analysis->fit.space;
    Matrix values = space->dataset->values;
    return study->analysis->with_view && space->loadings && !space_is_map(space) &&
           values.columns >= FEWEST_MAPPED_FEATURES && values.rows >= FEWEST_MAPPED_ROWS &&
           values.rows <= MAP_MOST_ROWS && space->explained[0] + space->explained[1] < 0.5 &&
           !study_confidence_is(study, CONFIDENCE_NONE);
}

Explanation *explanation_new(const Study *study, Job *job, GError **error)
{
    const Analysis *analysis = study->analysis;
    Space *space = analysis->fit.space;
    const Clustering *clustering = analysis->result;
    size_t k = clustering->k;
    g_autoptr(Explanation) explanation = g_new0(Explanation, 1);
    explanation->description = choose_description(space->dataset, &explanation->images);
    explanation->named = has_telling_names(space->dataset->table);
    explanation->table_means = profile_table_means(space->dataset, clustering);
    explanation->means = profile_of_features(space->dataset, explanation->table_means, k + 1);
    explanation->contrasts = profile_contrasts(space, explanation->means);
    explanation->features =
        profile_rank_features(space, clustering, matrix_slice(explanation->means, 0, k));
    explanation->markers = profile_markers(matrix_slice(explanation->contrasts, 0, k));
    explanation->unclustered = find_unclustered(space->dataset);
    explanation->mixes = find_mixes(analysis);
    if (needs_map(study)) {
        // Rows that cannot be mapped, as when few of them differ, keep their components.
        SpaceOptions options = space->options;
        options.kind = SPACE_MAP;
        explanation->map = space_new(space->dataset, &options, true, job, NULL);
    }
    explanation->exemplars = g_new0(Exemplars, k);
    bool measured =
        exemplars_find(explanation->exemplars, space, clustering, job_part(job, 0, 0.1), error) &&
        row_silhouettes_measure(&explanation->silhouettes, space, clustering,
                                job_part(job, 0.1, 0.4), error) &&
        (!clusters_can_be_scored(clustering->sizes, k) ||
         stability_measure(&explanation->stability, space, clustering, &analysis->recipe,
                           job_part(job, 0.4, 1), error));
    return measured ? g_steal_pointer(&explanation) : NULL;
}

void explanation_free(Explanation *explanation)
{
    matrix_clear(&explanation->table_means);
    matrix_clear(&explanation->means);
    matrix_clear(&explanation->contrasts);
    g_free(explanation->features);
    g_free(explanation->markers);
    g_clear_pointer(&explanation->unclustered, g_array_unref);
    g_clear_pointer(&explanation->mixes, g_array_unref);
    g_clear_pointer(&explanation->map, space_unref);
    g_free(explanation->exemplars);
    row_silhouettes_clear(&explanation->silhouettes);
    stability_clear(&explanation->stability);
    g_free(explanation);
}

ShortText share_text(double share)
{
    if (share > 0 && share < 0.005)
        return (ShortText){"<1%"};
    if (share < 1 && share >= 0.995)
        return (ShortText){">99%"};
    return isnan(share) ? cell_fixed(share, 0) : text_percent(share);
}
