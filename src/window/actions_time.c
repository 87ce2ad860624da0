#include "window/actions.h"

#include <math.h>

static const double slowest = 0.125;
static const double fastest = 16;

static double length_of(const Sheet *sheet)
{
    return (double)page_kind(sheet)->length(sheet);
}

void act_play(App *app, G_GNUC_UNUSED int unused)
{
    Sheet *sheet = &app->sheet;
    bool was_playing = app->playing;
    app_pause(app);
    app->play_pending = !was_playing;
    if (was_playing || length_of(sheet) == 0)
        return;
    if (sheet->playhead >= length_of(sheet) && sheet->study->stage >= STUDY_DONE)
        sheet->playhead = 0;
    app->playing = true;
    app->spinning = sheet->view.turning;
}

// Where the playhead is, or is already on its way to.
static double destination(const App *app)
{
    return isnan(app->glide_to) ? app->sheet.playhead : app->glide_to;
}

// Going forwards, the rows take their new colours at once, and then the centres glide.
static void step_to(App *app, double target)
{
    Sheet *sheet = &app->sheet;
    target = fmin(target, length_of(sheet));
    bool glides = target > destination(app) && target == floor(target);
    app_pause(app);
    sheet->playhead = glides ? fmax(target - PHASE_ASSIGNED, sheet->playhead) : target;
    app->glide_to = glides ? target : NAN;
    app->stepped = true;
}

void act_step(App *app, int direction)
{
    // Half-way through a step, its number is already on show, and the next key moves on from it.
    double shown = fmax(ceil(destination(app)), page_kind(&app->sheet)->start);
    bool resting_midway = !app->playing && destination(app) < shown;
    double target = direction > 0 && resting_midway ? shown : shown + direction;
    step_to(app, fmax(target, page_kind(&app->sheet)->start));
}

void act_half_step(App *app, int direction)
{
    if (app->sheet.study->page != PAGE_KMEANS) {
        act_step(app, direction);
        return;
    }
    double halves = 2 * destination(app);
    step_to(app, fmax((direction > 0 ? floor(halves) + 1 : ceil(halves) - 1) / 2, PLAYHEAD_SEEDED));
}

void act_jump(App *app, int direction)
{
    app_pause(app);
    app->sheet.playhead = direction > 0 ? length_of(&app->sheet) : page_kind(&app->sheet)->start;
}

void act_speed(App *app, int direction)
{
    app->speed = CLAMP(ldexp(app->speed, direction), slowest, fastest);
    app_notify(app, "Speed × %s", text_number(app->speed, 3).text);
}
