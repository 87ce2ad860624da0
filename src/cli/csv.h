// Results as CSV. Names are quoted, and no spreadsheet takes one for a formula. Both fail only if
// cancelled: the caller checks the stream for failed writes.
#pragma once

#include "analysis/analysis.h"

#include <stdio.h>

// A line for each row of the table: row, name (if rows have names), cluster and distance.
// Uses all threads.
bool csv_write_assignments(const Analysis *analysis, FILE *stream, Job *job, GError **error);

// A line for each cluster: its number and its centre in the file's units.
bool csv_write_centres(const Analysis *analysis, FILE *stream, Job *job, GError **error);
