#pragma once

#include "render/cloud_marks.h"

// Lists all the marks of a modest cloud. Of a dense one it lists only those that others do not
// hide, for a back end that pays for each mark in the size of a file.
void marks_visible(MarkList *list, const CloudPlan *plan);
