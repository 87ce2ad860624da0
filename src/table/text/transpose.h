// Turns the columns of delimited text into rows.
#pragma once

#include "table/text/layout.h"

// Given the dialect, and the body as all of the text, replaces the reading's text and the body.
// Titles and comments are left behind.
bool transpose_text(Layout *layout, Reading *reading, GError **error);
