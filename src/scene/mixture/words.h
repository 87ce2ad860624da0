// What a picture of a mixture says.
#pragma once

#include "method/mixture/mixture.h"
#include "scene/iteration/iterative.h"

// These three are as in an IterativeType.
const char *mixture_name(const MethodOptions *options);
Caption mixture_say_half(const IterationPicture *picture);
Caption mixture_say_converged(const IterationPicture *picture);

// Adds a line for each of the point's largest shares, and for the rest together.
void mixture_describe_shares(const Mixture *mixture, Matrix point, RowCard *card);
