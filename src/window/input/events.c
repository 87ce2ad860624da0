#include "window/input/input.h"

#include "window/actions.h"

// As commands, letters and Space come as keys, which an input method does not swallow. All else
// comes as text, since only the layout knows that Shift and some key make a question mark.
static bool comes_as_key(const App *app, gunichar character)
{
    return app->overlay != OVERLAY_LIST &&
           (character == ' ' || (character < 128 && g_ascii_isalpha(character)));
}

// On a layout that lacks a Latin letter, the key in its place on a US keyboard stands for it.
static SDL_Keycode latin_key(SDL_Keysym key)
{
    if (key.scancode < SDL_SCANCODE_A || key.scancode > SDL_SCANCODE_Z)
        return key.sym;
    SDL_Keycode letter = 'a' + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A);
    return SDL_GetScancodeFromKey(letter) == SDL_SCANCODE_UNKNOWN ? letter : key.sym;
}

static void handle_key(App *app, const SDL_KeyboardEvent *event)
{
    bool control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    SDL_Keycode key = latin_key(event->keysym);
    bool gives_text = key_is_printable(key) && !control;
    app->key_taken = gives_text && comes_as_key(app, key);
    if ((gives_text && !app->key_taken) || event->keysym.mod & KMOD_LALT)
        return;
    input_key(app,
              key | (event->keysym.mod & KMOD_SHIFT ? KEY_SHIFT : 0) | (control ? KEY_CONTROL : 0),
              event->repeat);
}

static void handle_text(App *app, const char *text)
{
    for (; *text && !app->key_taken; text = g_utf8_next_char(text))
        if (!comes_as_key(app, g_utf8_get_char(text)))
            input_key(app, (SDL_Keycode)g_utf8_get_char(text), false);
    app->key_taken = false;
}

static Point in_pixels(int x, int y, float density)
{
    return (Point){((float)x + 0.5F) * density, ((float)y + 0.5F) * density};
}

void event_handle(App *app, SDL_Event *event, float density)
{
    switch (event->type) {
    case SDL_QUIT:
        act_quit(app, 0);
        break;
    case SDL_KEYDOWN:
        handle_key(app, &event->key);
        break;
    case SDL_TEXTINPUT:
        handle_text(app, event->text.text);
        break;
    case SDL_MOUSEBUTTONDOWN:
        input_press(app, in_pixels(event->button.x, event->button.y, density),
                    event->button.button != SDL_BUTTON_LEFT || SDL_GetModState() & KMOD_SHIFT);
        break;
    case SDL_MOUSEMOTION:
        input_move(app, in_pixels(event->motion.x, event->motion.y, density));
        break;
    case SDL_MOUSEBUTTONUP:
        input_release(app);
        break;
    case SDL_MOUSEWHEEL:
        input_wheel(app, event->wheel.preciseY);
        break;
    case SDL_DROPFILE:
        open_file(app, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        input_paste(app, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        app->stale = true;
        if (event->window.event == SDL_WINDOWEVENT_LEAVE)
            input_leave(app);
        break;
    default:
        break;
    }
}
