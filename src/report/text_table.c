#include "report/text_table.h"

#include "report/console.h"

#include <math.h>
#include <string.h>

enum { GAP = 2, LONGEST_CELL = 44, WIDEST_GRID = 100 };

struct TextTable {
    const char *alignment;
    GPtrArray *rows; // each a GPtrArray of cells
    guint columns;
};

TextTable *text_table_new(const char *alignment)
{
    TextTable *table = g_new(TextTable, 1);
    *table = (TextTable){
        .alignment = alignment,
        .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
    };
    return table;
}

void text_table_free(TextTable *table)
{
    g_ptr_array_unref(table->rows);
    g_free(table);
}

void text_table_row(TextTable *table, ...)
{
    g_ptr_array_add(table->rows, g_ptr_array_new_with_free_func(g_free));
    va_list cells;
    va_start(cells, table);
    for (const char *cell; (cell = va_arg(cells, const char *));)
        text_table_add(table, cell);
    va_end(cells);
}

void text_table_add(TextTable *table, const char *text)
{
    GPtrArray *row = table->rows->pdata[table->rows->len - 1];
    g_ptr_array_add(row, text_printable(text));
    table->columns = MAX(table->columns, row->len);
}

TextTable *text_table_transposed(const TextTable *table, const char *alignment)
{
    TextTable *result = text_table_new(alignment);
    for (guint column = 0; column < table->columns; column++) {
        text_table_row(result, NULL);
        for (guint i = 0; i < table->rows->len; i++)
            text_table_add(result, ((const GPtrArray *)table->rows->pdata[i])->pdata[column]);
    }
    return result;
}

// Replaces cells that are read together with ones that are short enough, and still differ.
static void shorten(char **const *cells, size_t count)
{
    g_autofree const char **names = g_new(const char *, count);
    bool too_long = false;
    for (size_t i = 0; i < count; i++) {
        names[i] = *cells[i];
        too_long |= strlen(names[i]) > LONGEST_CELL;
    }
    g_autofree char **shortened = too_long ? text_shorten(names, count, LONGEST_CELL) : NULL;
    for (size_t i = 0; shortened && i < count; i++) {
        g_free(*cells[i]);
        *cells[i] = shortened[i];
    }
}

static void shorten_heading(const TextTable *table)
{
    const GPtrArray *heading = table->rows->pdata[0];
    g_autofree char ***cells = g_new(char **, heading->len);
    for (guint column = 0; column < heading->len; column++)
        cells[column] = (char **)&heading->pdata[column];
    shorten(cells, heading->len);
}

// Shortens the column's cells, and returns its width.
static size_t fit_column(const TextTable *table, size_t column)
{
    g_autofree char ***cells = g_new(char **, table->rows->len);
    size_t count = 0;
    for (guint i = 0; i < table->rows->len; i++) {
        const GPtrArray *row = table->rows->pdata[i];
        if (column < row->len)
            cells[count++] = (char **)&row->pdata[column];
    }
    shorten(cells, count);
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        width = MAX(width, console_width(*cells[i]));
    return width;
}

static void append_cell(const TextTable *table, const size_t *widths, const GPtrArray *row,
                        size_t column, GString *line)
{
    const char *cell = column < row->len ? row->pdata[column] : "";
    int spare = (int)(widths[column] - console_width(cell));
    bool left = table->alignment[MIN(column, strlen(table->alignment) - 1)] == 'l';
    g_string_append_printf(line, "%*s%s%*s", GAP + (left ? 0 : spare), "", cell, left ? spare : 0,
                           "");
}

static void print_columns(const TextTable *table, const size_t *widths, size_t first, size_t end)
{
    for (guint i = 0; i < table->rows->len; i++) {
        g_autoptr(GString) line = g_string_new("");
        append_cell(table, widths, table->rows->pdata[i], 0, line);
        for (size_t column = first; column < end; column++)
            append_cell(table, widths, table->rows->pdata[i], column, line);
        console_print("%s", g_strchomp(line->str));
    }
}

void text_table_print(TextTable *table)
{
    if (table->columns == 0)
        return;
    shorten_heading(table);
    g_autofree size_t *widths = g_new(size_t, table->columns);
    for (size_t column = 0; column < table->columns; column++)
        widths[column] = fit_column(table, column);
    for (size_t first = 1, end = 1; first < table->columns; first = end) {
        size_t width = GAP + widths[0];
        do
            width += GAP + widths[end++];
        while (end < table->columns && width + GAP + widths[end] <= WIDEST_GRID);
        if (first > 1)
            console_print("%s", "");
        print_columns(table, widths, first, end);
    }
}

ShortText cell_number(double value, int digits)
{
    return isnan(value) ? (ShortText){"-"} : text_number(value, digits);
}

ShortText cell_fixed(double value, int decimals)
{
    if (!(fabs(value) < 1e12))
        return cell_number(value, decimals + 1);
    return text_fixed(fabs(value) < 0.5 * pow(10, -decimals) ? 0 : value, decimals); // no -0.000
}

ShortText cell_scaled(double value, double scale, int digits)
{
    if (!(scale >= 1e-4 && scale < 1e9))
        return cell_number(value, digits + 1);
    return cell_fixed(value, MAX(0, digits - 1 - (int)floor(log10(scale))));
}
