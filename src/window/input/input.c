#include "window/input/input.h"

#include "window/actions.h"
#include "window/controls/menu.h"
#include "window/dialogs/dialogs.h"
#include "window/navigation.h"
#include "window/paint/painting.h"

static const float degrees_a_unit = 0.3F;
static const float steepest = 85;
static const float zoom_a_notch = 1.15F;
static const float least_zoom = 0.5F;
static const float most_zoom = 200;

// Any key or click dismisses the notice.
static void begin_input(App *app)
{
    g_clear_pointer(&app->notice.text, g_free);
    app->stale = true;
}

void input_key(App *app, SDL_Keycode key, bool repeated)
{
    begin_input(app);
    key = key == SDLK_KP_ENTER ? SDLK_RETURN : key;
    SDL_Keycode plain = key & ~KEY_SHIFT;
    bool leaves = key == SDLK_ESCAPE || key == (KEY_CONTROL | 'q');
    if (app->overlay == OVERLAY_MENU && !leaves && menu_key(app, plain))
        return;
    if ((app->overlay == OVERLAY_REPLACE || app->overlay == OVERLAY_QUIT) && !leaves) {
        if (plain == 'y' || plain == 'n')
            act_answer(app, plain == 'y');
        else if (plain == 'q' && !repeated)
            act_quit(app, 0);
    } else if (app->overlay == OVERLAY_REMEDY && !leaves) {
        if (plain >= '1' && plain <= '9')
            act_remedy(app, plain - '1');
    } else if (app->overlay == OVERLAY_LIST && !leaves) {
        list_key(app, plain);
    } else if ((app->grip != GRIP_SCENE && app->grip != GRIP_PAINT) || leaves) {
        keys_press(app, key, repeated);
    }
}

void input_paste(App *app, const char *text)
{
    begin_input(app);
    if (app->overlay == OVERLAY_LIST)
        list_paste(app, text);
    else if (app->shown.computation)
        open_pasted(app, text);
}

static bool press_hotspot(App *app)
{
    Hotspot hotspot = widget_under_pointer(app);
    if (!hotspot.action)
        return !rect_is_empty(hotspot.rect);
    // They describe the picture that was last drawn, which this click is about to change.
    g_array_set_size(app->hotspots, 0);
    bool makes_way = app->overlay == OVERLAY_HELP || app->overlay == OVERLAY_MENU;
    if (makes_way && hotspot.action != act_help && hotspot.action != act_menu &&
        hotspot.action != act_escape)
        app->overlay = OVERLAY_NONE;
    hotspot.action(app, hotspot.argument);
    return true;
}

// Dragging along the timeline comes to rest on whole and half steps.
static void scrub(App *app, Point at)
{
    const Scene *scene = app_scene(app);
    double part = CLAMP((at.x - app->timeline.x) / app->timeline.width, 0, 1);
    double phases = round(part * (double)scene_length(scene) * scene_phases(scene));
    app_pause(app);
    app->shown.frame.playhead = fmax(phases / scene_phases(scene), scene_earliest(scene));
}

// Offers a gesture to the scene, does what that asks, and returns whether it took the gesture.
static bool offer(App *app, Gesture gesture)
{
    Canvas canvas = app_canvas(app);
    Response response = frame_gesture(&canvas, &app->shown.frame, app_page_area(app), gesture);
    if (response.pauses)
        app_pause(app);
    // What is picked on another page is opened as a run.
    if (response.asks)
        (app->shown.page == PAGE_RUN ? navigation_branch(app, &response.recipe)
                                     : navigation_request(app, &response.recipe, PAGE_RUN))
            ->playhead = response.playhead;
    recipe_clear(&response.recipe);
    return response.taken;
}

static bool is_flat(const App *app)
{
    return frame_axes(&app->shown.frame) < VIEW_AXES;
}

