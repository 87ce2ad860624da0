// A preparation as a model file holds it. docs/pca.md describes the keys.
#include "space/preparation.h"

#include "space/map/map.h"
#include "space/pca/eigen.h"

static const char *const SCALE_NAMES[] = {[SCALE_Z] = "z", [SCALE_NONE] = "none", NULL};

static json_t *feature_to_json(const Preparation *preparation, size_t feature)
{
    const Standardiser *standardiser = &preparation->standardiser;
    json_t *json = json_pack("{ss sf sf sf}", "name", preparation->names[feature], "mean",
                             standardiser->means[feature], "scale", standardiser->scales[feature],
                             "bias", standardiser->biases[feature]);
    LogScale scale = preparation->logs[feature];
    if (log_scale_used(scale))
        json_object_set_new(
            json, "log",
            json_pack("{sf sb}", "smallest", scale.smallest, "zeros", scale.has_zeros));
    if (preparation->reduced) {
        json_t *loadings = json_array();
        for (size_t axis = 0; axis < preparation->reduced; axis++)
            json_array_append_new(loadings,
                                  json_real(matrix_row(preparation->components, axis)[feature]));
        json_object_set_new(json, "loadings", loadings);
    }
    return json;
}

json_t *preparation_to_json(const Preparation *preparation)
{
    json_t *features = json_array();
    for (size_t feature = 0; feature < preparation->features; feature++)
        json_array_append_new(features, feature_to_json(preparation, feature));
    return json_pack("{ss ss sb so}", "distance", DISTANCE_NAMES[preparation->distance], "scale",
                     SCALE_NAMES[preparation->scale], "reduced", preparation->reduced > 0,
                     "features", features);
}

static bool refuse(const char *part, const char *fault, GError **error)
{
    g_autofree char *printable = text_printable(fault);
    return fail(error, "%s is damaged (%s)", part, printable);
}

// Gives what is wrong, which may lie in `fault`, or NULL.
static const char *read_feature(Preparation *preparation, size_t feature, json_t *json,
                                json_error_t *fault)
{
    Standardiser *standardiser = &preparation->standardiser;
    const char *name = NULL;
    double scale = 0, smallest = 0;
    int zeros = 0;
    if (json_unpack_ex(json, fault, 0, "{ss sF sF sF s?{sF sb}}", "name", &name, "mean",
                       &standardiser->means[feature], "scale", &scale, "bias",
                       &standardiser->biases[feature], "log", "smallest", &smallest, "zeros",
                       &zeros))
        return fault->text;
    preparation->names[feature] = g_strdup(name);
    preparation->logs[feature] = (LogScale){smallest, zeros};
    standardiser_set_scale(standardiser, feature, scale);
    if (scale < 0 || !isfinite(standardiser->factors[feature]))
        return "its scale is below 0, or too small";
    if (json_object_get(json, "log") && smallest <= 0)
        return "its smallest value is not above 0";
    const json_t *loadings = json_object_get(json, "loadings");
    for (size_t axis = 0; axis < preparation->reduced; axis++) {
        const json_t *loading = json_array_get(loadings, axis);
        if (json_array_size(loadings) != preparation->reduced || !json_is_number(loading))
            return "its loadings are not a number for each component";
        matrix_row(preparation->components, axis)[feature] = json_number_value(loading);
    }
    return NULL;
}

static bool read_features(Preparation *preparation, json_t *features, GError **error)
{
    size_t count = json_array_size(features);
    preparation->features = count;
    preparation->names = g_new0(char *, count + 1);
    preparation->logs = g_new0(LogScale, count);
    preparation->standardiser = standardiser_new(count);
    if (preparation->reduced)
        preparation->components =
            block_new(round_up_to_blocks(preparation->reduced, BLOCK_VECTORS), count);
    for (size_t feature = 0; feature < count; feature++) {
        json_error_t fault;
        const char *wrong =
            read_feature(preparation, feature, json_array_get(features, feature), &fault);
        if (wrong)
            return refuse(text_short("feature %zu", feature + 1).text, wrong, error);
    }
    if (preparation->scale == SCALE_NONE)
        preparation->standardiser.unit = preparation->standardiser.scales[0];
    return true;
}

// -1 if it is not there.
static int place_of(const char *name, const char *const *names)
{
    for (int place = 0; names[place]; place++)
        if (g_str_equal(name, names[place]))
            return place;
    return -1;
}

bool preparation_from_json(Preparation *preparation, json_t *json, GError **error)
{
    *preparation = (Preparation){0};
    const char *part = "the preparation";
    const char *distance_name = NULL;
    const char *scale_name = NULL;
    int reduced = 0;
    json_t *features = NULL;
    json_error_t fault;
    if (json_unpack_ex(json, &fault, 0, "{ss ss sb so}", "distance", &distance_name, "scale",
                       &scale_name, "reduced", &reduced, "features", &features))
        return refuse(part, json ? fault.text : "it is missing", error);
    int distance = place_of(distance_name, DISTANCE_NAMES);
    int scale = place_of(scale_name, SCALE_NAMES);
    if (distance < 0 || scale < 0)
        return refuse(part, distance < 0 ? "an unknown distance" : "an unknown scale", error);
    if (json_array_size(features) == 0)
        return refuse(part, "it lists no features", error);

    *preparation = (Preparation){.distance = distance, .scale = scale};
    size_t loadings = json_array_size(json_object_get(json_array_get(features, 0), "loadings"));
    if (reduced)
        preparation->reduced = CLAMP(loadings, 1, MAP_COMPONENTS);
    if (read_features(preparation, features, error))
        return true;
    preparation_clear(preparation);
    return false;
}
