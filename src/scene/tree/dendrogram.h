// A tree lying on its side: the leaves run down the left, and height grows to the right.
#pragma once

#include "scene/plot/ticks.h"
#include "scene/tree/picture.h"

enum { DENDROGRAM_LABEL_RISE = 18 }; // of what is written above it

// Where each part goes.
typedef struct {
    Rect area;     // of it all
    Rect names;    // or the counts of wedges
    Rect heat;     // the heat map; empty without one
    Rect strip;    // of classes
    Rect branches; // from a height of 0 to `top`
    LeafRange leaves;
    double top;
    float pitch;             // from one leaf to the next, in pixels
    float text_size;         // of the names; 0 when they have no room
    float feature_text_size; // of the heat map's names, likewise
    bool folded;             // small branches are drawn as wedges
} Dendrogram;

// The canvas needs no list.
Dendrogram dendrogram_lay_out(const Canvas *canvas, const Outline *outline, LeafRange leaves,
                              Rect area);

// The height of area, in units, at which every name can be read.
float dendrogram_natural_height(const Outline *outline, const View *view);

// The time that this takes follows the size of the picture, not of the tree.
void dendrogram_draw(const TreePicture *picture, const Dendrogram *dendrogram);

// The branch whose stem or fork is at that place, the leaf beside it, or NO_NODE.
uint32_t dendrogram_pick(const Dendrogram *dendrogram, const Outline *outline, Point at);

float dendrogram_x(const Dendrogram *dendrogram, double reach);
float dendrogram_y(const Dendrogram *dendrogram, double leaf);
float dendrogram_stem_y(const Dendrogram *dendrogram, const Outline *outline, size_t node);
double dendrogram_leaf_at(const Dendrogram *dendrogram, float y);

// A cut lies at the height that was asked for, or else between the levels before and after the
// first merge that it undoes.
float dendrogram_cut_x(const Dendrogram *dendrogram, const TreePicture *picture);
size_t dendrogram_cut_at(const Dendrogram *dendrogram, const Outline *outline, float x);

// The parts of dendrogram_draw that have files of their own.
void dendrogram_draw_axes(const TreePicture *picture, const Dendrogram *dendrogram);
void dendrogram_draw_branches(const TreePicture *picture, const Dendrogram *dendrogram);
void dendrogram_draw_leaves(const TreePicture *picture, const Dendrogram *dendrogram);
