#include "window/events.h"

#include "window/input.h"
#include "window/navigation.h"

// Letters and Space come as keys, which an input method does not swallow. Other characters come as
// text, since only the layout knows that Shift and some key make a question mark.
static bool comes_as_key(gunichar character)
{
    return character == ' ' || (character < 128 && g_ascii_isalpha(character));
}

static void handle_key(App *app, const SDL_KeyboardEvent *event)
{
    SDL_Keycode key = event->keysym.sym;
    bool control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    bool is_character = !(key & SDLK_SCANCODE_MASK) && g_unichar_isgraph(key);
    if ((is_character && !comes_as_key(key) && !control) || event->keysym.mod & KMOD_LALT)
        return;
    input_key(app,
              key | (event->keysym.mod & KMOD_SHIFT ? KEY_SHIFT : 0) | (control ? KEY_CONTROL : 0),
              event->repeat);
}

static void handle_text(App *app, const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (!comes_as_key(g_utf8_get_char(text)))
            input_key(app, (SDL_Keycode)g_unichar_tolower(g_utf8_get_char(text)), false);
}

static Point in_pixels(int x, int y, float density)
{
    return (Point){((float)x + 0.5F) * density, ((float)y + 0.5F) * density};
}

void event_handle(App *app, SDL_Event *event, float density)
{
    switch (event->type) {
    case SDL_QUIT:
        app->quit = true;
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
        navigation_open_file(app, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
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
