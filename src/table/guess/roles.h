// Decides which columns are features, which is the label, and which name the rows.
#pragma once

#include "table/guess/profile.h"
#include "table/lookup.h"
#include "table/reading.h"

typedef struct {
    size_t features;
    size_t label;        // or NO_COLUMN
    size_t most_classes; // more would undo the guess that chose the label
    GArray *naming;      // the columns, as size_t, whose text makes a row's name
    GArray *coded;       // likewise those that are given categories
} Roles;

// Makes the table's columns anew, and adds a notice for each guess.
bool roles_assign(Roles *roles, Reading *reading, const Survey *survey, GError **error);
void roles_clear(Roles *roles);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roles, roles_clear)
