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

static void add_spec(GArray *specs, const char *column, const char *category)
{
    FeatureSpec spec = {.column = g_strdup(column), .category = g_strdup(category)};
    g_array_append_val(specs, spec);
}

void indicators_list(const Categories *categories, const char *key, GArray *specs)
{
    bool flags = true;
    for (char **name = categories->names; *name; name++)
        flags &= is_true(*name) || is_false(*name);
    if (flags)
        add_spec(specs, key, flag);
    for (char **name = categories->names; !flags && *name; name++)
        add_spec(specs, key, *name);
}

// The indicators that are made from one column of the table.
typedef struct {
    size_t count;
    bool *known; // for each of its categories
} Group;

static void fill_indicator(Table *table, size_t feature, const FeatureSpec *spec,
                           const Categories *categories, Group *group)
{
    bool is_flag = group->count == 1 && strcmp(spec->category, flag) == 0;
    g_autofree double *values = g_new(double, categories->count + 1);
    values[0] = NAN;
    for (size_t i = 0; i < categories->count; i++) {
        const char *name = categories->names[i];
        bool is_one = is_flag ? is_true(name) : strcmp(name, spec->category) == 0;
        values[i + 1] = is_one;
        group->known[i] |= is_one || (is_flag && is_false(name));
    }
    for (size_t row = 0; row < table->values.rows; row++)
        matrix_row(table->values, row)[feature] = values[categories->codes[row] + 1];
    table->feature_names[feature] =
        is_flag ? g_strdup(spec->column) : g_strconcat(spec->column, "=", spec->category, NULL);
    add_spec(table->indicators, spec->column, spec->category);
}

static void report_unknown(const Column *column, size_t rows, const bool *known, GPtrArray *notices)
{
    size_t count = 0;
    int32_t first = NO_CLASS;
    for (size_t row = 0; row < rows; row++) {
        int32_t code = column->categories.codes[row];
        if (code != NO_CLASS && !known[code] && count++ == 0)
            first = code;
    }
    if (count > 0)
        g_ptr_array_add(notices,
                        g_strdup_printf("%s has a new value, such as %s, in %s row%s; it counts as "
                                        "none of the known ones",
                                        span_excerpt(span_of(column->name)).text,
                                        span_excerpt(span_of(column->categories.names[first])).text,
                                        text_count(count).text, text_plural(count)));
}

static Table *widen(Table *base, size_t more, GError **error)
{
    Matrix values = {.rows = base->values.rows, .columns = base->values.columns + more};
    values.values = memory_new(double, matrix_size(values), error);
    if (!values.values)
        return NULL;
    for (size_t row = 0; row < values.rows; row++)
        memcpy(matrix_row(values, row), matrix_row(base->values, row),
               base->values.columns * sizeof(double));
    Table *table = g_atomic_rc_box_dup(sizeof *base, base);
    table->base = table_ref(base);
    table->values = values;
    table->complete = false;
    table->indicators = feature_specs_new();
    table->feature_names = g_new0(char *, values.columns + 1);
    for (size_t i = 0; i < base->values.columns; i++)
        table->feature_names[i] = g_strdup(base->feature_names[i]);
    return table;
}

Table *indicators_add(Table *base, const FeatureSpec *specs, const size_t *columns, size_t count,
                      GPtrArray *notices, GError **error)
{
    g_autofree Group *groups = g_new0(Group, base->column_count);
    size_t more = 0;
    for (size_t i = 0; i < count; i++) {
        groups[columns[i]].count += specs[i].category != NULL;
        more += specs[i].category != NULL;
    }
    Table *table = more > 0 ? widen(base, more, error) : table_ref(base);
    for (size_t i = 0, feature = base->values.columns; table && i < count; i++) {
        const Categories *categories = &base->columns[columns[i]].categories;
        Group *group = &groups[columns[i]];
        if (!specs[i].category)
            continue;
        group->known = group->known ? group->known : g_new0(bool, categories->count + 1);
        fill_indicator(table, feature++, &specs[i], categories, group);
    }
    for (size_t i = 0; i < base->column_count; i++) {
        if (groups[i].known)
            report_unknown(&base->columns[i], base->values.rows, groups[i].known, notices);
        g_free(groups[i].known);
    }
    return table;
}
