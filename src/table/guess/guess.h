// The rules by which a column is taken for an ID or for the label when no option says.
#pragma once

#include "table/guess/roles.h"

typedef struct {
    size_t column; // or NO_COLUMN
    size_t most_classes;
    const char *reason;
} LabelGuess;

// Both look only at the table's columns that are still features or text.
LabelGuess guess_label(const Table *table, const Survey *survey);
bool guess_is_id(const Table *table, const Survey *survey, size_t column);

// Long whole numbers, nearly all different, before far smaller ones: IDs, or perhaps prices.
bool guess_starts_with_codes(const Survey *survey);

// Whether labels, of which `distinct` differ, are classes rather than names.
bool guess_are_classes(size_t distinct, size_t count);

// Whether a column has as many different values as this share of its cells.
#define NEARLY_ALL 0.9
#define MOST 0.67
bool guess_are_names(const Profile *profile, double share);

// Whole numbers that measure nothing: dates such as 20240131, telephone numbers, padded codes.
bool guess_is_code(const Profile *profile);
