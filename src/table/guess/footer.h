// Totals, averages and notes below the rows of a delimited file.
#pragma once

#include "table/guess/sample.h"
#include "table/text/layout.h"

// Ends the layout's body above them, with a notice.
void footer_remove(Layout *layout, Reading *reading, const Sample *sample);
