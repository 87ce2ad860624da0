// Scenes as films, ready to export. Their analyses must be done.
#pragma once

#include "draw/film.h"
#include "scene/scene.h"

// The whole scene from its start, or from its opening if the view has an `intro`, seen as in
// `frame`. A box that turns sways while the scene moves. Of a scene that
// is a still, that still.
Film *film_of_scene(const Frame *frame, FilmFormat format);

// The scene, which must move, as a film to step through. It stops after each half-step, with the
// picture that a still has there.
Film *film_of_steps(const Frame *frame, FilmFormat format);

// Just this frame.
Film *film_of_frame(const Frame *frame, FilmFormat format);
