// What a picture of a mixture has that one of k-means has not.
#pragma once

#include "method/mixture/mixture.h"
#include "scene/iteration/iterative.h"

// Whether an iteration begins with seeds alone. After a search, even the first has whole bells.
static inline bool begins_with_seeds(const Scene *scene, size_t index)
{
    return index == 0 && !scene_options(scene)->best;
}

// The mixture that shares the rows out for the picture's iteration, or that would after its drag.
// NULL where each row goes wholly to its nearest seed. It lasts as long as the canvas's list.
const Mixture *mixture_before_fit(const IterationPicture *picture);

// The bells in a plot: two rings each, at one and two standard deviations, or on a strip a curve.
// Their insides go behind the rows, and their lines in front.
void bells_fill(const IterationPicture *picture);
void bells_trace(const IterationPicture *picture);

// As in an IterativeType.
const double *bells_weights(const IterationPicture *picture);

// A row's colour is a blend of those of the two clusters in which it has most share.

// For memory_free: each row's place in the palette of blends. Takes a pass over the rows.
uint32_t *blends_of_rows(const Mixture *mixture, Matrix points);

// With that palette, which begins with the picture's own.
CloudColours blends_for_cloud(const IterationPicture *picture, const uint32_t *blends);

// What a picture of a mixture says.

// These three are as in an IterativeType.
const char *mixture_name(const MethodOptions *options);
Caption mixture_say_half(const IterationPicture *picture);
Caption mixture_say_converged(const IterationPicture *picture);

// Adds a line for each of the point's largest shares, and for the rest together.
void mixture_describe_shares(const Mixture *mixture, Matrix point, Tooltip *tooltip);
