#include "table/table.h"

#include "table/formats/formats.h"
#include "table/samples.h"
#include "util/memory.h"
#include "util/text.h"

void table_make_columns(Table *table, const char *const *names, size_t count)
{
    table->columns = g_new0(Column, count);
    table->column_count = count;
    table->keys = g_new0(char *, count + 1);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        char *name = names && names[i] && *names[i] ? g_strdup(names[i]) : NULL;
        table->columns[i] = (Column){.name = name, .feature = i, .unnamed = !name};
        int use = name ? GPOINTER_TO_INT(g_hash_table_lookup(uses, name)) + 1 : 0;
        if (name)
            g_hash_table_insert(uses, name, GINT_TO_POINTER(use));
        table->keys[i] = !name     ? column_describe(table, i)
                         : use > 1 ? g_strdup_printf("%s (%d)", name, use)
                                   : g_strdup(name);
    }
}

// Numbered as -f numbers them, which may not be as the file does.
static void name_features(Table *table)
{
    table->feature_names = g_new0(char *, table->values.columns + 1);
    for (size_t i = 0; i < table->column_count; i++) {
        Column *column = &table->columns[i];
        bool feature = column->role == COLUMN_FEATURE;
        if (column->unnamed)
            column->name = feature ? g_strdup_printf("feature %zu", column->feature + 1)
                                   : column_describe(table, i);
        if (feature)
            table->feature_names[column->feature] = column->name;
    }
}

static char **split_list(const char *list)
{
    char **items = list ? g_strsplit(list, ",", -1) : NULL;
    for (char **item = items; item && *item; item++)
        g_strstrip(*item);
    return items;
}

static bool compile_class_from(Reading *reading, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autofree char *valid = g_utf8_make_valid(reading->options->class_from, -1);
    reading->class_from = g_regex_new(valid, 0, 0, &fault);
    return reading->class_from || fail_as(error, ERROR_USAGE, "--class-from: %s", fault->message);
}

static bool fill_table(Reading *reading, const char *labels_path, GError **error)
{
    const TableOptions *options = reading->options;
    Table *table = reading->table;
    if (labels_path && options->label && !g_str_equal(options->label, "none"))
        return fail_as(error, ERROR_USAGE, "give --label or --labels, not both");
    if ((options->class_from && !compile_class_from(reading, error)) ||
        !formats_read(reading, error))
        return false;
    name_features(table);
    if (labels_path)
        return labels_read(reading, labels_path, error);
    if (!reading->class_from || table->classes)
        return true;
    return table->row_names
               ? classes_assign(reading, table->row_names, "row name", DECIMAL_POINT, error)
               : fail_as(error, ERROR_USAGE,
                         "--class-from needs labels; give --label COLUMN or --labels FILE");
}

static Table *table_new(const char *title)
{
    Table *table = g_atomic_rc_box_new0(Table);
    table->title = g_strdup(title);
    table->notices = g_ptr_array_new_with_free_func(g_free);
    table->inputs = g_new0(char *, 3);
    table->original = g_new0(Original, 1);
    return table;
}

// Takes the bytes, which are NULL after an error. `path` is NULL unless they are a file's.
static Table *read_bytes(GBytes *bytes, const char *title, const char *path,
                         const TableOptions *options, Job *job, GError **error)
{
    if (!bytes)
        return NULL;
    g_autofree char *beside = path && !options->label ? labels_find_beside(path) : NULL;
    const char *labels_path = options->labels_path ? options->labels_path : beside;
    bool only_coordinates = path && labels_belong_beside(path);
    g_autoptr(Table) table = table_new(title);
    table->usual_rows = g_strdup(options->rows);
    const char *const inputs[] = {path, labels_path};
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(inputs); i++)
        if (inputs[i] && !g_str_equal(inputs[i], "-"))
            table->inputs[count++] = g_strdup(inputs[i]);
    Original *original = table->original;
    original->dialect = (Dialect){.separator = ',',
                                  .decimal = DECIMAL_POINT,
                                  .converted = true,
                                  .missing = split_list(options->missing),
                                  .endings = split_list(options->strip)};
    g_auto(Reading) reading = {.table = table,
                               .options = options,
                               .job = job,
                               .file_size = g_bytes_get_size(bytes),
                               .sheet = options->sheet,
                               .labels_elsewhere = labels_path || only_coordinates,
                               .only_coordinates = only_coordinates,
                               .dialect = original->dialect};
    reading_replace(&reading, bytes);
    if (!fill_table(&reading, labels_path, error))
        return NULL;
    if (reading.body.start && options->keep_original) {
        original->text = g_bytes_ref(reading.bytes);
        original->dialect = reading.dialect;
        original->body = reading.body;
        original->names = reading.names;
    }
    original->is_lost = !options->keep_original && table->picture_width == 0;
    return g_steal_pointer(&table);
}

