// Trees of rows that are not scaled, each as a frame at its end.
#pragma once

#include "fixture.h"

#include "render/cpu.h"
#include "scene/tree/picture.h"

// That of fixture_draw.
extern const Rect tree_area;

// Rows 0 and 1 are one cluster and rows 2 and 3 another, and the third merge joins those.
extern const char two_pairs[];

Frame tree_of_file(const char *path, const char *class_from, Linkage linkage);
Frame tree_of_text(const char *text, Linkage linkage);

// Of a file in data/, with centroid linkage.
Frame tree_of_sample(const char *name, const char *class_from);

// Ever wider gaps, so that single linkage adds one row at a time.
Frame tree_of_chain(size_t rows, Linkage linkage);

const Outline *outline_of(const Frame *frame);

// A canvas with no list.
Canvas measuring(void);

// Where fixture_draw puts them.
Point row_point(const Frame *frame, size_t row);
Dendrogram dendrogram_of(const Frame *frame);

size_t count_pixels(Image image, Rect part, Colour colour);
