// From each row's label to its class.
#pragma once

#include "table/reading.h"
#include "table/texts.h"

// Gives the table classes in sorted order, called `name`, through --class-from if it was given.
// Labels that are the same number are one class. If no row has a class the table has none.
bool classes_assign(Reading *reading, const Texts *labels, const char *name, Decimal decimal,
                    GError **error);

// The same for a column of the table, whose labels also name the rows under --class-from.
// Frees or keeps `labels`.
bool classes_from_column(Reading *reading, Texts *labels, size_t column, Decimal decimal,
                         GError **error);

// The same coding for a text column. Leaves zeros if it has more values than there may be classes.
bool categories_find(Categories *categories, Reading *reading, const Texts *labels, Decimal decimal,
                     GError **error);
void categories_clear(Categories *categories);

void classes_remove(Table *table);
