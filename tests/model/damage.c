// A model that has been damaged at random is refused, or else places every row within its clusters.
#include "model/model.h"
#include "util/memory.h"

enum { TRIALS = 1500, DEPTH_ODDS = 8 };

static char *saved(const char *name)
{
    return g_test_build_filename(G_TEST_DIST, "tests", "model", "version-1", name, NULL);
}

static json_t *random_value(GRand *random)
{
    static const char *const values[] = {"null",     "true", "0",          "-1",       "1",
                                         "2",        "4",    "4294967297", "1e149",    "-1e308",
                                         "1e-320",   "\"\"", "\"x\"",      "\"tree\"", "\"gmm\"",
                                         "\"none\"", "[]",   "[[]]",       "[1]",      "{}"};
    return json_loads(values[g_rand_int(random) % G_N_ELEMENTS(values)], JSON_DECODE_ANY, NULL);
}

static const char *random_key(json_t *object, GRand *random)
{
    void *member = json_object_iter(object);
    for (size_t skips = g_rand_int(random) % json_object_size(object); skips > 0; skips--)
        member = json_object_iter_next(object, member);
    return json_object_iter_key(member);
}

// Goes down at random, and replaces or removes what it finds there.
static void damage(json_t *json, GRand *random)
{
    for (;;) {
        const char *key = json_is_object(json) ? random_key(json, random) : NULL;
        size_t index = key ? 0 : g_rand_int(random) % json_array_size(json);
        json_t *part = key ? json_object_get(json, key) : json_array_get(json, index);
        if (json_object_size(part) + json_array_size(part) > 0 && g_rand_int(random) % DEPTH_ODDS) {
            json = part;
            continue;
        }
        bool removes = g_rand_int(random) % 4 == 0;
        if (removes)
            (void)(key ? json_object_del(json, key) : json_array_remove(json, index));
        else if (key)
            json_object_set_new(json, key, random_value(random));
        else
            json_array_set_new(json, index, random_value(random));
        return;
    }
}

static bool places_rows(const char *text, GError **error)
{
    g_autoptr(Model) model = model_parse(text, strlen(text), error);
    if (!model)
        return false;
    g_autofree char *path = saved("rows.csv");
    TableOptions options = model_table_options(model, (TableOptions){0});
    g_autoptr(Table) table = table_read(path, &options, NULL, error);
    g_autoptr(Dataset) dataset = table ? model_dataset(model, table, MISSING_MEAN, error) : NULL;
    memory_autofree uint32_t *labels = dataset ? model_classify(model, dataset, NULL, error) : NULL;
    for (size_t row = 0; labels && row < dataset->values.rows; row++)
        g_assert_cmpuint(labels[row], <=, model->k);
    return labels != NULL;
}

static void test_damage(const void *method)
{
    g_autofree char *name = g_strconcat(method, ".json", NULL);
    g_autofree char *path = saved(name);
    json_auto_t *sound = json_load_file(path, 0, NULL);
    g_assert_nonnull(sound);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t refused = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        json_auto_t *json = json_deep_copy(sound);
        for (int faults = 1 + trial % 2; faults > 0; faults--)
            damage(json, random);
        g_autofree char *text = json_dumps(json, 0);
        g_autoptr(GError) error = NULL;
        bool placed = places_rows(text, &error);
        g_assert_true(placed == !error);
        refused += !placed;
    }
    g_assert_true(refused > TRIALS / 2 && refused < TRIALS);
}

static void test_every_truncation_is_refused(void)
{
    g_autofree char *path = saved("kmeans.json");
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    for (size_t size = strlen(g_strchomp(text)); size-- > 0;) {
        g_autofree char *start = g_memdup2(text, size);
        g_autoptr(GError) error = NULL;
        g_assert_null(model_parse(start, size, &error));
        g_assert_error(error, KREEL_ERROR, ERROR_FAILED);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Method *const *method = method_table; *method; method++) {
        g_autofree char *path = g_strconcat("/model/damage/", (*method)->name, NULL);
        g_test_add_data_func(path, (*method)->name, test_damage);
    }
    g_test_add_func("/model/every-truncation-is-refused", test_every_truncation_is_refused);
    return g_test_run();
}
