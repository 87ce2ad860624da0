#include "scene/opening/opening.h"
#include "window/actions.h"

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

// Going forwards, a step glides, but its first half may come at once. Going back from the method's
// first rest leads to the opening's last.
static void step_to(App *app, double target, int direction)
{
    Frame *frame = &app->shown.frame;
    const Timeline *timeline = frame->scene->type->timeline;
    double from = destination(app);
    if (direction < 0 && target >= from && frame->view.intro && opening_exists(frame->scene))
        target = -1;
    target = target < 0 ? fmax(target, opening_start(frame->scene))
                        : fmin(target, (double)scene_length(frame->scene));
    bool skips = from >= 0 && timeline && timeline->skips_first_half;
    bool glides = target > from && (!skips || target == floor(target));
    double glide_from = from < 0 ? from : ceil(target) - (skips ? 0.5 : 1);
    app_pause(app);
    frame->playhead = glides ? fmax(glide_from, frame->playhead) : target;
    app->glide_to = glides ? target : NAN;
    app->stepped = true;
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

// The opening's steps have no halves.
void act_step(App *app, int direction)
{
    double from = destination(app), first = scene_first_step(app_scene(app));
    // Half-way through a step, its number is already on show, and the next key moves on from it.
    double shown = fmax(ceil(from), first);
    bool finishes = direction > 0 && !app->playing && from < shown;
    step_to(app,
            from < 0 ? scene_next_rest(app_scene(app), from, direction)
                     : fmax(finishes ? shown : shown + direction, first),
            direction);
}

void act_half_step(App *app, int direction)
{
    if (scene_phases(app_scene(app)) == 1)
        act_step(app, direction);
    else
        step_to(app, scene_next_rest(app_scene(app), destination(app), direction), direction);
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
