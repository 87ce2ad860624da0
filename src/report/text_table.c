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
    g_ptr_array_add(row, g_strdup(text));
    table->columns = MAX(table->columns, row->len);
}

static const char *cell_at(const TextTable *table, size_t row, size_t column)
{
    const GPtrArray *cells = table->rows->pdata[row];
    return column < cells->len ? cells->pdata[column] : "";
}

TextTable *text_table_transposed(const TextTable *table, const char *alignment)
{
    TextTable *result = text_table_new(alignment);
    for (guint column = 0; column < table->columns; column++) {
        text_table_row(result, NULL);
        for (guint i = 0; i < table->rows->len; i++)
            text_table_add(result, cell_at(table, i, column));
    }
    return result;
}

typedef struct {
    char **cells; // short enough, and still different
    size_t width;
    bool left;
} TextColumn;

static TextColumn column_new(const TextTable *table, size_t place, const char *title)
{
    size_t rows = table->rows->len;
    g_autofree const char **cells = g_new(const char *, rows);
    for (size_t row = 0; row < rows; row++)
        cells[row] = row == 0 ? title : cell_at(table, row, place);
    TextColumn column = {text_shorten(cells, rows, LONGEST_CELL),
                         .left = table->alignment[MIN(place, strlen(table->alignment) - 1)] == 'l'};
    for (size_t row = 0; row < rows; row++)
        column.width = MAX(column.width, console_width(column.cells[row]));
    return column;
}

static void print_columns(const TextColumn *columns, size_t first, size_t end)
{
    for (size_t row = 0; columns->cells[row]; row++) {
        g_autoptr(GString) line = g_string_new("");
        for (size_t i = 0; i < end; i = MAX(i + 1, first)) {
            int spare = (int)(columns[i].width - console_width(columns[i].cells[row]));
            g_string_append_printf(line, "%*s%s%*s", GAP + (columns[i].left ? 0 : spare), "",
                                   columns[i].cells[row], columns[i].left ? spare : 0, "");
        }
        puts(g_strchomp(line->str));
    }
}

void text_table_print(TextTable *table)
{
    if (table->columns == 0)
        return;
    const GPtrArray *heading = table->rows->pdata[0];
    g_auto(GStrv) titles = text_shorten((void *)heading->pdata, heading->len, LONGEST_CELL);
    g_autofree TextColumn *columns = g_new(TextColumn, table->columns);
    for (size_t i = 0; i < table->columns; i++)
        columns[i] = column_new(table, i, i < heading->len ? titles[i] : "");
    for (size_t first = 1, end = 1; first < table->columns; first = end) {
        size_t width = GAP + columns[0].width;
        do
            width += GAP + columns[end++].width;
        while (end < table->columns && width + GAP + columns[end].width <= WIDEST_GRID);
        if (first > 1)
            putchar('\n');
        print_columns(columns, first, end);
    }
    for (size_t i = 0; i < table->columns; i++)
        g_strfreev(columns[i].cells);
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
