// Delimited text, from its first line to the table.
#pragma once

#include "table/read/reading.h"

// Given the dialect, and the body as all of the text, replaces the reading's text and body by their
// transpose. Titles and comments are left behind.
bool transpose_text(Reading *reading, GError **error);

// Given the same, finds where the rows are, and names the survey's columns.
bool layout_find(Reading *reading, GError **error);

// Then surveys the body's columns, gives them roles, and reads them into the table.
bool layout_read(Reading *reading, GError **error);

// Sets the error for a ragged row, and is false.
bool layout_refuse_ragged(const Reading *reading, const Record *record, GError **error);

// Likewise the end of the message for a cell that has a cell_ending.
bool layout_refuse_ending(const Reading *reading, Span cell, GError **error);
