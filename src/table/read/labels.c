// A file of one label a line, which names the rows of another.
#include "table/formats/formats.h"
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

static size_t count_lines(Span text, size_t *filled)
{
    size_t lines = 0;
    *filled = 0;
    for (size_t line = 1; text.start < text.end; line++) {
        if (span_length(span_take_line(&text)) > 0) {
            ++*filled;
            lines = line;
        }
    }
    return lines;
}

// One line more than there are rows is a heading. pandas may put its index before each label.
static bool take_heading(Reading *reading, Span *text)
{
    size_t filled;
    size_t rows = reading->table->values.rows;
    if (count_lines(*text, &filled) != rows + 1 || filled == rows)
        return false;
    Span rest = *text;
    Span heading = span_take_line(&rest);
    // A label that comes again is no heading, and nor is a number, unless it is pandas' 0.
    bool is_zero = span_equal(heading, span_of("0"));
    for (Span below = rest; below.start < below.end;)
        if (span_equal(span_take_line(&below), heading))
            return false;
    if (cell_read(heading, DECIMAL_POINT).kind == CELL_NUMBER && !is_zero)
        return false;
    *text = rest;
    reading_notice(reading, "%s is taken for the heading of the labels",
                   span_excerpt(heading).text);
    return true;
}

// An empty line is a row without a label, unless the rows are matched without such lines.
static Texts *split_lines(Reading *reading, Span text)
{
    static const Dialect one_cell = {.separator = '\n'};
    size_t rows = reading->table->values.rows;
    bool indexed = span_starts_with(text, ",") || span_starts_with(text, "\"\",");
    indexed &= take_heading(reading, &text);
    size_t filled;
    count_lines(text, &filled);
    Texts *labels = texts_new();
    for (size_t left = filled; text.start < text.end && (left > 0 || texts_count(labels) < rows);) {
        Span line = span_take_line(&text);
        left -= span_length(line) > 0;
        if (span_length(line) == 0 && filled == rows)
            continue;
        const char *comma = indexed ? span_find(line, ",") : NULL;
        Cell cell;
        cell_scan(&one_cell, (Span){comma ? comma + 1 : line.start, line.end}, &cell);
        texts_add(labels, cell.text);
    }
    return labels;
}

static Texts *load(Reading *reading, const char *path, GError **error)
{
    g_auto(Reading) file = {
        .table = reading->table, .options = reading->options, .job = reading->job};
    if (!reading_replace(&file, source_read(path, reading->job, error)))
        return NULL;
    file.file_size = span_length(file.text);
    bool is_text =
        formats_unpack(&file, error) &&
        (npy_recognise(&file) ? npy_to_lines(&file, error) : formats_decode(&file, error));
    return is_text ? split_lines(reading, file.text) : NULL;
}

bool labels_read(Reading *reading, const char *path, GError **error)
{
    Table *table = reading->table;
    g_autofree char *name = g_filename_display_basename(path);
    Texts *labels = load(reading, path, error);
    if (!labels) {
        g_autofree char *shown = text_printable(path);
        g_prefix_error(error, "its labels file %s: ", shown);
        return false;
    }
    g_clear_pointer(&table->row_names, g_array_unref);
    table->row_names = labels;
    if (texts_count(labels) != table->values.rows)
        return fail(error,
                    "there are %zu rows, but %zu labels in %s; each row needs one line there",
                    table->values.rows, texts_count(labels), excerpt_of(name).text);
    if (reading->class_from)
        return classes_assign(reading, labels, name, DECIMAL_POINT, error);

    if (!classes_assign(reading, labels, name, DECIMAL_POINT, NULL) ||
        !guess_are_classes(table->class_count, texts_count(labels)))
        classes_remove(table);
    reading_notice(reading, "the labels in %s %s", excerpt_of(name).text,
                   table->classes ? "are the rows' classes (--labels gives another file)"
                                  : "name the rows (--class-from makes classes of them)");
    return job_continues(reading->job, error);
}
