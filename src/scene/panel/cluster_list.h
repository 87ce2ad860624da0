// The legend: each cluster's colour, size and mix of classes.
#pragma once

#include "scene/canvas.h"
#include "table/table.h"

typedef struct {
    size_t k;
    const size_t *sizes;          // NULL before any row is assigned
    const double *weights;        // k shares, which are given in place of the sizes; or NULL
    size_t noise;                 // rows in no cluster, which get an entry if there are any
    const uint32_t *class_counts; // k x classes, or NULL
    const Table *table;           // for the names of the classes
} ClusterList;

// Draws it at the top of `area`, at most `tallest` high, and takes its room off.
void cluster_list_draw(const Canvas *canvas, const ClusterList *clusters, Rect *area,
                       float tallest);

// The room that it would take.
float cluster_list_height(const Canvas *canvas, const ClusterList *clusters, Rect area,
                          float tallest);

// The cluster whose entry is at `point`, from 1, or 0.
size_t cluster_list_pick(const Canvas *canvas, const ClusterList *clusters, Rect area,
                         float tallest, Point point);
