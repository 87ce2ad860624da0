// The state of the window, and how it changes with time. It knows nothing of SDL's display, so
// tests can drive it through input.h and controls.h.
#pragma once

#include "window/turning.h"

enum { BAR_HEIGHT = 68 };

typedef enum { OVERLAY_NONE, OVERLAY_HELP, OVERLAY_PICKER, OVERLAY_QUESTION } Overlay;

// What the mouse has taken hold of.
typedef enum { GRIP_NONE, GRIP_ORBIT, GRIP_PAN, GRIP_TIMELINE, GRIP_SCENE } Grip;

// A place that does something when clicked. Drawing lays them out.
typedef struct {
    Rect rect;
    Action action;
    int argument;
} Hotspot;

typedef struct {
    bool *chosen; // for each of the table's features
    GString *filter;
    size_t cursor; // among the features that match the filter
} Picker;

typedef struct {
    char *text;
    bool alarming; // stays until the next key or click
    double until;
} Notice;

typedef struct Saving Saving;

struct App {
    const WindowOptions *options;
    GThreadPool *workers;
    double now; // seconds

    PageState shown;   // on screen
    PageState pending; // replaces it when it is ready
    double requested_at;
    bool play_pending;            // and then plays
    bool undoing;                 // and is a step back
    PageState parked[PAGE_COUNT]; // the other pages, as they were left
    GArray *undo;
    bool working; // another thread was, at the last look

    bool playing;
    bool spinning;
    Turning turning;
    double speed;
    double glide_to; // where a step is taking the playhead; NaN when none is

    int width, height; // in pixels
    Point pointer;
    double pointer_time; // when it last moved; -infinity when it is outside
    Grip grip;
    bool panning; // the press was with Shift, or with another button than the left
    GArray *hotspots;
    Rect timeline;

    Overlay overlay;
    Picker picker;
    Notice notice;
    Saving *saving;

    // For the display to carry out.
    bool stale; // the picture needs drawing
    bool stepped;
    bool full_screen;
    char *clipboard;
    bool quit;
    GError *failure; // of the first analysis, which ends the program
};

// Starts work on the first analysis.
void app_init(App *app, const WindowOptions *options);

// Cancels all work, and waits for it to stop.
void app_clear(App *app);

// Moves time on to `now`, and takes in what other threads have finished.
void app_advance(App *app, double now);

// How long nothing will change without input: 0 while something moves, and infinity at rest.
double app_rest_seconds(const App *app);

// Whether what is under the pointer should be described.
bool app_is_hovering(const App *app);

// The one on screen; NULL until there is one.
static inline Scene *app_scene(const App *app)
{
    return app->shown.frame.scene;
}

// Stops the playhead, and the turning.
void app_pause(App *app);

void app_notify(App *app, const char *format, ...) G_GNUC_PRINTF(2, 3);
void app_alarm(App *app, const GError *error);

// With no list: for measuring. The page's area is all but the bar.
Canvas app_canvas(const App *app);
Rect app_page_area(const App *app);
