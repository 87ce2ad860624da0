#include "table/table.h"

#include "table/classes.h"
#include "table/labels.h"
#include "table/roles.h"
#include "table/source.h"
#include "util/embedded.h"
#include "util/memory.h"
#include "util/text.h"

static const char builtin_header[] =
    "class,pregnancies,glucose,blood_pressure,skin_fold,insulin,bmi,pedigree,age\n";

bool reading_check_size(size_t rows, size_t columns, GError **error)
{
    if (rows == 0 || columns == 0)
        return fail(error, "there are no rows of data");
    if (columns > TABLE_MOST_COLUMNS)
        return fail(error, "there are more than %s columns, which is the limit",
                    text_count(TABLE_MOST_COLUMNS).text);
    return rows <= TABLE_MOST_ROWS || fail(error, "there are more than %s rows, which is the limit",
                                           text_count(TABLE_MOST_ROWS).text);
}

static bool read_format(Reading *reading, GError **error)
{
    if (npy_recognise(reading->text))
        return npy_read(reading, error);
    if (!source_as_text(&reading->text, error))
        return false;
    if (arff_recognise(reading->text))
        return arff_read(reading, error);
    if (!reading->options->separator && libsvm_recognise(reading->text))
        return libsvm_read(reading, error);
    return delimited_read(reading, error);
}

static bool compile_class_from(const char *pattern, GRegex **regex, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autofree char *valid = g_utf8_make_valid(pattern, -1);
    *regex = g_regex_new(valid, 0, 0, &fault);
    return *regex || fail_as(error, ERROR_USAGE, "--class-from: %s", fault->message);
}

static bool classes_from_row_names(Reading *reading, GError **error)
{
    const Texts *names = reading->table->row_names;
    return names ? classes_assign(reading, names, "row name", DECIMAL_POINT, error)
                 : fail_as(error, ERROR_USAGE,
                           "--class-from needs labels; give --label COLUMN or --labels FILE");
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

static bool names_label_column(const TableOptions *options)
{
    return options->label && strcmp(options->label, "none") != 0;
}

static void add_input(Table *table, const char *path)
{
    if (path && strcmp(path, "-") != 0)
        table->inputs[g_strv_length(table->inputs)] = g_strdup(path);
}

static bool fill_table(Reading *reading, const char *labels_path, GError **error)
{
    const TableOptions *options = reading->options;
    if (labels_path && names_label_column(options))
        return fail_as(error, ERROR_USAGE, "give --label or --labels, not both");
    g_autoptr(GRegex) class_from = NULL;
    if (options->class_from && !compile_class_from(options->class_from, &class_from, error))
        return false;
    add_input(reading->table, labels_path);
    reading->class_from = class_from;
    reading->labels_elsewhere |= labels_path != NULL;
    if (!read_format(reading, error))
        return false;
    name_features(reading->table);
    if (labels_path)
        return labels_read(reading, labels_path, error);
    return !class_from || reading->table->classes || classes_from_row_names(reading, error);
}

static Table *table_new(char *title)
{
    Table *table = g_atomic_rc_box_new0(Table);
    table->title = title;
    table->notices = g_ptr_array_new_with_free_func(g_free);
    table->inputs = g_new0(char *, 3);
    return table;
}

static Table *read_bytes(Span bytes, const char *title, const TableOptions *options, Job *job,
                         GError **error)
{
    g_autoptr(Table) table = table_new(g_strdup(title));
    Reading reading = {.table = table, .options = options, .job = job, .text = bytes};
    return fill_table(&reading, options->labels_path, error) ? g_steal_pointer(&table) : NULL;
}

Table *table_parse(const char *bytes, size_t size, const TableOptions *options, GError **error)
{
    return read_bytes((Span){bytes, bytes + size}, "table", options, NULL, error);
}

static Table *read_builtin(const TableOptions *options, Job *job, GError **error)
{
    g_autofree char *text =
        g_strconcat(builtin_header, embedded_file("/data/diabetes.csv", NULL), NULL);
    Table *table = read_bytes(span_of(text), "diabetes.csv", options, job, error);
    if (table)
        g_ptr_array_set_size(table->notices, 0);
    return table;
}

static Table *read_file(const char *path, const TableOptions *options, Job *job, GError **error)
{
    g_autoptr(GBytes) bytes = source_open(path, job, error);
    if (!bytes)
        return NULL;
    g_autoptr(Table) table = table_new(strcmp(path, "-") == 0 ? g_strdup("standard input")
                                                              : g_filename_display_basename(path));
    g_autofree char *beside = options->label ? NULL : labels_find_beside(path);
    const char *labels_path = options->labels_path ? options->labels_path : beside;
    add_input(table, path);
    Reading reading = {.table = table,
                       .options = options,
                       .job = job,
                       .text = source_span(bytes),
                       .labels_elsewhere = labels_belong_beside(path)};
    return fill_table(&reading, labels_path, error) ? g_steal_pointer(&table) : NULL;
}

Table *table_read(const char *path, const TableOptions *options, Job *job, GError **error)
{
    if (!path)
        return read_builtin(options, job, error);
    Table *table = read_file(path, options, job, error);
    if (error && g_error_matches(*error, KREEL_ERROR, ERROR_FAILED)) {
        g_autofree char *shown = text_printable(strcmp(path, "-") == 0 ? "standard input" : path);
        g_prefix_error(error, "%s: ", shown);
    }
    return table;
}

Table *table_ref(Table *table)
{
    return g_atomic_rc_box_acquire(table);
}

static void table_clear(gpointer data)
{
    Table *table = data;
    g_free(table->title);
    g_free(table->format);
    g_strfreev(table->inputs);
    for (size_t i = 0; i < table->column_count; i++)
        g_free(table->columns[i].name);
    g_free(table->columns);
    memory_free(table->values.values);
    g_free(table->feature_names);
    classes_remove(table);
    g_clear_pointer(&table->row_names, texts_free);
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
