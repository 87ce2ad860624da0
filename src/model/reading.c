#include "model/model.h"

#include "table/span.h"
#include "util/memory.h"
#include "util/text.h"

#include <glib/gstdio.h>

static const double MOST_BYTES = 2e9;

// What Jansson's tree takes, at most, for each byte of the text that opens or parts something.
static const uint16_t TREE_BYTES[UINT8_MAX + 1] = {
    ['{'] = 320, ['['] = 192, [':'] = 160, [','] = 96};

static bool tree_fits(Span text, GError **error)
{
    double needed = 2 * (double)span_length(text);
    for (const char *at = text.start; at < text.end; at++)
        needed += TREE_BYTES[(uint8_t)*at];
    if (memory_suffices(needed, error))
        return true;
    g_prefix_error(error, "is too large: ");
    return false;
}

static bool refuse_fault(const char *part, const json_error_t *fault, GError **error)
{
    g_autofree char *text = text_printable(fault->text);
    return fail(error, "%s: %s", part, text);
}

static bool read_features(TableOptions *options, json_t *list, GError **error)
{
    size_t count = options->wanted_count = json_array_size(list);
    if (count == 0 || count > TABLE_MOST_COLUMNS)
        return fail(error, "\"input\" does not list from 1 to %s features",
                    text_count(TABLE_MOST_COLUMNS).text);
    FeatureSpec *feature = g_new0(FeatureSpec, count);
    options->wanted = feature;
    for (size_t i = 0; i < count; i++, feature++) {
        int percent = 0;
        int width = 0;
        json_error_t fault;
        if (json_unpack_ex(json_array_get(list, i), &fault, 0, "{ss s?s s?b s?s sF s?F s?i}",
                           "column", &feature->column, "category", &feature->category, "percent",
                           &percent, "currency", &feature->unit, "fill", &feature->fill, "reach",
                           &feature->reach, "width", &width))
            return refuse_fault("a feature of \"input\"", &fault, error);
        feature->unit = percent ? "%" : feature->unit;
        feature->width = (size_t)MAX(width, 0);
    }
    return true;
}

static bool read_input(Model *model, json_t *json, GError **error)
{
    const char *rule;
    json_t *spellings, *features;
    int transpose;
    json_error_t fault;
    model->input = json_incref(json_object_get(json, "input"));
    if (json_unpack_ex(json, &fault, 0, "{s{ss so s?s sb so}}", "input", "missing", &rule, "na",
                       &spellings, "strip", &model->options.strip, "transpose", &transpose,
                       "features", &features))
        return refuse_fault("\"input\"", &fault, error);
    while (!g_str_equal(rule, MISSING_RULE_NAMES[model->missing]))
        if (model->missing++ == MISSING_ZERO)
            return fail(error, "\"missing\" is not drop, mean or zero");
    if (!json_is_null(spellings) && !json_is_string(spellings))
        return fail(error, "\"na\" is neither null nor text");
    model->options.missing = json_string_value(spellings);
    model->options.transpose = transpose;
    return read_features(&model->options, features, error);
}

static bool read_preparation(Model *model, json_t *json, GError **error)
{
    json_t *preparation = json_object_get(json, "preparation");
    if (json_array_size(json_object_get(preparation, "features")) != model->options.wanted_count)
        return fail(error, "\"preparation\" does not have the features of \"input\"");
    Preparation read;
    if (!preparation_from_json(&read, preparation, error))
        return false;
    model->preparation = read;
    return true;
}

static bool read_sizes(Model *model, const json_t *sizes, const json_t *noise, GError **error)
{
    model->sizes = g_new(size_t, model->k + 1);
    for (size_t i = 0; i <= model->k; i++) {
        const json_t *size = i < model->k ? json_array_get(sizes, i) : noise;
        model->sizes[i] = (size_t)json_integer_value(size);
        if (!json_is_integer(size) || model->sizes[i] > TABLE_MOST_ROWS)
            return fail(error, "\"sizes\" and \"noise\" are not counts of rows");
    }
    return true;
}

