// What a picture of k-means says. Each is as in an IterativeType.
#pragma once

#include "scene/iteration/iterative.h"

Caption kmeans_say_half(const IterationPicture *picture);
Caption kmeans_say_converged(const IterationPicture *picture);
