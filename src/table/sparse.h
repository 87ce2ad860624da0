// ARFF's sparse rows: {1 2.5, 4 yes} lists only the cells that are not zero.
#pragma once

#include "table/layout.h"

// Gives such a record a cell for each column. False unless its indices rise and are in range.
bool sparse_expand(const Layout *layout, Record *record);
