#include "scene/plot/viewport.h"

#include "util/blocks.h"

#include <math.h>

enum { DEGREES_A_SECOND = 10 };

// In units: the room for ticks and names, and the least height that gets any.
enum { BOX_SIDE_ROOM = 118, BOX_TOP_ROOM = 2, BOX_BOTTOM_ROOM = 20, LABELLED_HEIGHT = 230 };
enum { FLAT_LEFT_ROOM = 92, FLAT_RIGHT_ROOM = 28, FLAT_TOP_ROOM = 16, FLAT_BOTTOM_ROOM = 56 };
enum { STRIP_HEIGHT = 280 };

static const float eye_distance = 7;   // in halves of the box's longest side
static const float box_height = 0.88F; // pictures are wider than they are tall

static float radians(float degrees)
{
    return degrees * (float)G_PI / 180;
}

// What a box sweeps as it turns is a cylinder. This is the cylinder's outline, at one pixel a unit.
static Rect swept_outline(float radius, float half_height, float elevation)
{
    enum { SAMPLES = 24 };
    float right = 0;
    float top = 0;
    float bottom = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        float angle = (float)G_PI * (float)i / SAMPLES;
        for (int end = -1; end <= 1; end += 2) {
            float away = radius * cosf(angle);
            float up = (float)end * half_height;
            float growth = 1 / (1 + (away * cosf(elevation) - up * sinf(elevation)) / eye_distance);
            float down = -growth * (away * sinf(elevation) + up * cosf(elevation));
            right = fmaxf(right, growth * radius * sinf(angle));
            top = fminf(top, down);
            bottom = fmaxf(bottom, down);
        }
    }
    return (Rect){-right, top, 2 * right, bottom - top};
}

static Point panned_middle(const Viewport *viewport, Rect room, Camera camera)
{
    Point middle = rect_middle(room);
    return (Point){middle.x + camera.pan_x * viewport->area.height,
                   middle.y + camera.pan_y * viewport->area.height};
}

static Rect box_room(const Canvas *canvas, const Viewport *viewport)
{
    Rect room = viewport->area;
    if (viewport->labelled) {
        float side = fminf(px(canvas, BOX_SIDE_ROOM), room.width / 5);
        rect_cut_left(&room, side);
        rect_cut_right(&room, side);
        rect_cut_top(&room, px(canvas, BOX_TOP_ROOM));
        rect_cut_bottom(&room, px(canvas, BOX_BOTTOM_ROOM));
    }
    return room;
}

static void aim_at_box(const Canvas *canvas, Viewport *viewport, Camera camera)
{
    const float *shape = viewport->plot->shape;
    float sides[] = {shape[0], shape[1], shape[2] * box_height};
    float turn = radians(camera.azimuth);
    float tilt = radians(camera.elevation);
    float right[] = {cosf(turn), sinf(turn), 0};
    float up[] = {-sinf(turn) * sinf(tilt), cosf(turn) * sinf(tilt), cosf(tilt)};
    float away[] = {-sinf(turn) * cosf(tilt), cosf(turn) * cosf(tilt), -sinf(tilt)};

    Rect room = box_room(canvas, viewport);
    float radius = hypotf(sides[0], sides[1]);
    Rect outline = swept_outline(radius, sides[2], tilt);
    float size = camera.zoom * fminf(room.width / outline.width, room.height / outline.height);
    Point middle = panned_middle(viewport, room, camera);
    middle.y -= size * rect_middle(outline).y;

    Projection *to = &viewport->projection;
    *to = (Projection){.across[3] = middle.x, .down[3] = middle.y, .divisor[3] = 1};
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        to->divisor[axis] = sides[axis] * away[axis] / eye_distance;
        to->across[axis] = size * sides[axis] * right[axis] + middle.x * to->divisor[axis];
        to->down[axis] = -size * sides[axis] * up[axis] + middle.y * to->divisor[axis];
        to->depth[axis] = sides[axis] * away[axis] / hypotf(radius, sides[2]);
        viewport->eye.at[axis] = -eye_distance * away[axis] / sides[axis];
    }
}

