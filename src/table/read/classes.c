// From each row's label to its class.
#include "table/guess/roles.h"
#include "util/memory.h"
#include "util/text.h"

#include <math.h>

enum { RECENT_SLOTS = 1024, LONGEST_CODE = 5 };

static const char na[] = "NA";

typedef struct {
    char *name;
    double number; // or NaN
    int32_t found; // its place in the order of discovery
} Class;

// Shared by the threads. The order of discovery varies, but sorting removes it.
typedef struct {
    Reading *reading;
    const GRegex *part; // of a label that is its class; or NULL
    bool keeps_na;      // until the other values show whether it is a code
    Dialect dialect;
    GMutex lock;
    GHashTable *places; // name -> its place in `classes`, plus 1
    GArray *classes;
    atomic_bool overflowed;
} Dictionary;

typedef struct {
    Span label;
    int32_t class;
} Recent;

// The first group of the match if it has one, or else all of it. NULL without a match.
static char *extract_class(const GRegex *regex, const char *label)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, label, 0, &match))
        return NULL;
    return g_match_info_fetch(match, g_match_info_get_match_count(match) > 1 ? 1 : 0);
}

// Bytes that are not UTF-8 are written out as \xE9, so that labels which differ stay apart.
static char *copy_label(Span label)
{
    GString *name = g_string_new(NULL);
    const char *stray;
    while (!g_utf8_validate_len(label.start, span_length(label), &stray)) {
        g_string_append_len(name, label.start, stray - label.start);
        g_string_append_printf(name, "\\x%02X", (guchar)*stray);
        label.start = stray + 1;
    }
    return g_string_free(g_string_append_len(name, label.start, (gssize)span_length(label)), FALSE);
}

static Class read_class(const Dictionary *dictionary, Span label)
{
    g_autofree char *name = copy_label(label);
    if (dictionary->part) {
        g_autofree char *whole = name;
        name = extract_class(dictionary->part, whole);
    }
    CellValue value = dialect_read(&dictionary->dialect, span_of(name ? name : ""));
    // A minus is the class opposite to plus.
    bool kept = g_strcmp0(name, "-") == 0 || (dictionary->keeps_na && g_strcmp0(name, na) == 0);
    if (value.kind == CELL_MISSING && !kept)
        return (Class){0};
    if (value.kind == CELL_NUMBER && !value.unit)
        return (Class){.name = g_strdup(text_exact(value.number + 0.0).text),
                       .number = value.number};
    return (Class){.name = g_steal_pointer(&name), .number = NAN};
}

static int32_t find_or_add(Dictionary *dictionary, Class class)
{
    int32_t place = GPOINTER_TO_INT(g_hash_table_lookup(dictionary->places, class.name));
    if (place > 0) {
        g_free(class.name);
        return place - 1;
    }
    class.found = (int32_t)dictionary->classes->len;
    g_array_append_val(dictionary->classes, class);
    g_hash_table_insert(dictionary->places, class.name, GINT_TO_POINTER(class.found + 1));
    dictionary->overflowed = dictionary->classes->len > TABLE_MOST_CLASSES;
    return class.found;
}

static int32_t look_up(Dictionary *dictionary, Span label)
{
    Class class = read_class(dictionary, label);
    if (!class.name)
        return NO_CLASS;
    g_mutex_lock(&dictionary->lock);
    int32_t found = find_or_add(dictionary, class);
    g_mutex_unlock(&dictionary->lock);
    return found;
}

static void classify_block(Dictionary *dictionary, const TextBlock *block, Recent *recent,
                           int32_t *classes)
{
    for (size_t row = 0; row < block->rows; row++) {
        Span label = text_block_row(block, row);
        size_t hash = 0;
        for (const char *at = label.start; at < label.end; at++)
            hash = hash * 37 + (unsigned char)*at;
        Recent *slot = &recent[hash % RECENT_SLOTS];
        if (!slot->label.start || !span_equal(slot->label, label)) {
            if (dictionary->overflowed || job_cancelled(dictionary->reading->job))
                return;
            *slot = (Recent){label, look_up(dictionary, label)};
        }
        classes[block->first_row + row] = slot->class;
    }
}

// Numbers in order, then words.
static int compare_classes(gconstpointer first, gconstpointer second)
{
    const Class *a = first;
    const Class *b = second;
    if (isnan(a->number) && isnan(b->number))
        return strcmp(a->name, b->name);
    return isnan(a->number) || a->number > b->number ? 1 : -1;
}

static bool is_code(const char *name)
{
    size_t length = strspn(name, G_CSET_A_2_Z);
    return length >= strlen(na) && length <= LONGEST_CODE && !name[length] &&
           !span_is_one_of(span_of(name),
                           (const char *[]){"yes", "no", "true", "false", "male", NULL});
}

