// A table of text for the terminal. Its first row is the heading.
#pragma once

#include "util/text.h"

typedef struct Grid Grid;

// `alignment` has l or r for each column, and its last letter serves the columns beyond it.
Grid *grid_new(const char *alignment);
void grid_free(Grid *grid);

// Starts a row, with a cell for each of the NULL-terminated arguments.
void grid_row(Grid *grid, ...) G_GNUC_NULL_TERMINATED;

// Cells are made printable, and long ones are shortened.
void grid_add(Grid *grid, const char *text);

// Columns that pass CONSOLE_WIDTH continue below, with the first one repeated.
void grid_print(const Grid *grid);

// For cells. Both give a dash for NaN.
ShortText cell_number(double value, int digits);
ShortText cell_fixed(double value, int decimals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grid, grid_free)
