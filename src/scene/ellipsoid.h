// A solid in a plot's box, and its outline in the picture.
#pragma once

#include "draw/cloud.h"
#include "scene/plot/plot.h"

// It may reach past the walls, and may be flat.
typedef struct {
    Spot centre;
    double shape[VIEW_AXES][VIEW_AXES]; // symmetric; its eigenvalues are the squared radii
} Ellipsoid;

// As it is seen in perspective. False if the eye is too close for that to be an ellipse.
bool ellipsoid_outline(const Ellipsoid *ellipsoid, const Projection *projection, Ellipse *ellipse);
