#include "table/selection.h"

#include "table/span.h"
#include "util/text.h"

char *name_as_words(const char *name)
{
    GString *words = g_string_new(NULL);
    bool gap = false;
    for (const char *at = name; *at; at++) {
        if (!g_ascii_isalnum(*at) && !(*at & 0x80)) {
            gap = true;
            continue;
        }
        gap |= at > name && g_ascii_islower(at[-1]) && g_ascii_isupper(*at);
        if (gap && words->len > 0)
            g_string_append_c(words, ' ');
        g_string_append_c(words, g_ascii_tolower(*at));
        gap = false;
    }
    return g_string_free(words, FALSE);
}

char *name_without_case(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    return g_utf8_casefold(valid, -1);
}

size_t names_find(const char *const *names, size_t count, const char *typed)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], typed) == 0)
            return i;
    char *(*const forms[])(const char *) = {name_without_case, name_as_words};
    for (size_t form = 0; form < G_N_ELEMENTS(forms); form++) {
        g_autofree char *wanted = forms[form](typed);
        for (size_t i = 0; *wanted && i < count; i++) {
            g_autofree char *name = forms[form](names[i]);
            if (strcmp(name, wanted) == 0)
                return i;
        }
    }
    return count;
}

char *names_advice(const char *const *names, size_t count, const char *typed, const char *otherwise)
{
    const char *nearest = text_nearest(typed, names, count);
    return nearest ? g_strdup_printf("did you mean %s?", excerpt_of(nearest).text)
                   : g_strdup(otherwise);
}

bool name_as_number(const char *typed, size_t *number)
{
    if (!*typed || typed[strspn(typed, "0123456789")])
        return false;
    *number = MIN(g_ascii_strtoull(typed, NULL, 10), SIZE_MAX);
    return true;
}

// 3 for "column 3", and 0 for any other key.
static size_t number_in_key(const char *key)
{
    size_t number;
    return g_str_has_prefix(key, "column ") && name_as_number(key + strlen("column "), &number)
               ? number
               : 0;
}

// New rows without a header often lack the label and the IDs that the first ones had. They are
// matched by place if they have just the wanted columns.
static bool match_in_order(const Table *table, FeatureSpec *wanted, size_t count)
{
    g_autofree size_t *places = g_new0(size_t, TABLE_MOST_COLUMNS + 1);
    for (size_t i = 0; i < count; i++) {
        wanted[i].place = number_in_key(wanted[i].column);
        if (wanted[i].place == 0 || wanted[i].place > TABLE_MOST_COLUMNS)
            return false;
        places[wanted[i].place] = 1;
    }
    for (size_t number = 1; number <= TABLE_MOST_COLUMNS; number++)
        places[number] += places[number - 1];
    for (size_t i = 0; i < count; i++)
        wanted[i].place = places[wanted[i].place] - 1;
    return table->columns[table->column_count - 1].unnamed &&
           places[TABLE_MOST_COLUMNS] == table->column_count;
}

// Whether two names have the same signs, as CD4+ and CD4- do not. Those that only part words, as
// in sepal_length and Sepal.Length, do not count.
static bool same_signs(const char *a, const char *b)
{
    static const char signs[] = "!\"#$%&'()*+,-/:;<=>?@[\\]^`{|}~";
    for (;; a++, b++) {
        a += strcspn(a, signs);
        b += strcspn(b, signs);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

// For a column that is not there under its very name. One that is wanted under its own is not free.
static bool match_loosely(char **keys, const FeatureSpec *wanted, size_t count, const char *name,
                          size_t *column, GError **error)
{
    *column = names_find((const char *const *)keys, g_strv_length(keys), name);
    const char *found = keys[*column];
    for (size_t i = 0; found && i < count; i++)
        found = strcmp(wanted[i].column, found) == 0 ? NULL : found;
    return (found && same_signs(found, name)) ||
           fail(error,
                "there is no column %s, which the clusters were made from%s%s; add it, or give "
                "it that name",
                excerpt_of(name).text, found ? ", but only " : "",
                found ? excerpt_of(found).text : "");
}

// Without a name, a place tells which column is meant only in a file of the same width.
static bool check_width(const Table *table, const FeatureSpec *wanted, GError **error)
{
    return number_in_key(wanted->column) == 0 || wanted->width == 0 ||
           wanted->width == table->column_count ||
           fail(error,
                "there are %zu columns, but there were %zu when the clusters were made, and %s had "
                "no name; give the same columns, or only those that were clustered",
                table->column_count, wanted->width, wanted->column);
}

FeatureSpec *columns_match(const Table *table, const FeatureSpec *wanted, size_t count,
                           GError **error)
{
    g_autofree FeatureSpec *found = g_memdup2(wanted, count * sizeof *wanted);
    if (match_in_order(table, found, count))
        return g_steal_pointer(&found);
    g_autoptr(GHashTable) exact = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **key = table->keys; *key; key++)
        g_hash_table_insert(exact, *key, key);
    for (FeatureSpec *spec = found; spec < found + count; spec++) {
        char **key = g_hash_table_lookup(exact, spec->column);
        spec->place = key ? (size_t)(key - table->keys) : 0;
        if (!check_width(table, spec, error) ||
            (!key && !match_loosely(table->keys, wanted, count, spec->column, &spec->place, error)))
            return NULL;
    }
    return g_steal_pointer(&found);
}

bool column_find(const Table *table, const char *option, const char *typed, size_t *column,
                 GError **error)
{
    size_t count = table->column_count;
    g_autofree const char **names = g_new(const char *, count);
    for (size_t i = 0; i < count; i++)
        names[i] = table->columns[i].unnamed ? "" : table->columns[i].name;
    size_t number = 0;
    bool numbered = name_as_number(typed, &number);
    if (numbered && number >= 1 && number <= count)
        *column = number - 1;
    else if (strcmp(typed, "none") == 0)
        *column = NO_COLUMN;
    else if (strcmp(typed, "first") == 0 || strcmp(typed, "last") == 0)
        *column = *typed == 'f' ? 0 : count - 1;
    else
        *column = names_find(names, count, typed);
    if (*column != count)
        return true;
    g_autofree char *advice = numbered
                                  ? g_strdup_printf("they go from 1 to %zu", count)
                                  : names_advice(names, count, typed, "kreel inspect lists them");
    return fail_as(error, ERROR_USAGE, "%s: there is no column %s; %s", option,
                   excerpt_of(typed).text, advice);
}

char *column_describe(const Table *table, size_t column)
{
    if (table->columns[column].unnamed)
        return g_strdup_printf("column %zu", column + 1);
    return g_strdup_printf("column %zu %s", column + 1,
                           excerpt_of(table->columns[column].name).text);
}
