// Dragging a centre, and the run that branches from it.
#pragma once

#include "window/app.h"

// The cluster whose centre is drawn at `at`, from 1, or 0.
size_t hand_pick(const App *app, Point at);

// Pauses at the nearest half-step, and takes hold of a centre (from 0).
void hand_grab(App *app, size_t cluster, Point at);
void hand_move(App *app, Point to);

// Starts the run that goes on from the moved centre. The hand shows until that run does.
void hand_release(App *app);
void hand_clear(Hand *hand);
