#include "table/selection.h"

#include "table/read/texts.h"

// Numbers from 1, both included.
typedef struct {
    size_t first;
    size_t last;
} Interval;

// Among the columns of a table, or among its rows.
typedef struct {
    const char *noun;
    const char **names;
    size_t count;
    Interval all;
    bool *chosen;
    bool removing;

    // NULL for rows.
    const Column *columns;
    size_t *of_feature; // the column that each number stands for
    GArray *order;      // of columns, which may come twice
} Selection;

static void selection_clear(Selection *selection)
{
    g_free(selection->names);
    g_free(selection->chosen);
    g_free(selection->of_feature);
    g_clear_pointer(&selection->order, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

static bool parse_range(const char *item, Interval *range)
{
    g_auto(GStrv) ends = g_strsplit(item, "-", 2);
    return ends[0] && name_as_number(g_strstrip(ends[0]), &range->first) &&
           name_as_number(ends[1] ? g_strstrip(ends[1]) : ends[0], &range->last);
}

static void mark(Selection *selection, size_t place)
{
    if (selection->order && !selection->removing && !selection->chosen[place])
        g_array_append_val(selection->order, place);
    selection->chosen[place] = !selection->removing;
}

static bool mark_range(Selection *selection, Interval range)
{
    for (size_t i = range.first - 1; i < range.last; i++)
        mark(selection, selection->of_feature ? selection->of_feature[i] : i);
    return true;
}

// What cannot be a feature can still be taken away, as in all,-response, where that is the label.
static bool may_name(const Selection *selection, size_t place)
{
    return !selection->columns || selection->removing ||
           selection->columns[place].role == COLUMN_FEATURE ||
           selection->columns[place].categories.count > 0;
}

static bool mark_name(Selection *selection, const char *item, GError **error)
{
    static const char *const roles[] = {
        [COLUMN_LABEL] = "is the label, not a feature; --label none makes it one",
        [COLUMN_NAME] = "names the rows, so it is not a feature; see --id none",
        [COLUMN_TEXT] = "is text or codes with too many values to make features of",
        [COLUMN_EMPTY] = "is empty, so it is not a feature",
    };
    size_t count = selection->count;
    g_autofree const char **names = g_new(const char *, count);
    for (size_t i = 0; i < count; i++)
        names[i] = may_name(selection, i) ? selection->names[i] : "";
    size_t place = names_find(names, count, item);
    for (size_t i = place; i < count; i++)
        if (i == place || (!selection->columns && strcmp(names[i], names[place]) == 0))
            mark(selection, i);
    if (place < count)
        return true;
    Excerpt typed = excerpt_of(item);
    place = selection->columns ? names_find(selection->names, count, item) : count;
    if (place < count)
        return fail_as(error, ERROR_USAGE, "%s %s", typed.text,
                       roles[selection->columns[place].role]);
    g_autofree char *advice =
        names_advice(names, count, item,
                     selection->columns ? "kreel inspect lists them"
                                        : "give its number, or the column of names to --id");
    return fail_as(error, ERROR_USAGE, "there is no %s %s; %s", selection->noun, typed.text,
                   advice);
}

static bool mark_pattern(Selection *selection, const char *item, GError **error)
{
    g_autofree char *pattern = name_without_case(item);
    bool found = false;
    for (size_t i = 0; i < selection->count; i++) {
        g_autofree char *name = name_without_case(selection->names[i]);
        if (may_name(selection, i) && g_pattern_match_simple(pattern, name)) {
            mark(selection, i);
            found = true;
        }
    }
    return found ||
           fail_as(error, ERROR_USAGE, "no %s matches %s", selection->noun, excerpt_of(item).text);
}

// A number is a place if there is such a place, and otherwise may be a name, such as a year. A name
// may hold a *, which matching as words would overlook.
static bool mark_item(Selection *selection, const char *item, GError **error)
{
    Interval range;
    bool numbered = parse_range(item, &range);
    if (numbered && range.first >= 1 && range.first <= range.last &&
        range.last <= selection->all.last)
        return mark_range(selection, range);
    if (strchr(item, '*') && !g_strv_contains(selection->names, item))
        return mark_pattern(selection, item, error);
    if (g_ascii_strcasecmp(item, "all") == 0 && !selection->removing)
        return mark_range(selection, selection->all);
    if (mark_name(selection, item, numbered ? NULL : error))
        return true;
    if (!numbered)
        return false;
    if (selection->all.last == 0)
        return fail_as(error, ERROR_USAGE, "only columns of numbers are numbered; give names");
    if (range.first > range.last)
        return fail_as(error, ERROR_USAGE, "the range %s runs backwards", item);
    return fail_as(error, ERROR_USAGE, "%s is out of range; the %ss go from 1 to %zu", item,
                   selection->noun, selection->all.last);
}

static bool mark_list(Selection *selection, const char *option, const char *list, GError **error)
{
    g_auto(GStrv) items = g_strsplit(list ? list : "all", ",", -1);
    for (char **item = items; *item; item++) {
        if (!*g_strstrip(*item))
            continue;
        bool minus = **item == '-' && (*item)[1] && !g_strv_contains(selection->names, *item);
        if (minus && item == items)
            mark_range(selection, selection->all);
        selection->removing = minus;
        if (!mark_item(selection, *item + minus, error)) {
            g_prefix_error(error, "%s: ", option);
            return false;
        }
    }
    return memchr(selection->chosen, true, selection->count) ||
           fail_as(error, ERROR_USAGE,
                   "%s takes all, or a list that leaves some %s, such as 2,6 or 1-4 or all,-3",
                   option, selection->noun);
}

GArray *selection_parse(const Table *table, const char *option, const char *list, GError **error)
{
    size_t features = table->values.columns;
    g_auto(Selection) selection = {.noun = "feature",
                                   .names = g_new0(const char *, table->column_count + 1),
                                   .count = table->column_count,
                                   .all = {1 + (table->first_in_doubt && features > 1), features},
                                   .chosen = g_new0(bool, table->column_count),
                                   .columns = table->columns,
                                   .of_feature = g_new0(size_t, features + 1),
                                   .order = g_array_new(FALSE, FALSE, sizeof(size_t))};
    for (size_t i = 0; i < table->column_count; i++) {
        selection.names[i] = table->columns[i].name;
        if (table->columns[i].role == COLUMN_FEATURE)
            selection.of_feature[table->columns[i].feature] = i;
    }
    if (!mark_list(&selection, option, list, error))
        return NULL;
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (guint i = 0; i < selection.order->len; i++) {
        size_t column = g_array_index(selection.order, size_t, i);
        if (selection.chosen[column])
            g_array_append_val(columns, column);
        selection.chosen[column] = false;
    }
    return columns;
}

bool *selection_of_rows(const Table *table, const char *option, const char *list, GError **error)
{
    size_t rows = table->values.rows;
    g_auto(Selection) selection = {.noun = "row",
                                   .names = g_new0(const char *, rows + 1),
                                   .count = rows,
                                   .all = {1, rows},
                                   .chosen = g_new0(bool, rows)};
    for (size_t row = 0; row < rows; row++)
        selection.names[row] = table->row_names ? texts_row(table->row_names, row).start : "";
    return mark_list(&selection, option, list, error) ? g_steal_pointer(&selection.chosen) : NULL;
}

bool row_find(const Table *table, const char *option, const char *typed, size_t *row,
              GError **error)
{
    size_t rows = table->values.rows;
    if (name_as_number(typed, row) && --*row < rows)
        return true;
    g_autofree bool *chosen = selection_of_rows(table, option, typed, error);
    if (!chosen)
        return false;
    *row = (size_t)((bool *)memchr(chosen, true, rows) - chosen);
    return !memchr(chosen + *row + 1, true, rows - *row - 1) ||
           fail_as(error, ERROR_USAGE, "%s: %s stands for several rows; give the number of one",
                   option, excerpt_of(typed).text);
}
