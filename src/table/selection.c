#include "table/selection.h"

#include "table/names.h"
#include "table/span.h"

// Numbers from 1, both included.
typedef struct {
    size_t first;
    size_t last;
} Range;

static bool parse_range(const char *item, Range *range)
{
    g_auto(GStrv) ends = g_strsplit(item, "-", 2);
    return ends[0] && name_as_number(g_strstrip(ends[0]), &range->first) &&
           name_as_number(ends[1] ? g_strstrip(ends[1]) : ends[0], &range->last);
}

static bool refuse_name(const Table *table, const char *item, GError **error)
{
    static const char *const roles[] = {
        [COLUMN_LABEL] = "is the label, not a feature; --label none makes it one",
        [COLUMN_NAME] = "names the rows, so it is not a feature; see --id",
        [COLUMN_TEXT] = "is text, not a feature",
        [COLUMN_EMPTY] = "is empty, so it is not a feature",
    };
    Excerpt typed = span_excerpt(span_of(item));
    for (const Column *column = table->columns; column < table->columns + table->column_count;
         column++)
        if (column->role != COLUMN_FEATURE && g_ascii_strcasecmp(column->name, item) == 0)
            return fail_as(error, ERROR_USAGE, "-f: %s %s", typed.text, roles[column->role]);
    g_autofree char *advice =
        names_advice((const char *const *)table->feature_names, table->values.columns, item);
    return fail_as(error, ERROR_USAGE, "-f: there is no feature %s; %s", typed.text, advice);
}

// A number is a place if there is such a place, and otherwise may be a name, such as a year.
static bool find_item(const Table *table, const char *item, Range *range, GError **error)
{
    size_t count = table->values.columns;
    bool numbered = parse_range(item, range);
    if (numbered && range->first >= 1 && range->first <= range->last && range->last <= count)
        return true;
    size_t place = names_find((const char *const *)table->feature_names, count, item);
    if (place < count) {
        *range = (Range){place + 1, place + 1};
        return true;
    }
    if (!numbered)
        return refuse_name(table, item, error);
    if (range->first > range->last)
        return fail_as(error, ERROR_USAGE, "-f: the range %s runs backwards", item);
    return fail_as(error, ERROR_USAGE, "-f: %s is out of range; the features go from 1 to %zu",
                   item, count);
}

static void add_range(GArray *features, bool *chosen, Range range)
{
    for (size_t place = range.first - 1; place < range.last; place++) {
        if (!chosen[place])
            g_array_append_val(features, place);
        chosen[place] = true;
    }
}

GArray *selection_parse(const Table *table, const char *list, GError **error)
{
    size_t count = table->values.columns;
    g_autoptr(GArray) features = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autofree bool *chosen = g_new0(bool, count);
    if (!list || g_ascii_strcasecmp(list, "all") == 0) {
        add_range(features, chosen, (Range){1 + (table->first_in_doubt && count > 1), count});
        return g_steal_pointer(&features);
    }
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        Range range;
        if (!*g_strstrip(*item))
            continue;
        if (!find_item(table, *item, &range, error))
            return NULL;
        add_range(features, chosen, range);
    }
    if (features->len > 0)
        return g_steal_pointer(&features);
    g_set_error(error, KREEL_ERROR, ERROR_USAGE, "-f takes all, or a list such as 2,6 or 1-4");
    return NULL;
}