void input_press(App *app, Point at, bool panning)
{
    begin_input(app);
    app->pointer = at;
    if (app->grip != GRIP_NONE || press_hotspot(app) || !app->shown.computation ||
        app->overlay != OVERLAY_NONE)
        return;

    Canvas canvas = app_canvas(app);
    if (rect_contains(rect_inset(app->timeline, -px(&canvas, 12)), at) && app->timeline.width > 0) {
        app->grip = GRIP_TIMELINE;
        scrub(app, at);
    } else if (app->painting && !panning && tool_press(app, at)) {
        app->grip = GRIP_PAINT;
    } else if (rect_contains(app_page_area(app), at) && !painting_is_blank(app)) {
        app->panning = panning;
        if (offer(app, (Gesture){.kind = GESTURE_PRESS, .at = at, .from = at, .panning = panning}))
            app->grip = GRIP_SCENE;
        else
            app->grip = panning || is_flat(app) ? GRIP_PAN : GRIP_ORBIT;
    }
}

// False on a page with no single plot.
static bool find_viewport(const App *app, Viewport *viewport)
{
    Canvas canvas = app_canvas(app);
    if (!app_scene(app)->type->plot_area)
        return false;
    *viewport = frame_viewport(&canvas, &app->shown.frame, app_page_area(app));
    return true;
}

// Moves the picture by these pixels, but never so far that the plot is lost.
static void pan(App *app, Point by)
{
    Viewport viewport;
    if (!find_viewport(app, &viewport))
        return;
    Camera *camera = &app->shown.frame.view.camera;
    float limit = camera->zoom;
    camera->pan_x = CLAMP(camera->pan_x + by.x / viewport.area.height, -limit, limit);
    camera->pan_y = CLAMP(camera->pan_y + by.y / viewport.area.height, -limit, limit);
}

static void orbit(App *app, Point by)
{
    Camera *camera = &app->shown.frame.view.camera;
    app->shown.frame.view.camera_given = true;
    float degrees = degrees_a_unit / app_canvas(app).scale;
    camera->azimuth = remainderf(camera->azimuth - by.x * degrees, 360);
    camera->elevation = CLAMP(camera->elevation + by.y * degrees, -steepest, steepest);
}

void input_move(App *app, Point to)
{
    Point by = {to.x - app->pointer.x, to.y - app->pointer.y};
    switch (app->grip) {
    case GRIP_ORBIT:
        orbit(app, by);
        break;
    case GRIP_PAN:
        pan(app, by);
        break;
    case GRIP_TIMELINE:
        scrub(app, to);
        break;
    case GRIP_SCENE:
        offer(app,
              (Gesture){
                  .kind = GESTURE_DRAG, .at = to, .from = app->pointer, .panning = app->panning});
        break;
    case GRIP_PAINT:
        tool_drag(app, app->pointer, to);
        break;
    case GRIP_NONE:
        break;
    }
    app->pointer = to;
    app->pointer_time = app->now;
    app->stale = true;
}

void input_release(App *app)
{
    if (app->grip == GRIP_SCENE)
        offer(app, (Gesture){.kind = GESTURE_RELEASE, .at = app->pointer, .panning = app->panning});
    // A card would cover what the drag has just changed.
    if (app->grip != GRIP_NONE && app->grip != GRIP_PAINT)
        app->pointer_time = -INFINITY;
    app->grip = GRIP_NONE;
    app->stale = true;
}

void input_leave(App *app)
{
    app->pointer_time = -INFINITY;
    app->stale = true;
}

// What is under the pointer stays there.
static void zoom(App *app, float factor)
{
    Viewport viewport;
    if (!find_viewport(app, &viewport))
        return;
    Spot held = viewport_unproject(&viewport, app->pointer, (Spot){0});
    Camera *camera = &app->shown.frame.view.camera;
    camera->zoom = CLAMP(camera->zoom * factor, least_zoom, most_zoom);
    if (!rect_contains(viewport.area, app->pointer) || !find_viewport(app, &viewport))
        return;
    Point now = viewport_project(&viewport, held);
    pan(app, (Point){app->pointer.x - now.x, app->pointer.y - now.y});
}

void input_wheel(App *app, float notches)
{
    app->stale = true;
    if (app->overlay == OVERLAY_LIST)
        list_scroll(app, notches);
    if (!app->shown.computation || app->overlay != OVERLAY_NONE || painting_is_blank(app))
        return;
    float factor = powf(zoom_a_notch, notches);
    if (!offer(app, (Gesture){.kind = GESTURE_WHEEL, .at = app->pointer, .factor = factor}))
        zoom(app, factor);
}
