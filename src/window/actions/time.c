#include "scene/opening/opening.h"
#include "window/actions.h"

#include <math.h>

static const double slowest = 0.125;
static const double fastest = 16;

void act_play(App *app, G_GNUC_UNUSED int unused)
{
    Frame *frame = &app->shown.frame;
    bool was_playing = app->playing;
    app_pause(app);
    app->play_pending = !was_playing;
    if (was_playing || scene_length(frame->scene) == 0)
        return;
    if (frame->playhead >= (double)scene_length(app_scene(app)) && app->shown.computation->ended)
        frame->playhead = 0;
    app->playing = true;
    app->spinning = frame->view.turning;
}

// Where the playhead is, or is already on its way to.
static double destination(const App *app)
{
    return isnan(app->glide_to) ? app->shown.frame.playhead : app->glide_to;
}

// Going forwards, a step's first half usually comes at once, and then its second glides.
static void step_to(App *app, double target)
{
    Frame *frame = &app->shown.frame;
    target = fmin(target, (double)scene_length(app_scene(app)));
    const Timeline *timeline = app_scene(app)->type->timeline;
    bool throughout = timeline && !timeline->skips_first_half;
    bool glides = target > destination(app) && (throughout || target == floor(target));
    double glide_from = ceil(target) - (throughout ? 1 : 0.5);
    app_pause(app);
    frame->playhead = glides ? fmax(glide_from, frame->playhead) : target;
    app->glide_to = glides ? target : NAN;
    app->stepped = true;
}

// False unless the playhead is in the opening. Its steps glide all the way, and have no halves.
static bool step_opening(App *app, int direction)
{
    Frame *frame = &app->shown.frame;
    double from = destination(app);
    if (from >= 0)
        return false;
    double target = direction > 0 ? floor(from) + 1 : ceil(from) - 1;
    app_pause(app);
    app->stepped = true;
    frame->playhead = fmax(fmin(from, target), opening_start(frame->scene));
    if (direction > 0)
        app->glide_to = target < 0 ? target : scene_earliest(frame->scene);
    return true;
}

// Going back from the method's first rest leads to the opening's last.
static void step_towards(App *app, double target, int direction)
{
    bool opens = app->shown.frame.view.intro && opening_exists(app_scene(app));
    step_to(app, opens && direction < 0 && target >= destination(app) ? -1 : target);
}

void act_intro(App *app, G_GNUC_UNUSED int unused)
{
    Frame *frame = &app->shown.frame;
    if (!opening_exists(frame->scene)) {
        app_notify(app, "There is no standardising or PCA to show here");
        return;
    }
    frame->view.intro = frame->playhead >= 0;
    app_pause(app);
    frame->playhead =
        frame->view.intro ? opening_start(frame->scene) : scene_first_step(frame->scene);
    if (frame->view.intro && !app->options->paused)
        act_play(app, 0);
}

void act_step(App *app, int direction)
{
    if (step_opening(app, direction))
        return;
    // Half-way through a step, its number is already on show, and the next key moves on from it.
    double shown = fmax(ceil(destination(app)), scene_first_step(app_scene(app)));
    bool resting_midway = !app->playing && destination(app) < shown;
    double target = direction > 0 && resting_midway ? shown : shown + direction;
    step_towards(app, fmax(target, scene_first_step(app_scene(app))), direction);
}

void act_half_step(App *app, int direction)
{
    if (scene_phases(app_scene(app)) == 1)
        act_step(app, direction);
    else if (!step_opening(app, direction))
        step_towards(app, scene_next_rest(app_scene(app), destination(app), direction), direction);
}

void act_jump(App *app, int direction)
{
    app_pause(app);
    app->shown.frame.playhead =
        direction > 0 ? (double)scene_length(app_scene(app)) : scene_first_step(app_scene(app));
}

void act_speed(App *app, int direction)
{
    app->speed = CLAMP(ldexp(app->speed, direction), slowest, fastest);
    app_notify(app, "Speed × %s", text_number(app->speed, 3).text);
}
