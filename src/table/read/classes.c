// From each row's label to its class.
#include "table/read/reading.h"
#include "util/memory.h"
#include "util/text.h"

enum { RECENT_SLOTS = 1024, LONGEST_CODE = 5 };

static const char na[] = "NA";

// Shared by the threads. The order of discovery varies, but sorting removes it.
typedef struct {
    const Job *job;
    const GRegex *part; // of a label that is its class; or NULL
    bool keeps_na;      // until the other values show whether it is a code
    Dialect dialect;
    GHashTable *found; // a class's name -> its place in the order of discovery, from 1
    atomic_bool overflowed;
} Dictionary;

typedef struct {
    Span label;
    int32_t class;
} Recent;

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

// NULL for a label that has none. Of a match, the first group counts if there is one.
static char *class_of(const Dictionary *dictionary, Span label)
{
    g_autofree char *whole = copy_label(label);
    g_autoptr(GMatchInfo) match = NULL;
    if (dictionary->part && !g_regex_match(dictionary->part, whole, 0, &match))
        return NULL;
    g_autofree char *name = match
                                ? g_match_info_fetch(match, g_match_info_get_match_count(match) > 1)
                                : g_steal_pointer(&whole);
    CellValue value = dialect_read(&dictionary->dialect, span_of(name));
    if (value.kind == CELL_NUMBER && !value.unit)
        return g_strdup(text_exact(value.number + 0.0).text);
    // A minus is the class opposite to plus.
    bool kept = g_str_equal(name, "-") || (dictionary->keeps_na && g_str_equal(name, na));
    return value.kind != CELL_MISSING || kept ? g_steal_pointer(&name) : NULL;
}

// The place in the order of discovery, or 0 without a class.
static int32_t look_up(Dictionary *dictionary, Span label)
{
    g_autofree char *name = class_of(dictionary, label);
    int32_t place = 0;
#pragma omp critical(dictionary)
    if (name && !(place = GPOINTER_TO_INT(g_hash_table_lookup(dictionary->found, name)))) {
        place = (int32_t)g_hash_table_size(dictionary->found) + 1;
        g_hash_table_insert(dictionary->found, g_steal_pointer(&name), GINT_TO_POINTER(place));
        dictionary->overflowed = place > TABLE_MOST_CLASSES;
    }
    return place;
}

static void classify_block(Dictionary *dictionary, const TextBlock *block, Recent *recent,
                           int32_t *classes)
{
    for (size_t row = 0; row < block->rows; row++) {
        Span label = text_block_row(block, row);
        Recent *slot = &recent[cell_hash(label) % RECENT_SLOTS];
        if (!slot->label.start || !span_equal(slot->label, label)) {
            if (dictionary->overflowed || job_cancelled(dictionary->job))
                return;
            *slot = (Recent){label, look_up(dictionary, label)};
        }
        classes[block->first_row + row] = slot->class;
    }
}

// Numbers in order, then words.
static int compare_names(const void *first, const void *second)
{
    Span names[] = {span_of(*(char *const *)first), span_of(*(char *const *)second)};
    double numbers[] = {INFINITY, INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        number_parse(names[i].start, names[i].end, '.', &numbers[i]);
    return numbers[0] == numbers[1]  ? strcmp(names[0].start, names[1].start)
           : numbers[0] < numbers[1] ? -1
                                     : 1;
}

static gboolean is_no_code(gpointer key, gpointer place G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    const char *name = key;
    size_t length = strspn(name, G_CSET_A_2_Z);
    return length < strlen(na) || length > LONGEST_CODE || name[length] ||
           span_is_one_of(span_of(name), WORDS("yes", "no", "true", "false", "male"));
}

static Categories sort_classes(GHashTable *found, int32_t *codes, size_t rows)
{
    // Among codes such as EU and APAC, NA is North America or Namibia. Elsewhere it is missing.
    if (g_hash_table_find(found, is_no_code, NULL))
        g_hash_table_remove(found, na);
    guint count;
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(found, &count);
    qsort((void *)names, count, sizeof *names, compare_names);
    int32_t numbers[TABLE_MOST_CLASSES + 1] = {0}; // in the sorted order, from 1
    for (guint i = 0; i < count; i++)
        numbers[GPOINTER_TO_INT(g_hash_table_lookup(found, names[i]))] = (int32_t)i + 1;
    for (size_t row = 0; row < rows; row++)
        codes[row] = numbers[codes[row]] + NO_CLASS;
    return (Categories){.names = g_strdupv(names), .count = count, .codes = codes};
}

// Leaves zeros if there are more values than there may be classes.
static bool code_labels(Categories *categories, const Reading *reading, Dictionary *dictionary,
                        const Texts *labels, GError **error)
{
    memory_autofree int32_t *codes = memory_new(int32_t, texts_count(labels), error);
    if (!codes)
        return false;
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    dictionary->found = found;
    dictionary->job = reading->job;
    dictionary->dialect.missing = reading->dialect.missing;
#pragma omp parallel if (labels->len > 1)
    {
        Recent recent[RECENT_SLOTS] = {0};
#pragma omp for schedule(dynamic)
        for (guint i = 0; i < labels->len; i++)
            classify_block(dictionary, &g_array_index(labels, TextBlock, i), recent, codes);
    }
    if (!job_continues(reading->job, error))
        return false;
    if (!dictionary->overflowed)
        *categories = sort_classes(found, g_steal_pointer(&codes), texts_count(labels));
    return true;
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
    Dictionary dictionary = {.part = reading->class_from, .dialect.decimal = decimal};
    if (!code_labels(&classes, reading, &dictionary, labels, error))
        return false;
    if (!classes.codes)
        return fail(error,
                    "%s has more than %s different labels, the limit on classes; choose another "
                    "with --label, or none, or a part of each with --class-from",
                    excerpt_of(name).text, text_count(TABLE_MOST_CLASSES).text);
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

bool column_code(Reading *reading, size_t place, Texts *texts, GError **error)
{
    Table *table = reading->table;
    Column *column = &table->columns[place];
    const Dialect *dialect = &reading->dialect;
    g_autoptr(GArray) owned = texts;
    if (column->role != COLUMN_LABEL) {
        bool listed = dialect->missing && g_strv_contains((const char **)dialect->missing, na);
        Dictionary dictionary = {.keeps_na = !listed, .dialect.decimal = dialect->decimal};
        return code_labels(&column->categories, reading, &dictionary, texts, error);
    }
    if (reading->class_from && !table->row_names)
        table->row_names = g_steal_pointer(&owned);
    g_autofree char *name =
        column->unnamed ? column_describe(table, place) : g_strdup(column->name);
    return classes_assign(reading, texts, name, dialect->decimal, error);
}

void classes_remove(Table *table)
{
    g_clear_pointer(&table->label_name, g_free);
    g_clear_pointer(&table->class_names, g_strfreev);
    g_clear_pointer(&table->classes, memory_free);
    table->class_count = 0;
}
