#include "table/labels.h"

#include "table/classes.h"
#include "table/guess.h"
#include "table/source.h"
#include "util/text.h"

bool labels_belong_beside(const char *path)
{
    return g_str_has_suffix(path, ".points") || g_str_has_suffix(path, ".hiddens");
}

char *labels_find_beside(const char *path)
{
    if (!labels_belong_beside(path))
        return NULL;
    g_autofree char *beside =
        g_strdup_printf("%.*s.labels", (int)(strrchr(path, '.') - path), path);
    return g_file_test(beside, G_FILE_TEST_EXISTS) ? g_steal_pointer(&beside) : NULL;
}

// An empty line is a row without a label, unless the rows are matched without such lines.
static Texts *split_lines(Span text, size_t rows)
{
    size_t filled = 0;
    for (Span rest = text; rest.start < rest.end;)
        filled += span_length(span_take_line(&rest)) > 0;
    Texts *labels = texts_new();
    for (size_t left = filled; text.start < text.end && (left > 0 || labels->rows < rows);) {
        Span line = span_take_line(&text);
        left -= span_length(line) > 0;
        if (span_length(line) > 0 || filled != rows)
            texts_add(labels, line);
    }
    return labels;
}

static Texts *load(const char *path, size_t rows, const Job *job, GError **error)
{
    g_autoptr(GBytes) bytes = source_open(path, job, error);
    if (!bytes)
        return NULL;
    Span text = source_span(bytes);
    return source_as_text(&text, error) ? split_lines(text, rows) : NULL;
}

bool labels_read(Reading *reading, const char *path, GError **error)
{
    Table *table = reading->table;
    g_autofree char *name = g_filename_display_basename(path);
    Texts *labels = load(path, table->values.rows, reading->job, error);
    if (!labels) {
        g_autofree char *shown = text_printable(path);
        g_prefix_error(error, "its labels file %s: ", shown);
        return false;
    }
    g_clear_pointer(&table->row_names, texts_free);
    table->row_names = labels;
    if (labels->rows != table->values.rows)
        return fail(error,
                    "there are %zu rows, but %zu labels in %s; each row needs one line there",
                    table->values.rows, labels->rows, span_excerpt(span_of(name)).text);
    if (reading->class_from)
        return classes_assign(reading, labels, name, DECIMAL_POINT, error);

    guint notices = table->notices->len;
    if (!classes_assign(reading, labels, name, DECIMAL_POINT, NULL) ||
        !guess_are_classes(table->class_count, labels->rows)) {
        classes_remove(table);
        g_ptr_array_set_size(table->notices, (gint)notices);
    }
    reading_notice(reading, "the labels in %s %s", span_excerpt(span_of(name)).text,
                   table->classes ? "are the rows' classes (--labels gives another file)"
                                  : "name the rows (--class-from makes classes of them)");
    return job_continues(reading->job, error);
}
