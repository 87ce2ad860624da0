// Totals, averages and notes below the rows of a delimited file, or totals above them.
#pragma once

#include "table/guess/sample.h"
#include "table/text/layout.h"

// Leaves them out of the layout's body, with a notice. Refuses a table that has subtotals.
bool totals_remove(Layout *layout, Reading *reading, const Sample *sample, GError **error);
