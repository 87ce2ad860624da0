// The one table behind key handling, the help overlay and the manual's list of keys.
#pragma once

#include "window/app.h"

#include <SDL_keycode.h>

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

// Applies Backspace or a printable character to a line that is being typed. False for any other
// key.
bool keys_edit(GString *line, SDL_Keycode key);

// Of the first key that does this, such as "Ctrl O"; empty if none does.
ShortText keys_name(Action action, int argument);
