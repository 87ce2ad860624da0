// A tree as text. Time and memory are linear in what is written, whatever the tree's depth.
#pragma once

#include "method/tree/tree.h"

typedef struct {
    void (*append)(const void *source, size_t row, GString *out); // a row's name, in UTF-8
    const void *source;
} RowNamer;

// The cluster at `node` as Python writes nested tuples: ('cl1', ('cl0', 'a3', 'a2'), 'a1'), where
// merge i is cl<i>, or 'a1' for a row. Control codes in names become Python's escapes.
void tree_append_nested(const Tree *tree, size_t node, RowNamer namer, GString *out);

// The whole tree in Newick, up to the semicolon. Names are quoted, with a space for each control
// code. A branch's length is the difference of two heights, so that an inversion has a negative one
// and every leaf is as far from the root as the root is high.
void tree_append_newick(const Tree *tree, RowNamer namer, GString *out);
