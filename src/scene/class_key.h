// The classes' colours and names.
#pragma once

#include "scene/stage.h"
#include "table/table.h"

enum { CLASS_KEY_LINE = 18 };

// One class: a swatch and its name, with a gap after it.
float class_label_width(const Stage *stage, const Table *table, size_t kind);
void class_label_draw(const Stage *stage, const Table *table, size_t kind, Point at);

// All of them, on at most `lines` lines from the top of `room`; those that do not fit are counted.
// Returns the height that they take. A stage without a list only measures.
float class_key_draw(const Stage *stage, const Table *table, Rect room, int lines);
