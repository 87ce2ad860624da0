// Reads all the rows of a delimited file, in parallel.
#pragma once

#include "table/guess/roles.h"
#include "table/text/layout.h"

// Fills in the table's values, categories and row names, and gives the label column's text if there
// is one. Sets *surprised if a column that the survey found empty is not. The error is the file's
// first.
bool body_read(const Layout *layout, Reading *reading, const Survey *survey, const Roles *roles,
               Texts **labels, bool *surprised, GError **error);
