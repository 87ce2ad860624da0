// The camera's own movement. It glides to the view that parts the clusters best, sways about that
// while the scene plays, and comes back to it at the end.
#pragma once

#include "draw/shapes.h"
#include "window/window.h"

typedef enum { MOTION_NONE, MOTION_SWAY, MOTION_STEADY } Motion;

typedef struct {
    Motion motion;
    double seconds;       // since it began
    bool aimed;           // since the result became known
    Point glide;          // the whole change of azimuth and elevation, in degrees
    double glide_seconds; // that are left of it
} Turning;

// The camera is never moved in a jump, and not at all while the mouse holds something.
void turning_advance(App *app, double seconds);
