// Where a box is best seen from, and how the camera moves about it.
#pragma once

#include "method/clustering.h"
#include "scene/plot/plot.h"
#include "scene/view.h"

enum { ROUND_SECONDS = 6 };

// The camera, turned to where the clusters overlap least. It looks at a sample of the rows.
Camera camera_parting(Camera camera, const Plot *plot, const Clustering *clustering);

// Degrees to add to the azimuth, in a sway that starts from rest.
float camera_sway(double seconds);

// The same, in a sway that is also at rest, and back in the middle, after `duration`.
float camera_sway_within(double seconds, double duration);

// From 0 to 360 degrees in ROUND_SECONDS, starting and stopping gently.
float camera_round(double seconds);
