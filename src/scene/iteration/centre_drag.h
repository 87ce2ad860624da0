// Dragging a centre, and the run that branches from it.
#pragma once

#include "scene/iteration/iterative.h"

// The cluster whose centre is drawn at `at`, from 1, or 0.
size_t centre_at(const Canvas *canvas, const Viewport *viewport, const Moment *moment, Point at);

// A press on a centre pauses at the nearest half-step, and a release asks for the new run.
Response centre_drag(const Canvas *canvas, const Viewport *viewport, Frame *frame, Gesture gesture);
