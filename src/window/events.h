// SDL's events, as input to the app.
#pragma once

#include "window/app.h"

#include <SDL_events.h>

// Takes what the event owns. `density` is pixels to a unit of the window.
void event_handle(App *app, SDL_Event *event, float density);
