#include "cli/grid.h"

#include "cli/console.h"

#include <math.h>
#include <string.h>

enum { GAP = 2, LONGEST_CELL = 44, WIDEST_GRID = 100 };

struct Grid {
    const char *alignment;
    GPtrArray *rows; // each a GPtrArray of cells
    GArray *widths;  // of size_t
};

Grid *grid_new(const char *alignment)
{
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){
        .alignment = alignment,
        .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .widths = g_array_new(FALSE, TRUE, sizeof(size_t)),
    };
    return grid;
}

void grid_free(Grid *grid)
{
    g_ptr_array_unref(grid->rows);
    g_array_unref(grid->widths);
    g_free(grid);
}

void grid_row(Grid *grid, ...)
{
    g_ptr_array_add(grid->rows, g_ptr_array_new_with_free_func(g_free));
    va_list cells;
    va_start(cells, grid);
    for (const char *cell; (cell = va_arg(cells, const char *));)
        grid_add(grid, cell);
    va_end(cells);
}

void grid_add(Grid *grid, const char *text)
{
    char *cell = text_printable(text);
    if (g_utf8_strlen(cell, -1) > LONGEST_CELL)
        memcpy(g_utf8_offset_to_pointer(cell, LONGEST_CELL - strlen("...")), "...", sizeof "...");
    GPtrArray *row = grid->rows->pdata[grid->rows->len - 1];
    g_ptr_array_add(row, cell);
    g_array_set_size(grid->widths, MAX(grid->widths->len, row->len));
    size_t *width = &g_array_index(grid->widths, size_t, row->len - 1);
    *width = MAX(*width, console_width(cell));
}

Grid *grid_transposed(const Grid *grid, const char *alignment)
{
    Grid *result = grid_new(alignment);
    for (guint column = 0; column < grid->widths->len; column++) {
        grid_row(result, NULL);
        for (guint i = 0; i < grid->rows->len; i++)
            grid_add(result, ((const GPtrArray *)grid->rows->pdata[i])->pdata[column]);
    }
    return result;
}

static size_t column_width(const Grid *grid, size_t column)
{
    return g_array_index(grid->widths, size_t, column);
}

static void append_cell(const Grid *grid, const GPtrArray *row, size_t column, GString *line)
{
    const char *cell = column < row->len ? row->pdata[column] : "";
    int spare = (int)(column_width(grid, column) - console_width(cell));
    bool left = grid->alignment[MIN(column, strlen(grid->alignment) - 1)] == 'l';
    g_string_append_printf(line, "%*s%s%*s", GAP + (left ? 0 : spare), "", cell, left ? spare : 0,
                           "");
}

static void print_columns(const Grid *grid, size_t first, size_t end)
{
    for (guint i = 0; i < grid->rows->len; i++) {
        g_autoptr(GString) line = g_string_new("");
        append_cell(grid, grid->rows->pdata[i], 0, line);
        for (size_t column = first; column < end; column++)
            append_cell(grid, grid->rows->pdata[i], column, line);
        puts(g_strchomp(line->str));
    }
}

void grid_print(const Grid *grid)
{
    for (size_t first = 1, end = 1; first < grid->widths->len; first = end) {
        size_t width = GAP + column_width(grid, 0);
        do
            width += GAP + column_width(grid, end++);
        while (end < grid->widths->len && width + GAP + column_width(grid, end) <= WIDEST_GRID);
        if (first > 1)
            putchar('\n');
        print_columns(grid, first, end);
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
