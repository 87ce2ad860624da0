#include "window/display.h"

#include "report/console.h"

// Left free around a new window for its title bar, whose size cannot be asked until it is shown.
enum { FRAME_ROOM = 40 };
enum { LEAST_WIDTH = 480, LEAST_HEIGHT = 300, USUAL_REFRESH = 60, HIDING_MILLISECONDS = 30 };

static bool start_video(GError **error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); // sizes are in points there too

    // With no display SDL falls back on drivers that succeed, and show nothing.
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "dummy";
    if (g_str_equal(driver, "offscreen") || g_str_equal(driver, "dummy"))
        return fail(error, "there is no display to open a window on: `kreel export` writes the "
                           "video without one, and `kreel run` prints the numbers");

    // X11 takes pixels directly. SDL would send them through GL, which here may be software.
    if (g_str_equal(driver, "x11"))
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return true;
}

static bool create_window(Display *display, int width, int height, Uint32 flags, GError **error)
{
    SDL_Rect usable = {.w = width, .h = height + 2 * FRAME_ROOM};
    SDL_GetDisplayUsableBounds(0, &usable);
    width = MIN(width, usable.w);
    height = MIN(height, usable.h - 2 * FRAME_ROOM);
    flags |= SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    display->window = SDL_CreateWindow("kreel", usable.x + (usable.w - width) / 2,
                                       usable.y + (usable.h - height) / 2, width, height, flags);
    return display->window || fail(error, "cannot open a window: %s", SDL_GetError());
}

static void destroy_window(Display *display)
{
    // SDL wakes itself through a second connection to X11. If the server gets to that message only
    // when the window is gone, it answers with an error that ends the program.
    if (display->window && SDL_GetWindowFlags(display->window) & SDL_WINDOW_SHOWN) {
        SDL_HideWindow(display->window);
        SDL_Delay(HIDING_MILLISECONDS);
    }
    g_clear_pointer(&display->gl, gl_renderer_free);
    g_clear_pointer(&display->context, SDL_GL_DeleteContext);
    g_clear_pointer(&display->window, SDL_DestroyWindow);
}

// One that tells when the driver is reset, where the driver can.
static SDL_GLContext create_context(SDL_Window *window)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
    return context ? context : SDL_GL_CreateContext(window);
}

static bool start_gl(Display *display, const WindowOptions *options, int width, int height,
                     GError **error)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    // macOS has no other core profile.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    if (create_window(display, width, height, SDL_WINDOW_OPENGL, NULL))
        display->context = create_context(display->window);
    if (!display->context)
        return fail(error, "OpenGL 3.3 is not available (%s): use --renderer cpu", SDL_GetError());
    if (options->renderer == RENDERER_AUTO && gl_is_software())
        return fail(error, "OpenGL is drawn in software");

    bool synchronised = SDL_GL_SetSwapInterval(!options->timing) == 0;
    display->paced = !synchronised && !options->timing;
    display->gl = gl_renderer_new(error);
    return display->gl != NULL;
}

static bool start_cpu(Display *display, int width, int height, GError **error)
{
    destroy_window(display);
    SDL_GL_ResetAttributes();
    display->cpu = cpu_renderer_new();
    display->paced = !display->timing;
    return create_window(display, width, height, 0, error);
}

static void show_window(const Display *display)
{
    SDL_SetWindowMinimumSize(display->window, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_ShowWindow(display->window);
}

bool display_open(Display *display, const WindowOptions *options, int width, int height,
                  GError **error)
{
    *display = (Display){.timing = options->timing};
    if (!start_video(error))
        return false;
    bool forced = options->renderer == RENDERER_GL;
    bool has_gl = options->renderer != RENDERER_CPU &&
                  start_gl(display, options, width, height, forced ? error : NULL);
    if (!has_gl && (forced || !start_cpu(display, width, height, error)))
        return false;
    show_window(display);
    return true;
}

void display_close(Display *display)
{
    destroy_window(display);
    g_clear_pointer(&display->cpu, cpu_renderer_free);
    SDL_Quit();
}

void display_size(const Display *display, int *width, int *height)
{
    SDL_Surface *surface = display->cpu ? SDL_GetWindowSurface(display->window) : NULL;
    if (surface) {
        *width = surface->w;
        *height = surface->h;
    } else {
        SDL_GL_GetDrawableSize(display->window, width, height);
    }
}

static void show_pixels(Display *display, Image image)
{
    SDL_Surface *surface = SDL_GetWindowSurface(display->window);
    if (!surface)
        return;
    SDL_ConvertPixels(MIN(image.width, surface->w), MIN(image.height, surface->h),
                      SDL_PIXELFORMAT_RGB888, image.pixels, image.width * (int)sizeof *image.pixels,
                      surface->format->format, surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(display->window);
}

// A covered window may get no signal from the screen, so even one that waits for that is held to
// twice its rate.
static void wait_for_refresh(Display *display)
{
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(display->window), &mode);
    gint64 now = g_get_monotonic_time();
    if (display->next_frame > now)
        g_usleep((gulong)(display->next_frame - now));
    display->next_frame = MAX(display->next_frame, now) +
                          G_USEC_PER_SEC /
                              (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_REFRESH) /
                              (display->paced ? 1 : 2);
}

// A window made for OpenGL may not take pixels, so a new one replaces it.
static void fall_back_on_cpu(Display *display, const char *cause)
{
    console_notice("%s; drawing on the CPU from now on", cause);
    int width = 0, height = 0;
    SDL_GetWindowSize(display->window, &width, &height);
    GError *error = NULL;
    if (!start_cpu(display, width, height, &error))
        g_error("%s", error->message);
    show_window(display);
}

void display_show(Display *display, const DrawList *list)
{
    g_autoptr(GError) error = NULL;
    if (display->gl) {
        gl_render(display->gl, list);
        if (gl_check(&error))
            SDL_GL_SwapWindow(display->window);
        else
            fall_back_on_cpu(display, error->message);
    }
    if (display->cpu)
        show_pixels(display, cpu_render(display->cpu, list));
    if (!display->timing)
        wait_for_refresh(display);
}
