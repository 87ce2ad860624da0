#include "window/app.h"

enum { STEADY_DEGREES_A_SECOND = 10 };

static const float glide_duration = 1.5F;

static float degrees_turned(const Turning *turning)
{
    if (turning->motion == MOTION_SWAY)
        return camera_sway(turning->seconds);
    return turning->motion == MOTION_STEADY ? STEADY_DEGREES_A_SECOND * (float)turning->seconds : 0;
}

static void start_glide(Turning *turning, const Frame *frame)
{
    Camera from = frame->view.camera;
    Camera to = frame_camera(frame);
    float turned = degrees_turned(turning);
    turning->glide =
        (Point){remainderf(to.azimuth + turned - from.azimuth, 360), to.elevation - from.elevation};
    turning->glide_seconds = turning->glide.x != 0 || turning->glide.y != 0 ? glide_duration : 0;
}

static void glide(Turning *turning, Camera *camera, double seconds)
{
    double left = fmax(turning->glide_seconds - seconds, 0);
    float part = ease((float)turning->glide_seconds, 0, glide_duration) -
                 ease((float)left, 0, glide_duration);
    camera->azimuth += part * turning->glide.x;
    camera->elevation += part * turning->glide.y;
    turning->glide_seconds = left;
}

// Starts whatever the state of the window now asks for.
static void follow(App *app)
{
    Turning *turning = &app->turning;
    Motion motion = !app->spinning ? MOTION_NONE : app->playing ? MOTION_SWAY : MOTION_STEADY;
    if (motion != turning->motion) {
        turning->motion = motion;
        turning->seconds = 0;
        turning->aimed &= motion != MOTION_SWAY;
    }
    if (!turning->aimed && app->shown.computation->ended) {
        turning->aimed = true;
        // A centre that has just been dragged stays under the pointer.
        if (app->playing || !app->shown.frame.scene->analysis->recipe.options.moves)
            start_glide(turning, &app->shown.frame);
    }
    if (app->shown.frame.view.camera_given)
        turning->glide_seconds = 0;
}

// Rounding leaves the sum of many small steps just short of its aim.
static void come_to_rest(Frame *frame)
{
    static const float close_degrees = 0.1F;
    Camera *camera = &frame->view.camera;
    Camera aimed = frame_camera(frame);
    if (hypotf(remainderf(aimed.azimuth - camera->azimuth, 360),
               aimed.elevation - camera->elevation) < close_degrees)
        *camera = aimed;
}

void turning_advance(App *app, double seconds)
{
    Turning *turning = &app->turning;
    Frame *frame = &app->shown.frame;
    if (!frame->scene || frame_axes(frame) < VIEW_AXES) {
        *turning = (Turning){0};
        return;
    }
    follow(app);
    if (app->grip != GRIP_NONE || (turning->motion == MOTION_NONE && turning->glide_seconds == 0))
        return;

    Camera *camera = &frame->view.camera;
    float before = degrees_turned(turning);
    turning->seconds += seconds;
    float turned = degrees_turned(turning) - before;
    camera->azimuth = remainderf(camera->azimuth + turned, 360);
    glide(turning, camera, seconds);

    if (turning->glide_seconds == 0 && !app->spinning)
        come_to_rest(frame);
}
