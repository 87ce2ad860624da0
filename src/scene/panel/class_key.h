// The classes' colours and names.
#pragma once

#include "scene/canvas.h"
#include "table/table.h"

enum { CLASS_KEY_LINE = 20 };

// One class: a swatch and its name, with a gap after it.
float class_label_width(const Canvas *canvas, const Table *table, size_t kind);
void class_label_draw(const Canvas *canvas, const Table *table, size_t kind, Point at);

// All of them, on at most `lines` lines from the top of `room`; those that do not fit are counted.
// Returns the height that they take. A canvas without a list only measures.
float class_key_draw(const Canvas *canvas, const Table *table, Rect room, int lines);