static bool read_numbers(Model *model, json_t *clusters, GError **error)
{
    model->numbers = saved_labels(clusters, "numbers", model->k, model->k, error);
    if (!model->numbers)
        return false;
    model->numbers[model->k] = (uint32_t)model->k;
    g_autofree bool *seen = g_new0(bool, model->k);
    for (size_t i = 0; i < model->k; i++) {
        if (seen[model->numbers[i]])
            return fail(error, "\"numbers\" has %u twice", model->numbers[i] + 1);
        seen[model->numbers[i]] = true;
    }
    return true;
}

static bool read_clusters(Model *model, json_t *json, GError **error)
{
    const char *name;
    json_int_t k;
    json_t *sizes, *noise;
    json_error_t fault;
    if (json_unpack_ex(json, &fault, 0, "{s{ss sI so so}}", "clusters", "method", &name, "k", &k,
                       "sizes", &sizes, "noise", &noise))
        return refuse_fault("\"clusters\"", &fault, error);
    for (const Method *const *method = method_table; *method; method++)
        model->method = g_str_equal(name, (*method)->name) ? *method : model->method;
    if (!model->method)
        return fail(error, "\"method\" is none that this kreel knows");
    model->k = json_array_size(sizes);
    if (k != (json_int_t)model->k || (k == 0 && model->method->uses & USES_K))
        return fail(error, "\"k\" is not the number of clusters");
    json_t *clusters = json_object_get(json, "clusters");
    if (!read_sizes(model, sizes, noise, error) || !read_numbers(model, clusters, error))
        return false;
    model->of_map = json_is_true(json_object_get(clusters, "map"));
    size_t labels = model->k + (model->of_map && model->sizes[model->k] > 0); // with the noise
    model->classifier =
        model_classifier(model->method, model->of_map)
            ->load(clusters, labels, preparation_dimensions(&model->preparation), error);
    return model->classifier != NULL;
}

// Sets *json to what the caller must free, even if that is no model.
static bool load_json(Span text, json_t **json, GError **error)
{
    static const char other[] = "is not a model: kreel cluster writes one with -o or --model";
    if (!span_find(text, "\"" MODEL_FORMAT "\""))
        return fail(error, "%s", other);
    if (!tree_fits(text, error))
        return false;
    span_take(&text, BYTE_ORDER_MARK); // which an editor may have put there
    json_error_t fault;
    *json = json_loadb(text.start, span_length(text), JSON_REJECT_DUPLICATES, &fault);
    if (!*json)
        return refuse_fault(text_short("is damaged: line %d", fault.line).text, &fault, error);
    if (g_strcmp0(json_string_value(json_object_get(*json, "format")), MODEL_FORMAT) != 0)
        return fail(error, "%s", other);
    json_int_t version = json_integer_value(json_object_get(*json, "version"));
    if (version > MODEL_VERSION)
        return fail(error,
                    "is a model of version %" G_GINT64_FORMAT ", and this kreel reads up to "
                    "version %d: use a newer kreel",
                    (gint64)version, MODEL_VERSION);
    return version >= 1 || fail(error, "is damaged: it has no version");
}

Model *model_parse(const char *bytes, size_t size, GError **error)
{
    json_auto_t *json = NULL;
    if (!load_json(size > 0 ? (Span){bytes, bytes + size} : span_of(""), &json, error))
        return NULL;
    g_autoptr(Model) model = g_new0(Model, 1);
    if (read_input(model, json, error) && read_preparation(model, json, error) &&
        read_clusters(model, json, error))
        return g_steal_pointer(&model);
    g_prefix_error(error, "is damaged: ");
    return NULL;
}

static bool check_size(const char *path, GError **error)
{
    GStatBuf status;
    return g_stat(path, &status) != 0 || (double)status.st_size <= MOST_BYTES ||
           fail(error, "%s is too large for a model, which has at most %s", path,
                text_bytes(MOST_BYTES).text);
}

Model *model_read(const char *path, const Job *job, GError **error)
{
    if (!check_size(path, error))
        return NULL;
    g_autoptr(GBytes) bytes = source_read(path, job, error);
    if (!bytes) {
        g_prefix_error(error, "cannot read the model %s: ", path);
        return NULL;
    }
    Model *model = model_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
    if (!model)
        g_prefix_error(error, "%s ", path);
    return model;
}
