#include "window/app.h"

#include "window/actions.h"
#include "window/dialogs/dialogs.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

static const double polling_seconds = 1.0 / 60;
static const double longest_tick = 0.25;
static const double glide_seconds = 0.7;      // for a whole iteration
static const double opening_step_speed = 1.6; // stepping needs no time for reading

void app_init(App *app, const WindowOptions *options)
{
    Start first = options->recipe->options.start;
    *app = (App){
        .options = options,
        .workers = computation_workers(),
        .task_options = options->task_options,
        .undo.steps = undo_steps_new(),
        .before_tree = &kmeans_method,
        .usual_start = start_is_random(first) ? first.kind : START_RANDOM,
        .shown.frame.view = options->view,
        .speed = 1,
        .folder = folder_at_start(options->folder),
        .format = options->format,
        .glide_to = NAN,
        .width = options->format.width,
        .height = options->format.height,
        .pointer_time = -INFINITY,
        .unsaved = unsaved_new(),
        .hotspots = g_array_new(FALSE, FALSE, sizeof(Hotspot)),
    };
    navigation_begin(app);
}

void app_clear(App *app)
{
    list_clear(&app->list);
    g_free(app->picked);
    g_clear_pointer(&app->menu.thumbnails, g_ptr_array_unref);
    g_clear_pointer(&app->browser.places, g_ptr_array_unref);
    g_clear_pointer(&app->browser.entries, g_ptr_array_unref);
    g_clear_pointer(&app->painting, painting_free);
    g_clear_pointer(&app->saving, saving_free);
    page_state_clear(&app->pending);
    page_state_clear(&app->shown);
    page_state_clear(&app->refused);
    navigation_forget_parked(app);
    g_thread_pool_free(app->workers, FALSE, TRUE);
    g_array_unref(app->undo.steps);
    g_array_unref(app->unsaved);
    g_array_unref(app->hotspots);
    g_free(app->notice.text);
    g_free(app->clipboard);
    g_clear_error(&app->failure);
}

static bool is_working(const App *app)
{
    return app->pending.computation || saving_is_running(app->saving) ||
           (app->shown.computation && !app->shown.computation->ended);
}

static void animate(App *app, double seconds)
{
    Frame *frame = &app->shown.frame;
    if (app->playing) {
        bool whole = app->shown.computation->ended;
        double length = (double)scene_length(frame->scene);
        frame->playhead =
            fmin(scene_played(frame->scene, frame->playhead, seconds * app->speed), length);
        if (whole && frame->playhead == length) {
            app_pause(app);
            app->turning.aimed = false;
        }
    } else if (!isnan(app->glide_to)) {
        double next = frame->playhead < 0 ? scene_played(frame->scene, frame->playhead,
                                                         opening_step_speed * seconds)
                                          : frame->playhead + seconds / glide_seconds;
        frame->playhead = fmin(next, app->glide_to);
        if (frame->playhead == app->glide_to)
            app->glide_to = NAN;
    }
}

static bool is_moving(const App *app)
{
    return app->playing || app->spinning || !isnan(app->glide_to) || app->turning.glide_seconds > 0;
}

void app_advance(App *app, double now)
{
    double seconds = app->hidden ? 0 : fmin(now - app->now, longest_tick);
    app->now = now;
    // The frame after the work ends is drawn too.
    app->stale |= is_moving(app) || app->working;
    if (is_moving(app))
        animate(app, seconds);
    app->working = is_working(app);
    turning_advance(app, seconds);
    navigation_poll(app);
    painting_poll(app);
    app->working |= is_working(app);
    app->shown.frame.speed = app->playing ? app->speed : 0;
    saving_poll(app);
    if (app->notice.text && !app->notice.alarming && now >= app->notice.until) {
        g_clear_pointer(&app->notice.text, g_free);
        app->stale = true;
    }
}

double app_rest_seconds(const App *app)
{
    if (app->hidden)
        return INFINITY;
    if (app->stale || is_moving(app))
        return 0;
    if (app->working || is_working(app) || app->grip == GRIP_PAINT)
        return polling_seconds;
    return app->notice.text && !app->notice.alarming ? fmax(app->notice.until - app->now, 0)
                                                     : INFINITY;
}

bool app_is_hovering(const App *app)
{
    // A pointer that was left lying in a moving picture is not asking about anything.
    double patience = is_moving(app) ? 1.5 : INFINITY;
    return app->grip == GRIP_NONE && app->overlay == OVERLAY_NONE && !app->painting &&
           rect_contains(app_page_area(app), app->pointer) &&
           app->now - app->pointer_time < patience;
}

void app_pause(App *app)
{
    app->playing = false;
    app->shown.frame.speed = 0;
    app->spinning = false;
    app->glide_to = NAN;
}

static void post(App *app, char *text, bool alarming)
{
    double reading_time = 2 + 0.04 * (double)strlen(text);
    g_free(app->notice.text);
    app->notice = (Notice){.text = text, .alarming = alarming, .until = app->now + reading_time};
    app->stale = true;
}

void app_notify(App *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    post(app, g_strdup_vprintf(format, arguments), false);
    va_end(arguments);
}

void app_alarm(App *app, const GError *error)
{
    post(app, message_without_options(error->message), true);
}

char *message_without_options(const char *message)
{
#define OPTION "(?<=[ (])(--[a-z]{2}|-[fk]\\b)"
#define CLAUSE "([;:]|, or|, and) "
    // The brackets around an option, or its clause and all that follows, or else just its dashes.
    static const char pattern[] =
        " \\([^()]*" OPTION "[^()]*\\)|" CLAUSE "((?!" CLAUSE ")([^(]|\\([^()]*\\)))*" OPTION ".*"
        "|(?<![^ ])--(?=[a-z])";
    g_autoptr(GRegex) advice = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *printable = text_printable(message);
    char *shorter = g_regex_replace_literal(advice, printable, -1, 0, "", 0, NULL);
    return shorter ? shorter : g_steal_pointer(&printable);
}

Canvas app_canvas(const App *app)
{
    float page_height = (float)app->height * 720 / (720 + CONTROLS_HEIGHT);
    return (Canvas){.theme = theme_get(app->shown.frame.view.theme),
                    .scale = canvas_scale((float)app->width, page_height)};
}

bool app_shows_strip(const App *app)
{
    return !app->full_screen || app->painting || app->overlay == OVERLAY_MENU ||
           (app->grip == GRIP_NONE && isfinite(app->pointer_time) &&
            app->pointer.y < app_canvas(app).scale * STRIP_HEIGHT);
}

Rect app_page_area(const App *app)
{
    Canvas canvas = app_canvas(app);
    Rect area = {0, 0, (float)app->width, (float)app->height};
    rect_cut_bottom(&area, roundf(px(&canvas, BAR_HEIGHT)));
    if (app_shows_strip(app))
        rect_cut_top(&area, roundf(px(&canvas, STRIP_HEIGHT)));
    if (app->painting)
        rect_cut_top(&area, roundf(px(&canvas, TOOLS_HEIGHT)));
    return area;
}
