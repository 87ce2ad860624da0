// The loop: wait, take input, move time on, draw.
#include "window/controls/controls.h"
#include "window/display.h"
#include "window/input/input.h"

// A signal cannot wake SDL's wait, so the job is looked at this often.
static const double longest_wait = 0.25;

typedef struct {
    App app;
    Display display;
    DrawList *list;
    gint64 started;

    bool has_shown_clusters;
    size_t frames_played;
    double seconds_played;
} Window;

static double clock_seconds(const Window *window)
{
    return (double)(g_get_monotonic_time() - window->started) / G_USEC_PER_SEC;
}

// A drag may take a pass over the rows, so of a run of motions only the last is heeded. A
// brush must follow them all.
static bool is_overtaken(const SDL_Event *event)
{
    SDL_Event next;
    return event->type == SDL_MOUSEMOTION &&
           SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_KEYDOWN, SDL_MOUSEWHEEL) == 1 &&
           next.type == SDL_MOUSEMOTION;
}

static void take_events(Window *window)
{
    App *app = &window->app;
    double rest = app_rest_seconds(app);
    SDL_Event event;
    bool any = SDL_WaitEventTimeout(&event, (int)ceil(1000 * fmin(rest, longest_wait)));

    // Time that passed at rest moves nothing, and the input below belongs to the present.
    if (rest > 0)
        app->now = clock_seconds(window);
    int units = 1;
    SDL_GetWindowSize(window->display.window, &units, NULL);
    // After a click, the hotspots must be laid out afresh before the next.
    for (; any; any = event.type != SDL_MOUSEBUTTONDOWN && SDL_PollEvent(&event))
        if (app->grip == GRIP_PAINT || !is_overtaken(&event))
            event_handle(app, &event, (float)app->width / (float)units);
    app->hidden =
        SDL_GetWindowFlags(window->display.window) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED);
}

static void carry_out_requests(Window *window)
{
    App *app = &window->app;
    SDL_Window *handle = window->display.window;
    if (app->full_screen != !!(SDL_GetWindowFlags(handle) & SDL_WINDOW_FULLSCREEN) &&
        SDL_SetWindowFullscreen(handle, app->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        app->full_screen = !app->full_screen;
    if (app->clipboard)
        SDL_SetClipboardText(app->clipboard);
    g_clear_pointer(&app->clipboard, g_free);
    if (app->wants_paste) {
        char *text = SDL_GetClipboardText();
        input_paste(app, text);
        SDL_free(text);
    }
    app->wants_paste = false;
}

static void draw(Window *window)
{
    App *app = &window->app;
    display_size(&window->display, &app->width, &app->height);
    controls_draw(app, window->list);
    display_show(&window->display, window->list);

    SDL_Window *handle = window->display.window;
    g_autofree char *title = controls_title(app, window->list);
    if (!g_str_equal(title, SDL_GetWindowTitle(handle)))
        SDL_SetWindowTitle(handle, title);
}

static void note_timing(Window *window, double began)
{
    App *app = &window->app;
    double now = clock_seconds(window);
    if (app->shown.computation && !window->has_shown_clusters)
        g_printerr("timing: first_frame %s\n", text_fixed(now, 6).text);
    if (app->stepped)
        g_printerr("timing: step %s\n", text_fixed(now - began, 6).text);
    if (app->playing) {
        window->frames_played++;
        window->seconds_played += now - began;
    }
    window->has_shown_clusters = app->shown.computation != NULL;
    app->stepped = false;
}

static bool loop(Window *window, const Job *job, GError **error)
{
    App *app = &window->app;
    while (!app->quit && !app->failure && job_continues(job, error)) {
        take_events(window);
        double began = clock_seconds(window);
        app_advance(app, began);
        carry_out_requests(window);
        if (!app->stale || app->hidden || app->failure || app->quit)
            continue;
        draw(window);
        if (app->options->timing)
            note_timing(window, began);
    }
    if (app->failure)
        g_propagate_error(error, g_steal_pointer(&app->failure));
    else if (app->options->timing)
        g_printerr("timing: frames %zu %s\n", window->frames_played,
                   text_fixed(window->seconds_played, 6).text);
    return app->quit;
}

bool window_run(const WindowOptions *options, Job *job, GError **error)
{
    // The file is read while the window opens.
    Window window = {.started = g_get_monotonic_time(), .list = draw_list_new()};
    app_init(&window.app, options);
    FilmFormat format = options->format;
    float bars = CONTROLS_HEIGHT * canvas_scale((float)format.width, (float)format.height);
    bool done = display_open(&window.display, options, format.width,
                             format.height + (int)roundf(bars), error) &&
                loop(&window, job, error);
    draw_list_free(window.list);
    display_close(&window.display);
    app_clear(&window.app);
    return done;
}
