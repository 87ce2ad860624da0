// Numbering a cut's clusters after those of another tree of the same rows, so that they keep their
// colours.
#pragma once

#include "scene/scene.h"

// For the `earlier` of another tree's frame: the numbers that this frame shows, in a sample of
// rows.
GArray *numbering_sample(const Frame *frame);

// Gives each cluster a number of its own below k. The two clusters that share most rows are matched
// first, then the two of the rest. With a NULL sample, or very many clusters, they keep theirs.
void numbering_follow(const Clustering *cut, size_t rows, const GArray *sample, uint32_t *numbers);