Table *table_parse(const char *bytes, size_t size, const TableOptions *options, GError **error)
{
    GBytes *file = (options->keep_original ? g_bytes_new : g_bytes_new_static)(bytes, size);
    return read_bytes(file, "table", NULL, options, NULL, error);
}

Table *table_read(const char *path, const TableOptions *options, Job *job, GError **error)
{
    if (!path ||
        (g_str_has_prefix(path, SAMPLE_PREFIX) && !g_file_test(path, G_FILE_TEST_EXISTS))) {
        GBytes *bytes = samples_file(path ? path + strlen(SAMPLE_PREFIX) : "diabetes", error);
        Table *table = read_bytes(bytes, path ? path : "diabetes.csv", NULL, options, job, error);
        if (table)
            g_ptr_array_set_size(table->notices, 0);
        return table;
    }
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    g_autofree char *title = g_filename_display_basename(name);
    Table *table = read_bytes(source_read(path, job, error), title, path, options, job, error);
    if (error && g_error_matches(*error, KREEL_ERROR, ERROR_FAILED)) {
        g_autofree char *shown = text_printable(name);
        g_prefix_error(error, "%s: ", shown);
    }
    return table;
}

Table *table_from_numbers(const TableContents *contents, GError **error)
{
    g_autoptr(Table) table = table_new(contents->title);
    Matrix values = contents->values;
    if (!reading_check_size(values.rows, values.columns, error) ||
        !(table->values = matrix_alloc(values.rows, values.columns, error)).values)
        return NULL;
    matrix_copy(&table->values, values);
    table->format = g_strdup("numbers");
    g_autofree const char **names = g_new(const char *, values.columns + 1);
    for (size_t i = 0; i < values.columns; i++)
        names[i] = contents->feature_names ? contents->feature_names[i] : NULL;
    names[values.columns] = "class";
    table_make_columns(table, names, values.columns + (contents->classes != NULL));
    if (contents->classes) {
        table->columns[values.columns].role = COLUMN_LABEL;
        table->label_name = g_strdup("class");
        table->class_names = g_strdupv((char **)contents->class_names);
        table->class_count = g_strv_length(table->class_names);
        if (!(table->classes = memory_new(int32_t, values.rows, error)))
            return NULL;
        memcpy(table->classes, contents->classes, values.rows * sizeof *table->classes);
    }
    name_features(table);
    return g_steal_pointer(&table);
}

Table *table_ref(Table *table)
{
    return g_atomic_rc_box_acquire(table);
}

static void original_free(Original *original)
{
    g_bytes_unref(original->text);
    g_strfreev(original->dialect.missing);
    g_strfreev(original->dialect.endings);
    g_free(original->encoding);
    memory_free(original->others);
    g_free(original);
}

static void table_clear(gpointer data)
{
    Table *table = data;
    memory_free(table->values.values);
    if (table->base) {
        g_strfreev(table->feature_names);
        table_unref(table->base);
        return;
    }
    g_free(table->title);
    g_free(table->format);
    g_free(table->usual_rows);
    g_strfreev(table->inputs);
    for (size_t i = 0; i < table->column_count; i++) {
        g_free(table->columns[i].name);
        categories_clear(&table->columns[i].categories);
    }
    g_free(table->columns);
    g_strfreev(table->keys);
    original_free(table->original);
    g_free(table->feature_names);
    classes_remove(table);
    g_clear_pointer(&table->row_names, g_array_unref);
    g_ptr_array_unref(table->notices);
}

void table_unref(Table *table)
{
    g_atomic_rc_box_release_full(table, table_clear);
}

void table_append_row_name(const Table *table, size_t row, GString *out)
{
    Span name = table->row_names ? texts_row(table->row_names, row) : (Span){0};
    if (name.start == name.end) {
        g_string_append_printf(out, "%zu", row + 1);
    } else if (g_utf8_validate_len(name.start, span_length(name), NULL)) {
        g_string_append_len(out, name.start, (gssize)span_length(name));
    } else {
        g_autofree char *valid = span_copy(name);
        g_string_append(out, valid);
    }
}
