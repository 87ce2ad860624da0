// A component as the plot sees it: its marginal distribution along the axes of the view.
#pragma once

#include "method/mixture/mixture.h"
#include "scene/plot/viewport.h"

// In the units of the plot's box, in which it may reach past the walls.
typedef struct {
    Spot mean;
    double covariance[VIEW_AXES][VIEW_AXES];
    double weight;
} Bell;

Bell bell_of(const Plot *plot, const Mixture *mixture, size_t cluster);

// The weight and the covariance `amount` of the way from one to the other. The mean is left unset.
Bell bell_mix(const Bell *from, const Bell *to, double amount);

// The outline of all that lies within so many standard deviations, as it is seen in perspective.
// False if the eye is too close for that to be an ellipse.
bool bell_outline(const Bell *bell, const Projection *projection, double deviations,
                  Ellipse *ellipse);

// Its weight times its density, along the first axis.
double bell_height(const Bell *bell, double place);
