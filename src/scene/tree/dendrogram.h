// A tree lying on its side: the leaves run down the left, and height grows to the right.
#pragma once

#include "scene/tree/outline.h"

#define NO_NODE UINT32_MAX

enum { DENDROGRAM_LABEL_RISE = 18 }; // of what is written above it

// Up to this many features of a heat map are named, and stay in the file's order.
enum { MOST_NAMED_FEATURES = 40 };

// Where each part goes.
typedef struct {
    const Outline *outline;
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

float dendrogram_x(const Dendrogram *dendrogram, double reach);
float dendrogram_y(const Dendrogram *dendrogram, double leaf);
double dendrogram_leaf_at(const Dendrogram *dendrogram, float y);

// Where a node's stem starts.
Point dendrogram_tip(const Dendrogram *dendrogram, size_t node);

// A cut into k lies at `height`, or if that is NaN, between the levels before and after the first
// merge that it undoes.
float dendrogram_cut_x(const Dendrogram *dendrogram, size_t k, double height);
size_t dendrogram_cut_at(const Dendrogram *dendrogram, float x);

// The branch whose stem or fork is at that place, the leaf beside it, or NO_NODE.
uint32_t dendrogram_pick(const Dendrogram *dendrogram, Point at);
