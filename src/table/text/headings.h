// From the rows of headings to the columns' names.
#pragma once

#include "table/guess/header.h"
#include "table/guess/profile.h"

// Both return where the row with the names begins. The first may find more rows of headings.
const char *headings_read(Survey *survey, const Sample *sample, Header *header);

// A header can look like a comment: "# x,y,z" from NumPy, or a first column called "% fat". NULL
// if the comment above the rows is none.
const char *headings_read_comment(Survey *survey, const Sample *sample);
