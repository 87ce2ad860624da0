// The key to a dendrogram's class strip.
#pragma once

#include "scene/tree/picture.h"

// The branch that agrees best with a class, by Cohen's kappa: a large class gains nothing by
// chance.
typedef struct {
    size_t kind;
    uint32_t node;
    double overlap; // Jaccard's index: the rows in both, over the rows in either
} ClassMatch;

ClassMatch class_match(const Outline *outline, size_t kind);

// The classes' colours and names, on one line.
void classes_draw_key(const TreePicture *picture, Rect line);

// Ranks the classes by how well one branch sets each apart, with a bar of what that branch holds.
// Takes its room off `area`.
void classes_draw_ranking(const TreePicture *picture, Rect *area);
