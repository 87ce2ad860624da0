// The clusters that the rows are seen in, and their figures.
#pragma once

#include "scene/iteration/iterative.h"

typedef struct {
    const size_t *sizes;          // NULL while the rows have no cluster
    const uint32_t *class_counts; // k x classes, or NULL
    double purity;                // NaN without either
    size_t step;                  // that they are of, or that is about to begin
    Clustering *passing;          // a reference to what they are of, if that is no step's outcome
} Figures;

// Its subject is the scene.
extern const MemoType arrival_clusterings;

// A new reference; NULL while the rows have no cluster.
Clustering *iteration_clustering(const Frame *frame, const Moment *moment);

// In a drag, they are those that letting go would give.
Figures iteration_figures(const Frame *frame, const Moment *moment);
void figures_clear(Figures *figures);

// The rows that changed cluster. It may take a pass over them.
size_t figures_moved(const Figures *figures, const Scene *scene);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Figures, figures_clear)
