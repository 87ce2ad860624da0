#include "report/text_table.h"

#include "report/console.h"

#include <math.h>
#include <string.h>

enum { GAP = 2, LONGEST_CELL = 44, WIDEST_GRID = 100 };

struct TextTable {
    const char *alignment;
    GPtrArray *rows; // each a GPtrArray of cells
    GArray *widths;  // of size_t
};

TextTable *text_table_new(const char *alignment)
{
    TextTable *table = g_new(TextTable, 1);
    *table = (TextTable){
        .alignment = alignment,
        .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .widths = g_array_new(FALSE, TRUE, sizeof(size_t)),
    };
    return table;
}

void text_table_free(TextTable *table)
{
    g_ptr_array_unref(table->rows);
    g_array_unref(table->widths);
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
    char *cell = text_printable(text);
    if (g_utf8_strlen(cell, -1) > LONGEST_CELL)
        memcpy(g_utf8_offset_to_pointer(cell, LONGEST_CELL - strlen("...")), "...", sizeof "...");
    GPtrArray *row = table->rows->pdata[table->rows->len - 1];
    g_ptr_array_add(row, cell);
    g_array_set_size(table->widths, MAX(table->widths->len, row->len));
    size_t *width = &g_array_index(table->widths, size_t, row->len - 1);
    *width = MAX(*width, console_width(cell));
}

TextTable *text_table_transposed(const TextTable *table, const char *alignment)
{
    TextTable *result = text_table_new(alignment);
    for (guint column = 0; column < table->widths->len; column++) {
        text_table_row(result, NULL);
        for (guint i = 0; i < table->rows->len; i++)
            text_table_add(result, ((const GPtrArray *)table->rows->pdata[i])->pdata[column]);
    }
    return result;
}

static size_t column_width(const TextTable *table, size_t column)
{
    return g_array_index(table->widths, size_t, column);
}

static void append_cell(const TextTable *table, const GPtrArray *row, size_t column, GString *line)
{
    const char *cell = column < row->len ? row->pdata[column] : "";
    int spare = (int)(column_width(table, column) - console_width(cell));
    bool left = table->alignment[MIN(column, strlen(table->alignment) - 1)] == 'l';
    g_string_append_printf(line, "%*s%s%*s", GAP + (left ? 0 : spare), "", cell, left ? spare : 0,
                           "");
}

static void print_columns(const TextTable *table, size_t first, size_t end)
{
    for (guint i = 0; i < table->rows->len; i++) {
        g_autoptr(GString) line = g_string_new("");
        append_cell(table, table->rows->pdata[i], 0, line);
        for (size_t column = first; column < end; column++)
            append_cell(table, table->rows->pdata[i], column, line);
        puts(g_strchomp(line->str));
    }
}

void text_table_print(const TextTable *table)
{
    for (size_t first = 1, end = 1; first < table->widths->len; first = end) {
        size_t width = GAP + column_width(table, 0);
        do
            width += GAP + column_width(table, end++);
        while (end < table->widths->len && width + GAP + column_width(table, end) <= WIDEST_GRID);
        if (first > 1)
            putchar('\n');
        print_columns(table, first, end);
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
