// The clusters while a tree is being built, and what each linkage means by their distance.
//
// Each distinct row has a seat. A cluster sits in the seat of one of its rows.
#pragma once

#include "method/tree/tree.h"

#include <glib.h>
#include <math.h>
#include <stdint.h>

enum { NO_NODE = INT32_MAX, NO_SEAT = INT32_MAX };

// Two clusters, by node. A gap is the square of the height at which they would merge.
typedef struct {
    double gap;
    uint32_t newer; // the higher node
    uint32_t older;
} Link;

#define NO_LINK ((Link){INFINITY, NO_NODE, NO_NODE})

static inline Link link_between(uint32_t a, uint32_t b, double gap)
{
    return (Link){gap, MAX(a, b), MIN(a, b)};
}

// The order of merging. Among equals, a cluster prefers the one made just before it: were they all
// to prefer the oldest, its merge would send every one of them searching again.
static inline bool link_precedes(Link a, Link b)
{
    if (a.gap != b.gap)
        return a.gap < b.gap;
    return a.newer != b.newer ? a.newer < b.newer : a.older > b.older;
}

typedef struct {
    uint32_t node;   // of the cluster that sits here, or NO_NODE
    uint32_t size;   // of that cluster
    uint32_t last;   // the end of that cluster's list of seats, which starts here
    uint32_t next;   // in the list that this seat's row is on, or NO_SEAT
    uint32_t copies; // how many rows equal this seat's
} Seat;

typedef struct {
    Tree *tree;
    size_t merged;  // how many of its merges are made
    int exponent;   // the data was divided by 2 to this power, so that no square overflows
    Matrix rows;    // by seat
    Matrix centres; // by seat: the mean of its cluster, or the midpoint for median linkage
    Seat *seats;
    uint32_t *seat_of;    // by node
    uint32_t *first_rows; // by seat
} Forest;

// Merges equal rows at once. Clear the forest even if this fails.
bool forest_init(Forest *forest, Tree *tree, Matrix points, GError **error);
void forest_clear(Forest *forest);

// Records the merge, and returns the new cluster's seat: that of the larger of the two.
uint32_t forest_join(Forest *forest, Link link);

// The gap between the clusters in two seats, or any value above `bound` if it is above that. It is
// never less than the squared distance of their centres, weighted for Ward's linkage. Adds the
// number of distances measured to *work.
double forest_gap(const Forest *forest, uint32_t a, uint32_t b, double bound, size_t *work);

static inline size_t forest_clusters(const Forest *forest)
{
    return forest->tree->rows - forest->merged;
}

static inline bool forest_holds(const Forest *forest, uint32_t node)
{
    return forest->seats[forest->seat_of[node]].node == node;
}

static inline bool linkage_is_pairwise(Linkage linkage)
{
    return linkage == LINKAGE_COMPLETE || linkage == LINKAGE_AVERAGE;
}

static inline bool linkage_is_spanning(Linkage linkage)
{
    return linkage == LINKAGE_SINGLE || linkage == LINKAGE_GENIE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Forest, forest_clear)

// Merges the closest two clusters until one is left. For every linkage but single and Genie.
bool agglomerate(Forest *forest, Job *job, GError **error);

// Single linkage and Genie, which merge along the edges of the rows' minimum spanning tree.
bool merge_along_spanning_tree(Forest *forest, Job *job, GError **error);

// How unequal the sizes of clusters are, kept up to date as they merge.

typedef struct {
    size_t rows, clusters;
    size_t smallest;    // size
    uint32_t *at_least; // by size: how many clusters are so large or larger
    uint64_t minima;    // the sum, over all pairs of clusters, of the smaller size
} Gini;

// Each row is a cluster.
Gini gini_new(size_t rows);
void gini_clear(Gini *gini);

// Merges two clusters of these sizes, in time that grows with the smaller.
void gini_merge(Gini *gini, size_t one, size_t other);

// The sum of all pairs' differences in size, over (clusters - 1) x rows. From 0, for equal sizes,
// to nearly 1. It needs two clusters.
double gini_index(const Gini *gini);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gini, gini_clear)
