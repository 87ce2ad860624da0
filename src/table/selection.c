#include "table/selection.h"

#include "table/lookup.h"
#include "table/span.h"

// Numbers from 1, both included.
typedef struct {
    size_t first;
    size_t last;
} Range;

typedef struct {
    const Table *table;
    size_t *of_feature; // each one's column
    GArray *order;      // of columns, which may come twice
    bool *chosen;       // for each column
    bool removing;
} Selection;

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
        [COLUMN_NAME] = "names the rows, so it is not a feature; see --id none",
        [COLUMN_TEXT] = "is text or codes with too many values to make features of",
        [COLUMN_EMPTY] = "is empty, so it is not a feature",
    };
    Excerpt typed = span_excerpt(span_of(item));
    for (const Column *column = table->columns; column < table->columns + table->column_count;
         column++)
        if (column->role != COLUMN_FEATURE && g_ascii_strcasecmp(column->name, item) == 0)
            return fail_as(error, ERROR_USAGE, "%s %s", typed.text, roles[column->role]);
    g_autofree char *advice =
        names_advice((const char *const *)table->feature_names, table->values.columns, item);
    return fail_as(error, ERROR_USAGE, "there is no feature %s; %s", typed.text, advice);
}

static void mark(Selection *selection, size_t column)
{
    if (!selection->removing && !selection->chosen[column])
        g_array_append_val(selection->order, column);
    selection->chosen[column] = !selection->removing;
}

static bool mark_range(Selection *selection, Range range)
{
    for (size_t place = range.first - 1; place < range.last; place++)
        mark(selection, selection->of_feature[place]);
    return true;
}

static bool mark_all(Selection *selection)
{
    size_t count = selection->table->values.columns;
    return mark_range(selection,
                      (Range){1 + (selection->table->first_in_doubt && count > 1), count});
}

// What cannot be a feature can still be taken away, as in all,-response, where that is the label.
static bool may_name(const Selection *selection, const Column *column)
{
    return column->role == COLUMN_FEATURE || column->categories.count > 0 || selection->removing;
}

static bool is_exact_name(const Table *table, const char *item)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (strcmp(table->columns[i].name, item) == 0)
            return true;
    return false;
}

static bool mark_name(Selection *selection, const char *item)
{
    const Table *table = selection->table;
    g_autofree const char **names = g_new(const char *, table->column_count);
    for (size_t i = 0; i < table->column_count; i++)
        names[i] = may_name(selection, &table->columns[i]) ? table->columns[i].name : "";
    size_t place = names_find(names, table->column_count, item);
    if (place < table->column_count)
        mark(selection, place);
    return place < table->column_count;
}

static bool mark_pattern(Selection *selection, const char *item, GError **error)
{
    const Table *table = selection->table;
    g_autofree char *pattern = name_without_case(item);
    bool found = false;
    for (size_t i = 0; i < table->column_count; i++) {
        g_autofree char *name = name_without_case(table->columns[i].name);
        if (may_name(selection, &table->columns[i]) && g_pattern_match_simple(pattern, name)) {
            mark(selection, i);
            found = true;
        }
    }
    return found || fail_as(error, ERROR_USAGE, "no feature matches %s; kreel inspect lists them",
                            span_excerpt(span_of(item)).text);
}

// A number is a place if there is such a place, and otherwise may be a name, such as a year. A name
// may hold a *, which matching as words would overlook.
static bool mark_item(Selection *selection, const char *item, GError **error)
{
    size_t count = selection->table->values.columns;
    Range range;
    bool numbered = parse_range(item, &range);
    if (numbered && range.first >= 1 && range.first <= range.last && range.last <= count)
        return mark_range(selection, range);
    if (strchr(item, '*') && !is_exact_name(selection->table, item))
        return mark_pattern(selection, item, error);
    if (mark_name(selection, item))
        return true;
    if (g_ascii_strcasecmp(item, "all") == 0)
        return mark_all(selection);
    if (!numbered)
        return refuse_name(selection->table, item, error);
    if (range.first > range.last)
        return fail_as(error, ERROR_USAGE, "the range %s runs backwards", item);
    return fail_as(error, ERROR_USAGE, "%s is out of range; the features go from 1 to %zu", item,
                   count);
}

static bool mark_list(Selection *selection, const char *list, GError **error)
{
    if (!list || g_ascii_strcasecmp(list, "all") == 0)
        return mark_all(selection);
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        if (!*g_strstrip(*item))
            continue;
        bool minus = **item == '-' && (*item)[1] && !is_exact_name(selection->table, *item);
        if (minus && item == items)
            mark_all(selection);
        selection->removing = minus;
        if (!mark_item(selection, *item + minus, error))
            return false;
    }
    return true;
}

GArray *selection_parse(const Table *table, const char *option, const char *list, GError **error)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autofree bool *chosen = g_new0(bool, table->column_count);
    g_autofree size_t *of_feature = g_new0(size_t, table->values.columns + 1);
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].role == COLUMN_FEATURE)
            of_feature[table->columns[i].feature] = i;
    if (!mark_list(&(Selection){table, of_feature, order, chosen, false}, list, error)) {
        g_prefix_error(error, "%s: ", option);
        return NULL;
    }
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (guint i = 0; i < order->len; i++) {
        size_t column = g_array_index(order, size_t, i);
        if (chosen[column])
            g_array_append_val(columns, column);
        chosen[column] = false;
    }
    if (columns->len > 0)
        return g_steal_pointer(&columns);
    g_set_error(error, KREEL_ERROR, ERROR_USAGE,
                "%s takes all, or a list that leaves some feature, such as 2,6 or 1-4 or all,-3",
                option);
    return NULL;
}
