// Results as CSV. Names are quoted, and no spreadsheet takes one for a formula.
// The caller checks the stream for failed writes.
#pragma once

#include "cli/grouping.h"

#include <stdio.h>

// A line for each row of the table: row, name (if rows have names), cluster and distance.
// Uses all threads, and fails only if cancelled.
bool csv_write_assignments(const Grouping *grouping, FILE *stream, Job *job, GError **error);

// A line for each cluster: its number and its centre in the file's units.
void csv_write_centres(const Grouping *grouping, FILE *stream);

enum { DISTANCE_DIGITS = 10, DISTANCE_BYTES = 32 };

// Writes a distance rounded to DISTANCE_DIGITS significant digits, several times quicker than
// printf, and returns its end. `out` needs DISTANCE_BYTES.
char *csv_put_distance(char *out, double distance);
