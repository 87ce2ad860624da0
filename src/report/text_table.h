// A table of text for the terminal. Its first row is the heading.
#pragma once

#include "util/text.h"

typedef struct TextTable TextTable;

// `alignment` has l or r for each column, and its last letter serves the columns beyond it.
TextTable *text_table_new(const char *alignment);
void text_table_free(TextTable *table);

// Starts a row, with a cell for each of the NULL-terminated arguments.
void text_table_row(TextTable *table, ...) G_GNUC_NULL_TERMINATED;

void text_table_add(TextTable *table, const char *text);

// A copy with rows for columns.
TextTable *text_table_transposed(const TextTable *table, const char *alignment);

// Columns that would make it too wide continue below, with the first one repeated. Cells are
// made printable, and long ones shortened where they agree with the others of their column, or of
// the heading.
void text_table_print(TextTable *table);

// For cells. All give a dash for NaN.
ShortText cell_number(double value, int digits);
ShortText cell_fixed(double value, int decimals);

// With the decimals that give `scale` this many digits, so that a column's points line up.
ShortText cell_scaled(double value, double scale, int digits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextTable, text_table_free)