// Among codes such as EU and APAC, NA is North America or Namibia. Elsewhere it is missing.
static void remove_missing_na(GArray *classes)
{
    bool codes = true;
    for (guint i = 0; i < classes->len; i++)
        codes &= is_code(g_array_index(classes, Class, i).name);
    for (guint i = 0; !codes && i < classes->len; i++)
        if (g_str_equal(g_array_index(classes, Class, i).name, na))
            g_array_remove_index(classes, i);
}

static Categories sort_classes(GArray *classes, int32_t *codes, size_t rows)
{
    int32_t places[TABLE_MOST_CLASSES + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        places[i] = NO_CLASS;
    remove_missing_na(classes);
    g_array_sort(classes, compare_classes);
    char **names = g_new0(char *, classes->len + 1);
    for (guint i = 0; i < classes->len; i++) {
        Class *class = &g_array_index(classes, Class, i);
        names[i] = g_steal_pointer(&class->name);
        places[class->found + 1] = (int32_t)i;
    }
    for (size_t row = 0; row < rows; row++)
        codes[row] = places[codes[row] + 1];
    return (Categories){.names = names, .count = classes->len, .codes = codes};
}

static void clear_class(gpointer class)
{
    g_free(((Class *)class)->name);
}

static void classify(Dictionary *dictionary, const Texts *labels, int32_t *classes)
{
    g_mutex_init(&dictionary->lock);
#pragma omp parallel if (labels->blocks->len > 1)
    {
        Recent recent[RECENT_SLOTS] = {0};
#pragma omp for schedule(dynamic)
        for (guint i = 0; i < labels->blocks->len; i++)
            classify_block(dictionary, &g_array_index(labels->blocks, TextBlock, i), recent,
                           classes);
    }
    g_mutex_clear(&dictionary->lock);
}

static bool code_labels(Categories *categories, Dictionary dictionary, const Texts *labels,
                        GError **error)
{
    memory_autofree int32_t *codes = memory_new(int32_t, labels->rows, error);
    if (!codes)
        return false;
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) classes = g_array_new(FALSE, FALSE, sizeof(Class));
    g_array_set_clear_func(classes, clear_class);
    dictionary.places = places;
    dictionary.classes = classes;
    dictionary.dialect.missing = dictionary.reading->missing;
    classify(&dictionary, labels, codes);
    if (!job_continues(dictionary.reading->job, error))
        return false;
    if (!dictionary.overflowed)
        *categories = sort_classes(classes, g_steal_pointer(&codes), labels->rows);
    return true;
}

bool categories_find(Categories *categories, Reading *reading, const Texts *labels, Decimal decimal,
                     GError **error)
{
    Dictionary dictionary = {
        .reading = reading,
        .keeps_na = !reading->missing || !g_strv_contains((const char **)reading->missing, na),
        .dialect.decimal = decimal,
    };
    return code_labels(categories, dictionary, labels, error);
}

void categories_clear(Categories *categories)
{
    g_strfreev(categories->names);
    memory_free(categories->codes);
    *categories = (Categories){0};
}

bool classes_assign(Reading *reading, const Texts *labels, const char *name, Decimal decimal,
                    GError **error)
{
    Categories classes = {0};
    Dictionary dictionary = {
        .reading = reading, .part = reading->class_from, .dialect.decimal = decimal};
    if (!code_labels(&classes, dictionary, labels, error))
        return false;
    if (!classes.codes)
        return fail(error,
                    "%s has more than %s different labels, the limit on classes; choose another "
                    "with --label, or none, or a part of each with --class-from",
                    span_excerpt(span_of(name)).text, text_count(TABLE_MOST_CLASSES).text);
    if (classes.count == 0) {
        categories_clear(&classes);
        return !reading->class_from ||
               fail_as(error, ERROR_USAGE, "--class-from matches none of the labels, such as %s",
                       span_excerpt(texts_row(labels, 0)).text);
    }
    Table *table = reading->table;
    table->classes = classes.codes;
    table->class_names = classes.names;
    table->class_count = classes.count;
    table->label_name = g_strdup(name);
    return true;
}

bool classes_from_column(Reading *reading, Texts *labels, size_t column, Decimal decimal,
                         GError **error)
{
    Table *table = reading->table;
    g_autofree char *name = table->columns[column].unnamed ? column_describe(table, column)
                                                           : g_strdup(table->columns[column].name);
    bool done = classes_assign(reading, labels, name, decimal, error);
    if (reading->class_from && !table->row_names)
        table->row_names = labels;
    else
        texts_free(labels);
    return done;
}

void classes_remove(Table *table)
{
    g_clear_pointer(&table->label_name, g_free);
    g_clear_pointer(&table->class_names, g_strfreev);
    g_clear_pointer(&table->classes, memory_free);
    table->class_count = 0;
}
