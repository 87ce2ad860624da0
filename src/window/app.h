// The state of the window, and how it changes with time. It knows nothing of SDL's display, so
// tests can drive it through input.h and controls.h.
#pragma once

#include "window/window.h"

// In the units of px(). The strip lies above the page, the bar below, and the tools come with
// painting.
enum { STRIP_HEIGHT = 50, BAR_HEIGHT = 50, TOOLS_HEIGHT = 42 };
enum { CONTROLS_HEIGHT = STRIP_HEIGHT + BAR_HEIGHT };

enum { NO_CURSOR = -1 };

typedef enum {
    OVERLAY_NONE,
    OVERLAY_HELP,
    OVERLAY_MENU,
    OVERLAY_LIST,
    OVERLAY_REMEDY,
    OVERLAY_REPLACE, // these two are answered with Y or N
    OVERLAY_QUIT,
} Overlay;

// What the mouse has taken hold of.
typedef enum { GRIP_NONE, GRIP_ORBIT, GRIP_PAN, GRIP_TIMELINE, GRIP_SCENE, GRIP_PAINT } Grip;

// Only a change is a step of undo.
typedef enum {
    REQUEST_CHANGE,
    REQUEST_AMENDMENT, // it belongs to the change on screen
    REQUEST_VIEW,      // it only shows the same recipe in another way
} Request;

typedef struct App App;

typedef void (*Action)(App *app, int argument);

// Those before MENU_VIEW stand in the strip, in this order.
typedef enum {
    MENU_DATA,
    MENU_METHOD,
    MENU_START,
    MENU_LINKAGE,
    MENU_SCALE,
    MENU_VIEW,
    MENU_EXPORT,
    MENU_COUNT
} MenuId;

typedef struct {
    MenuId open;              // under OVERLAY_MENU
    int cursor;               // among its items
    Rect buttons[MENU_COUNT]; // as last drawn; empty for one that was not
    GPtrArray *thumbnails;    // of Plot; NULL until they are first drawn
} MenuState;

// The camera's own movement. It glides to the view that parts the clusters best, sways about that
// while the scene plays, and comes back to it at the end.
typedef enum { MOTION_NONE, MOTION_SWAY, MOTION_STEADY } Motion;

typedef struct {
    Motion motion;
    double seconds;       // since it began
    bool aimed;           // since the result became known
    Point glide;          // the whole change of azimuth and elevation, in degrees
    double glide_seconds; // that are left of it
} Turning;

// A place that does something when clicked. Drawing lays them out.
typedef struct {
    Rect rect;
    Action action;
    int argument;
} Hotspot;

typedef struct {
    GArray *steps;
    int present; // the step on screen, which is filled in when it is left
    int travel;  // from there to the pending page; 0 if that is a new change
} UndoList;

typedef struct ListType ListType;

typedef struct {
    const ListType *type; // NULL until one is first opened
    int count;            // of items, which are numbered from 0
    GString *query;
    GArray *matches; // of int: the items whose names hold the query, the best first
    int cursor;      // among those
    float top;       // the first of them in sight
} FilteredList;

typedef struct {
    char *text;
    bool alarming; // it is an error, which only a key or a click dismisses
    double until;
} Notice;

typedef enum { BROWSE_FILE, BROWSE_FOLDER } BrowseKind;

// It stays after it is closed, to open again in the same folder.
typedef struct {
    BrowseKind kind;
    const char *folder;          // interned
    GPtrArray *places, *entries; // of GFileInfo
} Browser;

typedef struct Painting Painting;
typedef struct Saving Saving;

struct App {
    const WindowOptions *options;
    GThreadPool *workers;
    TaskOptions task_options;
    double now; // seconds

    PageState shown;   // on screen
    PageState pending; // replaces it when it is ready
    PageState refused; // under OVERLAY_REMEDY: it has failed, and its error offers remedies
    double requested_at;
    bool play_pending;            // the pending page plays when it is shown
    Request request;              // that it answers
    PageState parked[PAGE_COUNT]; // the other pages as they were left, until the recipe changes
    UndoList undo;
    const Method *before_tree; // the last other method that was shown
    StartKind usual_start;     // of a run that starts afresh
    bool working;              // another thread was at work when last polled

    bool playing;
    bool spinning;
    Turning turning;
    double speed;
    double glide_to; // where a step is taking the playhead; NaN when none is

    int width, height; // in pixels
    bool hidden;       // nobody can see it, so nothing moves
    Point pointer;
    double pointer_time; // when it last moved; -infinity when it is outside
    Grip grip;
    bool panning; // the press was with Shift, or with another button than the left
    GArray *hotspots;
    Rect timeline;

    Overlay overlay;
    MenuState menu;
    FilteredList list;
    bool *picked; // for each of the table's features, while they are being chosen
    Browser browser;
    Painting *painting; // NULL unless the mouse paints
    GArray *unsaved;    // of Recipe: see paint/painting.h
    int paintings;      // how many have been begun
    bool key_taken;     // the text that the last key gives is not to be typed as well
    Notice notice;
    Saving *saving;
    const char *folder; // where exports go; interned
    FilmFormat format;  // of exports

    // For the display to carry out.
    bool stale;   // the picture needs drawing
    bool stepped; // a key has just taken a step, which --timing reports
    bool full_screen;
    char *clipboard;
    bool wants_paste;
    bool quit;
    GError *failure; // of the first analysis, which ends the program
};

// Starts work on the first analysis.
void app_init(App *app, const WindowOptions *options);

// Cancels all work, and waits for it to stop.
void app_clear(App *app);

// Moves time on to `now`, and takes in what other threads have finished.
void app_advance(App *app, double now);

// The camera is never moved in a jump, and not at all while the mouse holds something.
void turning_advance(App *app, double seconds);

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

// A message of the command line's, less its advice on options, which a mouse cannot give.
char *message_without_options(const char *message);

// It has no draw list, and serves for measuring.
Canvas app_canvas(const App *app);

// In full screen, the strip comes only when the pointer goes for it.
bool app_shows_strip(const App *app);

// What the controls leave.
Rect app_page_area(const App *app);
