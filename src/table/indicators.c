// Features that are 1 where a text column has some value, and 0 where it has another.
#include "table/dataset.h"
#include "table/span.h"
#include "util/memory.h"
#include "util/text.h"

// The category of a column of True and False, however those are spelt.
static const char flag[] = "true";

static bool is_true(const char *name)
{
    return g_ascii_strcasecmp(name, flag) == 0 || strcmp(name, "1") == 0;
}

static bool is_false(const char *name)
{
    return g_ascii_strcasecmp(name, "false") == 0 || strcmp(name, "0") == 0;
}

void indicators_list(const Categories *categories, FeatureSpec spec, GArray *specs)
{
    bool flags = true;
    for (char **name = categories->names; *name; name++)
        flags &= is_true(*name) || is_false(*name);
    for (size_t i = 0; i < (flags ? 1 : categories->count); i++) {
        spec.category = flags ? flag : categories->names[i];
        g_array_append_val(specs, spec);
    }
}

// Fills in the features from `first` on, for the `count` specs of one column.
static void add_group(Table *table, size_t first, const FeatureSpec *specs, size_t count,
                      GPtrArray *notices)
{
    const Column *column = &table->columns[specs->place];
    const Categories *categories = &column->categories;
    bool is_flag = count == 1 && g_str_equal(specs->category, flag);
    // For each category the spec that is 1: `count` if none is, and SIZE_MAX if it is unknown.
    g_autofree size_t *ones = g_new(size_t, categories->count);
    for (size_t code = 0; code < categories->count; code++) {
        const char *name = categories->names[code];
        ones[code] = is_flag && is_false(name) ? count : SIZE_MAX;
        for (size_t i = 0; i < count; i++)
            if (is_flag ? is_true(name) : g_str_equal(name, specs[i].category))
                ones[code] = i;
    }
    size_t unknown = 0;
    const char *example = NULL;
    for (size_t row = 0; row < table->values.rows; row++) {
        int32_t code = categories->codes[row];
        for (size_t i = 0; i < count; i++)
            matrix_row(table->values, row)[first + i] = code == NO_CLASS ? NAN : ones[code] == i;
        if (code != NO_CLASS && ones[code] == SIZE_MAX && unknown++ == 0)
            example = categories->names[code];
    }
    for (size_t i = 0; i < count; i++)
        table->feature_names[first + i] =
            g_strjoin("=", specs->column, is_flag ? NULL : specs[i].category, NULL);
    if (example)
        g_ptr_array_add(
            notices,
            g_strdup_printf(
                "%s has a new value, such as %s, in %s; it counts as none of the known ones",
                excerpt_of(column->name).text, excerpt_of(example).text,
                text_counted(unknown, "row").text));
}

Table *indicators_add(Table *base, const FeatureSpec *specs, size_t count, GPtrArray *notices,
                      GError **error)
{
    size_t numeric = base->values.columns;
    size_t features = numeric;
    for (size_t i = 0; i < count; i++)
        features += specs[i].category != NULL;
    if (features == numeric)
        return table_ref(base);
    Matrix values = matrix_alloc(base->values.rows, features, error);
    if (!values.values)
        return NULL;
    for (size_t row = 0; row < values.rows; row++)
        memcpy(matrix_row(values, row), matrix_row(base->values, row), numeric * sizeof(double));
    Table *table = g_atomic_rc_box_dup(sizeof *base, base);
    table->base = table_ref(base);
    table->values = values;
    table->complete = false;
    table->feature_names = g_new0(char *, features + 1);
    for (size_t i = 0; i < numeric; i++)
        table->feature_names[i] = g_strdup(base->feature_names[i]);
    for (size_t i = 0, end = 1, feature = numeric; i < count; i = end++) {
        if (!specs[i].category)
            continue;
        while (end < count && specs[end].category && specs[end].place == specs[i].place)
            end++;
        add_group(table, feature, specs + i, end - i, notices);
        feature += end - i;
    }
    return table;
}
