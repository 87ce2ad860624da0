// A tree lying on its side: the leaves run down the left, and height grows to the right.
#pragma once

#include "scene/plot/ticks.h"
#include "scene/tree/picture.h"

// Where each part goes.
typedef struct {
    Rect names;    // or the counts of wedges
    Rect strip;    // of classes
    Rect branches; // from a height of 0 to `top`
    LeafRange leaves;
    double top;
    float pitch;     // from one leaf to the next, in pixels
    float text_size; // of the names; 0 when they have no room
    bool folded;     // small branches are drawn as wedges
} Dendrogram;

// The canvas needs no list.
Dendrogram dendrogram_lay_out(const Canvas *canvas, const Outline *outline, LeafRange leaves,
                              Rect area);

// The height of area, in units, at which every name can be read.
float dendrogram_natural_height(size_t rows);

// The time that this takes follows the size of the picture, not of the tree.
void dendrogram_draw(const TreePicture *picture, Rect area);

float dendrogram_x(const Dendrogram *dendrogram, double height);
float dendrogram_y(const Dendrogram *dendrogram, double leaf);
float dendrogram_stem_y(const Dendrogram *dendrogram, const Outline *outline, size_t node);
double dendrogram_leaf_at(const Dendrogram *dendrogram, float y);

// A cut into k lies between the levels before and after the first merge that it undoes.
float dendrogram_cut_x(const Dendrogram *dendrogram, const Outline *outline, size_t k);
size_t dendrogram_cut_at(const Dendrogram *dendrogram, const Outline *outline, float x);

// The parts of dendrogram_draw that have files of their own.
void dendrogram_draw_branches(const TreePicture *picture, const Dendrogram *dendrogram);
void dendrogram_draw_leaves(const TreePicture *picture, const Dendrogram *dendrogram);