static void aim_at_flat(const Canvas *canvas, Viewport *viewport, Camera camera)
{
    Rect *frame = &viewport->frame;
    bool strip = viewport->plot->axes == 1;
    if (viewport->labelled) {
        rect_cut_left(frame, px(canvas, strip ? 2 * FLAT_RIGHT_ROOM : FLAT_LEFT_ROOM));
        rect_cut_right(frame, px(canvas, FLAT_RIGHT_ROOM));
        rect_cut_top(frame, px(canvas, FLAT_TOP_ROOM));
        rect_cut_bottom(frame, px(canvas, FLAT_BOTTOM_ROOM));
    }
    if (strip) {
        float spare = fmaxf(frame->height - px(canvas, STRIP_HEIGHT), 0);
        rect_cut_top(frame, spare / 2);
        rect_cut_bottom(frame, spare / 2);
        camera.pan_y = 0;
    }
    *frame =
        (Rect){roundf(frame->x), roundf(frame->y), roundf(frame->width), roundf(frame->height)};

    Point middle = panned_middle(viewport, *frame, camera);
    viewport->projection = (Projection){
        .across = {camera.zoom * frame->width / 2, 0, 0, middle.x},
        .down = {0, -(strip ? 1 : camera.zoom) * frame->height / 2, 0, middle.y},
        .divisor[3] = 1,
    };
}

Viewport viewport_new(const Canvas *canvas, const Plot *plot, Rect area, Camera camera)
{
    Viewport viewport = {
        .plot = plot,
        .axes = view_axes(&canvas->view, plot),
        .area = area,
        .frame = area,
        .zoom = camera.zoom,
        .whole = camera.zoom <= 1 && camera.pan_x == 0 && camera.pan_y == 0,
        .labelled = area.height >= px(canvas, LABELLED_HEIGHT),
    };
    if (plot->axes == VIEW_AXES)
        aim_at_box(canvas, &viewport, camera);
    else
        aim_at_flat(canvas, &viewport, camera);
    return viewport;
}

static float determinant(float m[3][3])
{
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
           m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

Spot viewport_unproject(const Viewport *viewport, Point pixel, Spot beside)
{
    // Keeping the depth keeps the divisor, which leaves three linear equations for Cramer's rule.
    static const float flat_depth[4] = {0, 0, 1, 0};
    const Projection *projection = &viewport->projection;
    const float *rows[] = {projection->across, projection->down,
                           viewport->plot->axes == VIEW_AXES ? projection->depth : flat_depth};
    float divisor = projection_row(projection->divisor, beside.at);
    float wanted[] = {pixel.x * divisor, pixel.y * divisor, projection_row(rows[2], beside.at)};

    Spot spot;
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        float whole[3][3];
        float replaced[3][3];
        for (size_t i = 0; i < 3; i++) {
            for (size_t j = 0; j < 3; j++) {
                whole[i][j] = rows[i][j];
                replaced[i][j] = j == axis ? wanted[i] - rows[i][3] : rows[i][j];
            }
        }
        spot.at[axis] = determinant(replaced) / determinant(whole);
    }
    return spot;
}

bool viewport_pick_row(const Viewport *viewport, Point pixel, float reach, size_t *row)
{
    // The whole pixels of distance, then the depth, then the row: the least is what is seen there.
    uint64_t best = UINT64_MAX;
    size_t rows = rect_contains(viewport->frame, pixel) ? viewport->plot->rows : 0;
#pragma omp parallel for reduction(min : best) if (pass_wants_threads(rows * VIEW_AXES))
    for (size_t i = 0; i < rows; i++) {
        Spot spot = plot_row_spot(viewport->plot, i);
        Point seen = viewport_project(viewport, spot);
        if (fabsf(seen.x - pixel.x) > reach || fabsf(seen.y - pixel.y) > reach)
            continue;
        uint64_t distance = (uint64_t)point_distance(seen, pixel);
        uint64_t depth = (uint64_t)(16000 * (viewport_depth(viewport, spot) + 2));
        best = MIN(best, distance << 48 | depth << 32 | i);
    }
    *row = (uint32_t)best;
    return best != UINT64_MAX;
}

Camera camera_turned(const View *view, double seconds)
{
    Camera camera = view->camera;
    if (view->turning)
        camera.azimuth = (float)fmod(camera.azimuth + DEGREES_A_SECOND * seconds, 360);
    return camera;
}

double film_turning(double time, double duration)
{
    double quarter_turn = 90.0 / DEGREES_A_SECOND;
    double total = quarter_turn * fmax(round(duration / quarter_turn), 1);
    double ramp = fmin(1, duration / 2);
    double rising = fmin(time, ramp);
    double falling = CLAMP(time - (duration - ramp), 0, ramp);
    double steady = CLAMP(time, ramp, duration) - ramp;
    double covered = steady + (rising * rising - falling * falling) / (2 * ramp);
    return duration > 0 ? total * covered / (duration - ramp) : 0;
}
