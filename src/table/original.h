// What a table keeps of its input so that it can be written again.
#pragma once

#include "table/text/layout.h"

struct Original {
    GBytes *text;   // in UTF-8; NULL for a format of numbers
    Layout layout;  // of that text
    char *encoding; // that it is written in; or NULL
    Matrix others;  // in a format of numbers, the columns that are not features
};

// Both do nothing without `keep_original`. The second is called while the table's values still hold
// every column.
void original_keep_text(Reading *reading, const Layout *layout);
bool original_keep_numbers(Reading *reading, size_t features, GError **error);

void original_free(Original *original);
