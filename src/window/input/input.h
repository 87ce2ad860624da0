// Keys and the mouse, as changes to the app. Positions are in pixels of the picture.
#pragma once

#include "window/app.h"

#include <SDL_events.h>

void input_key(App *app, SDL_Keycode key, bool repeated);

// What the clipboard holds, or text that is dropped on the window.
void input_paste(App *app, const char *text);

// `panning`: with Shift, or with another button than the left.
void input_press(App *app, Point at, bool panning);
void input_move(App *app, Point to);
void input_release(App *app);
void input_leave(App *app);

// Notches away from the user are positive.
void input_wheel(App *app, float notches);

// The one table behind key handling, the help overlay and the manual's list of keys.

// A character in lower case, or an SDLK_ code, with these added.
enum { KEY_SHIFT = 1 << 28, KEY_CONTROL = 1 << 29 };

typedef struct {
    SDL_Keycode key;
    int argument;
} Keystroke;

typedef enum {
    BINDING_REPEATS = 1, // holding the key does it again
    BINDING_ALWAYS = 2,  // it works before there is anything to show
} BindingFlags;

enum { MOST_STROKES = 9 };

// One line of the help. Without an action, it tells of the mouse.
typedef struct {
    const char *group; // starts a new group, if set
    const char *keys;
    const char *help;
    Action action;
    Keystroke strokes[MOST_STROKES]; // a click on the line does the first
    unsigned flags;
} Binding;

extern const Binding bindings[];
extern const size_t binding_count;

void keys_press(App *app, SDL_Keycode key, bool repeated);

static inline bool key_is_printable(SDL_Keycode key)
{
    return g_unichar_validate(key) && g_unichar_isprint(key);
}

// Of the first key that does this, such as "Ctrl O"; empty if none does.
ShortText keys_name(Action action, int argument);

// SDL's events, as input to the app.

// Takes what the event owns. `density` is pixels to a unit of the window.
void event_handle(App *app, SDL_Event *event, float density);
