// The members of a SceneType that every iterative method fills in alike.
#pragma once

#include "scene/iteration/panel.h"
#include "scene/iteration/words.h"

// For the type's own `init` and `clear`.
void iterative_scene_init(Scene *scene, const IterativeType *type);
void iterative_scene_clear(Scene *scene);

void iterative_draw(const Canvas *canvas, const Frame *frame, Rect area);
Rect iterative_plot_area(const Canvas *canvas, const Scene *scene, Rect area);
Response iterative_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture);

// With the names of its two halves.
#define ITERATIVE_SCENE_TYPE(first_half, second_half)                                         \
    .length = scene_steps, .phases = 2,                                                       \
    .phase_names = (const char *const[]){"seeds", first_half, second_half, NULL}, .first = 1, \
    .earliest = PHASE_ARRIVED, .next_rest = iterative_next_rest, .played = iterative_played,  \
    .pace_film = iterative_pace_film, .hold_seconds = 2.5, .draw = iterative_draw,            \
    .title = iterative_title, .plot_area = iterative_plot_area, .curves = iterative_curves,   \
    .gesture = iterative_gesture
