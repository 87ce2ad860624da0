// For the scenes of k-means and of a mixture alike.
#pragma once

#include "fixture.h"

// Takes hold of the centre at `point`, in a frame as fixture_draw draws it, and moves it by so many
// pixels.
void drag_centre(Frame *frame, const double *point, Point by);

Response release_centre(Frame *frame);

// In frames.
size_t film_shortest_caption(const Film *film);
