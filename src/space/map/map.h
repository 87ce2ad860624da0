// Each point's nearest neighbours, and the map that keeps them near: t-SNE (van der Maaten and
// Hinton, 2008). No bit of either depends on the threads, the instruction set or a seed.
#pragma once

#include "util/job.h"
#include "util/matrix.h"

enum {
    MAP_AXES = 2,
    MAP_COMPONENTS = 50, // of wider points, a map is made from so many
    MAP_PERPLEXITY = 15, // half the usual, which keeps more neighbours and parts clusters better
    MAP_LEAST_PERPLEXITY = 2,
    MAP_MOST_PERPLEXITY = 200,
    MAP_KEPT_NEIGHBOURS = 10,
    MAP_FEWEST_ROWS = 2 * MAP_KEPT_NEIGHBOURS, // that differ
    MAP_MOST_ROWS = 100000,                    // more are placed beside their neighbours
    MAP_STEPS = 300,
    MAP_EARLY_STEPS = 60, // in which neighbours pull much harder, and so gather
    MAP_FRAME_STEPS = 5,
    MAP_FRAMES = MAP_STEPS / MAP_FRAME_STEPS + 1,
};

// Both arrays have `each` entries for every query, the nearest first.
typedef struct {
    size_t queries, each;
    uint32_t *rows;
    double *distances;
} Neighbours;

// For each query, the `each` nearest of `points`, of which there must be as many; or if the queries
// are the points themselves, the nearest others. The search is exact, in single precision. It is
// far quicker than all pairs if the points lie in clusters or near a few dimensions, and the more
// so if their first columns vary most. Clear them even after a failure.
bool neighbours_find(Neighbours *neighbours, Matrix queries, Matrix points, size_t each, Job *job,
                     GError **error);
void neighbours_clear(Neighbours *neighbours);

typedef struct {
    Matrix places; // of every point; equal points have one place

    size_t mapped;     // the points that were mapped, which all differ
    uint32_t *rows;    // which they are, rising
    bool sampled;      // others were placed beside their neighbours
    double perplexity; // as asked, or less where the points are too few for that
    float *frames;     // MAP_FRAMES x mapped x MAP_AXES: their way from the start to their places

    // The share of their MAP_KEPT_NEIGHBOURS nearest neighbours that are still so on the map, and
    // in the first two components.
    double kept, kept_by_pca;
} Map;

// The points are principal components, as leading_project gives them, and the map starts from the
// first two. Of more than `most_rows` that differ, it maps a sample. Fails if too few differ.
// Clear it even then.
bool map_init(Map *map, Matrix components, double perplexity, size_t most_rows, Job *job,
              GError **error);
void map_clear(Map *map);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Neighbours, neighbours_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Map, map_clear)
