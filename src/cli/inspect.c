#include "cli/summary.h"

#include "cli/console.h"
#include "cli/grid.h"

#include <math.h>

enum { RANGE_DIGITS = 7, MOST_CLASSES_LISTED = 40 };

typedef struct {
    double least, most;
    size_t missing;
} Range;

static Range *measure_ranges(Matrix values)
{
    Range *ranges = g_new(Range, values.columns);
    for (size_t i = 0; i < values.columns; i++)
        ranges[i] = (Range){.least = INFINITY, .most = -INFINITY};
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
    g_autofree Range *ranges = measure_ranges(table->values);
    g_autoptr(Grid) grid = grid_new("rllr");
    grid_row(grid, "Column", "Name", "Role", "Feature", "Least", "Most", "Missing", NULL);
    for (size_t i = 0; i < table->column_count; i++) {
        const Column *column = &table->columns[i];
        grid_row(grid, text_count(i + 1).text, column->name, roles[column->role], NULL);
        if (column->role == COLUMN_FEATURE) {
            Range range = ranges[column->feature];
            bool empty = range.missing == table->values.rows;
            grid_add(grid, text_count(column->feature + 1).text);
            grid_add(grid, cell_number(empty ? NAN : range.least, RANGE_DIGITS).text);
            grid_add(grid, cell_number(empty ? NAN : range.most, RANGE_DIGITS).text);
            grid_add(grid, text_count(range.missing).text);
        } else if (column->role == COLUMN_LABEL) {
            grid_add(grid, "");
            grid_add(grid, "");
            grid_add(grid, "");
            grid_add(grid, text_count(unclassed).text);
        }
    }
    grid_print(grid);
}

static void print_classes(const Table *table, const size_t *counts)
{
    size_t listed = MIN(table->class_count, MOST_CLASSES_LISTED);
    g_autoptr(Grid) grid = grid_new("lr");
    grid_row(grid, "Class", "Rows", NULL);
    for (size_t i = 0; i < listed; i++)
        grid_row(grid, table->class_names[i], text_count(counts[i]).text, NULL);
    if (counts[table->class_count] > 0)
        grid_row(grid, "(none)", text_count(counts[table->class_count]).text, NULL);
    putchar('\n');
    console_heading("Classes (%s)", table->label_name);
    grid_print(grid);
    if (listed < table->class_count)
        console_print("  and %s more", text_count(table->class_count - listed).text);
}

void summary_print_table(const Table *table)
{
    size_t rows = table->values.rows;
    size_t features = table->values.columns;
    console_heading("%s: %s row%s, %s feature%s", table->title, text_count(rows).text,
                    text_plural(rows), text_count(features).text, text_plural(features));
    console_print("Read as %s", table->format);
    putchar('\n');
    g_autofree size_t *counts = count_classes(table);
    print_columns(table, counts[table->class_count]);
    if (table->class_count > 0)
        print_classes(table, counts);
}
