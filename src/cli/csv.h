// Results as CSV. The caller checks the stream for failed writes.
#pragma once

#include "analysis/analysis.h"

#include <stdio.h>

// Quotes valid UTF-8 so that no spreadsheet takes it for a formula, and no terminal for a command.
void csv_append_text(GString *out, const char *name);

// A line for each row of the table: row, name (if rows have names), cluster and distance.
// Uses all threads, and fails only if it is cancelled.
bool csv_write_assignments(const Analysis *analysis, FILE *stream, Job *job, GError **error);

// A line for each cluster: its number and its centre in the file's units.
void csv_write_centres(const Analysis *analysis, FILE *stream);
