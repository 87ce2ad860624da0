// kreel inspect: how a file is read.
#include "cli/commands/commands.h"

#include "report/console.h"
#include "report/text_table.h"

#include <math.h>

enum { RANGE_DIGITS = 7, MOST_CLASSES_LISTED = 40 };

typedef struct {
    double least, most;
    size_t missing;
} Extent;

static Extent *measure_ranges(Matrix values)
{
    Extent *ranges = g_new(Extent, values.columns);
    for (size_t i = 0; i < values.columns; i++)
        ranges[i] = (Extent){.least = INFINITY, .most = -INFINITY};
    for (size_t row = 0; row < values.rows; row++) {
        for (size_t i = 0; i < values.columns; i++) {
            // A comparison with NaN is false, which keeps the range as it was.
            double value = matrix_row(values, row)[i];
            ranges[i].least = MIN(value, ranges[i].least);
            ranges[i].most = MAX(value, ranges[i].most);
            ranges[i].missing += isnan(value) != 0;
        }
    }
    return ranges;
}

// Each class's rows, and last those with none; for g_free.
static size_t *count_classes(const Table *table)
{
    size_t *counts = g_new0(size_t, table->class_count + 1);
    for (size_t row = 0; table->classes && row < table->values.rows; row++)
        counts[table->classes[row] == NO_CLASS ? table->class_count
                                               : (size_t)table->classes[row]]++;
    return counts;
}

static void print_columns(const Table *table, size_t unclassed)
{
    static const char *const roles[] = {
        [COLUMN_FEATURE] = "feature",       [COLUMN_LABEL] = "label",
        [COLUMN_NAME] = "row names",        [COLUMN_TEXT] = "text, left out",
        [COLUMN_EMPTY] = "empty, left out",
    };
    g_autofree Extent *ranges = measure_ranges(table->values);
    g_autoptr(TextTable) lines = text_table_new("rllr");
    text_table_row(lines, "Column", "Name", "Role", "Feature", "Least", "Most", "Missing", NULL);
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        text_table_row(lines, text_count(i + 1).text, column->name, roles[column->role], NULL);
        if (column->role == COLUMN_FEATURE) {
            Extent range = ranges[column->feature];
            bool empty = range.missing == table->values.rows;
            text_table_add(lines, text_count(column->feature + 1).text);
            text_table_add(lines, cell_number(empty ? NAN : range.least, RANGE_DIGITS).text);
            text_table_add(lines, cell_number(empty ? NAN : range.most, RANGE_DIGITS).text);
            text_table_add(lines, text_count(range.missing).text);
        } else if (column->role == COLUMN_LABEL) {
            text_table_add(lines, "");
            text_table_add(lines, "");
            text_table_add(lines, "");
            text_table_add(lines, text_count(unclassed).text);
        }
    }
    text_table_print(lines);
}

static void print_classes(const Table *table, const size_t *counts)
{
    size_t listed = MIN(table->class_count, MOST_CLASSES_LISTED);
    g_autoptr(TextTable) lines = text_table_new("lr");
    text_table_row(lines, "Class", "Rows", NULL);
    for (size_t i = 0; i < listed; i++)
        text_table_row(lines, table->class_names[i], text_count(counts[i]).text, NULL);
    if (counts[table->class_count] > 0)
        text_table_row(lines, "(none)", text_count(counts[table->class_count]).text, NULL);
    putchar('\n');
    console_heading("Classes (%s)", table->label_name);
    text_table_print(lines);
    if (listed < table->class_count)
        console_print("  and %s more", text_count(table->class_count - listed).text);
}

static void print_table(const Table *table)
{
    console_heading("%s: %s, %s", table->title, text_counted(table->values.rows, "row").text,
                    text_counted(table->values.columns, "feature").text);
    console_print("Read as %s", table->format);
    putchar('\n');
    g_autofree size_t *counts = count_classes(table);
    print_columns(table, counts[table->class_count]);
    if (table->class_count > 0)
        print_classes(table, counts);
}

bool command_inspect(CommandContext *context, GError **error)
{
    g_autoptr(Analysis) analysis = context_open(context, &context->arguments->recipe, error);
    if (analysis)
        print_table(analysis->table);
    return analysis != NULL;
}
