#include "scene/plot/viewport.h"

#include "util/blocks.h"

#include <math.h>

// In units: the room for ticks and names, and the least size that gets any.
enum { BOX_SIDE_ROOM = 98, BOX_TOP_ROOM = 4, BOX_TICK_ROOM = 16, BOX_NAME_ROOM = 52 };
enum { FLAT_LEFT_ROOM = 104, FLAT_RIGHT_ROOM = 28, FLAT_TOP_ROOM = 30, FLAT_BOTTOM_ROOM = 56 };
enum { STRIP_HEIGHT = 340, LABELLED_WIDTH = 260, LABELLED_HEIGHT = 200 };
enum { STEADY_DEGREES = 17 };

static const float eye_distance = 16; // in halves of the box's longest side
static const float stretched_shape[VIEW_AXES] = {1, 0.8F, 0.62F};

CameraAxes camera_axes(Camera camera)
{
    float turn = camera.azimuth * (float)G_PI / 180;
    float tilt = camera.elevation * (float)G_PI / 180;
    return (CameraAxes){.right = {{cosf(turn), sinf(turn), 0}},
                        .up = {{-sinf(turn) * sinf(tilt), cosf(turn) * sinf(tilt), cosf(tilt)}},
                        .away = {{-sinf(turn) * cosf(tilt), cosf(turn) * cosf(tilt), -sinf(tilt)}}};
}

// How far a solid reaches from the middle of the picture, at one pixel a unit.
typedef struct {
    float across, top, bottom;
    float names; // the lowest middle of a floor's edge, under which its axis is named
} BoxOutline;

// All that the box sweeps as it turns either way from its nearer broad side: by STEADY_DEGREES, or
// past the camera if that is more. End on, that is all the way round.
static BoxOutline swept_outline(const float sides[VIEW_AXES], Camera camera)
{
    enum { SAMPLES = 72, BOX_CORNERS = 8 };
    // The corners, and then the middles of the floor's edges.
    static const Spot spots[] = {{{-1, -1, -1}}, {{1, -1, -1}}, {{-1, 1, -1}}, {{1, 1, -1}},
                                 {{-1, -1, 1}},  {{1, -1, 1}},  {{-1, 1, 1}},  {{1, 1, 1}},
                                 {{0, -1, -1}},  {{0, 1, -1}},  {{-1, 0, -1}}, {{1, 0, -1}}};
    float turned = remainderf(camera.azimuth - (sides[0] < sides[1] ? 90.0F : 0), 180);
    float limit = STEADY_DEGREES * powf(1 + powf(turned / STEADY_DEGREES, 10), 0.1F) +
                  90 * ease(fabsf(turned), 45, 90);
    BoxOutline outline = {0};
    for (int i = 0; i <= SAMPLES; i++) {
        float azimuth = camera.azimuth - turned + mix(-limit, limit, (float)i / SAMPLES);
        CameraAxes axes = camera_axes((Camera){.azimuth = azimuth, .elevation = camera.elevation});
        for (size_t spot = 0; spot < G_N_ELEMENTS(spots); spot++) {
            Spot scaled = spot_times(spots[spot], sides);
            float growth = 1 / (1 + spot_dot(scaled, axes.away) / eye_distance);
            float down = -growth * spot_dot(scaled, axes.up);
            outline.across = MAX(outline.across, growth * fabsf(spot_dot(scaled, axes.right)));
            outline.top = MIN(outline.top, down);
            outline.bottom = MAX(outline.bottom, down);
            outline.names = spot < BOX_CORNERS ? outline.names : MAX(outline.names, down);
        }
    }
    return outline;
}

static Point panned_middle(const Viewport *viewport, Rect room, Camera camera)
{
    Point middle = rect_middle(room);
    return (Point){middle.x + camera.pan_x * viewport->area.height,
                   middle.y + camera.pan_y * viewport->area.height};
}

// Returns the pixels to a unit at which the box and its labels fit, and sets where its middle goes.
static float fit_box(const Canvas *canvas, const Viewport *viewport, const float sides[VIEW_AXES],
                     Camera camera, Point *middle)
{
    float unit = viewport->labelled ? canvas->scale : 0;
    Rect room = viewport->area;
    rect_cut_sides(&room, fminf(unit * BOX_SIDE_ROOM, room.width / 5));
    rect_cut_top(&room, unit * BOX_TOP_ROOM);
    BoxOutline outline = swept_outline(sides, camera);
    float size = fminf(room.width / 2 / outline.across,
                       fminf((room.height - unit * BOX_TICK_ROOM) / (outline.bottom - outline.top),
                             (room.height - unit * BOX_NAME_ROOM) / (outline.names - outline.top)));
    rect_cut_bottom(&room, fmaxf(unit * BOX_TICK_ROOM,
                                 unit * BOX_NAME_ROOM - size * (outline.bottom - outline.names)));
    size *= camera.zoom;
    *middle = panned_middle(viewport, room, camera);
    middle->y -= size * (outline.top + outline.bottom) / 2;
    return size;
}

static void aim_at_box(const Canvas *canvas, Viewport *viewport, Camera camera)
{
    const float *sides = canvas->view.stretch ? stretched_shape : viewport->plot->shape;
    CameraAxes axes = camera_axes(camera);
    float radius = hypotf(hypotf(sides[0], sides[1]), sides[2]);
    Point middle;
    float size = fit_box(canvas, viewport, sides, camera, &middle);

    Projection *to = &viewport->projection;
    *to = (Projection){.across[3] = middle.x, .down[3] = middle.y, .divisor[3] = 1};
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        float unit = sides[axis] / viewport->reach.at[axis];
        to->divisor[axis] = unit * axes.away.at[axis] / eye_distance;
        to->across[axis] = size * unit * axes.right.at[axis] + middle.x * to->divisor[axis];
        to->down[axis] = -size * unit * axes.up.at[axis] + middle.y * to->divisor[axis];
        to->depth[axis] = unit * axes.away.at[axis] / radius;
        viewport->eye.at[axis] = -eye_distance * axes.away.at[axis] / sides[axis];
        viewport->rightwards.at[axis] = axes.right.at[axis] / (size * unit);
        viewport->downwards.at[axis] = -axes.up.at[axis] / (size * unit);
    }
}

// The largest rectangle of these proportions, in the middle of `room`.
static Rect rect_fit(Rect room, float width, float height)
{
    float size = fminf(room.width / width, room.height / height);
    Point middle = rect_middle(room);
    return (Rect){middle.x - size * width / 2, middle.y - size * height / 2, size * width,
                  size * height};
}

static void aim_at_flat(const Canvas *canvas, Viewport *viewport, Camera camera)
{
    Rect *frame = &viewport->frame;
    bool strip = viewport->plot->axes == 1;
    if (viewport->labelled) {
        bool no_ticks = strip || space_is_map(viewport->plot->space);
        rect_cut_left(frame, px(canvas, no_ticks ? 2 * FLAT_RIGHT_ROOM : FLAT_LEFT_ROOM));
        rect_cut_right(frame, px(canvas, FLAT_RIGHT_ROOM));
        rect_cut_top(frame, px(canvas, FLAT_TOP_ROOM));
        rect_cut_bottom(frame, px(canvas, FLAT_BOTTOM_ROOM));
    }
    if (strip) {
        float spare = fmaxf(frame->height - px(canvas, STRIP_HEIGHT), 0);
        rect_cut_top(frame, spare / 2);
        rect_cut_bottom(frame, spare / 2);
        camera.pan_y = 0;
    } else if (!canvas->view.stretch) {
        *frame = rect_fit(*frame, viewport->plot->shape[0], viewport->plot->shape[1]);
    }
    float across = camera.zoom * frame->width / 2 / viewport->reach.at[0];
    float down = frame->height / 2 * (strip ? 1 : camera.zoom / viewport->reach.at[1]);
    *frame =
        (Rect){roundf(frame->x), roundf(frame->y), roundf(frame->width), roundf(frame->height)};

    Point middle = panned_middle(viewport, *frame, camera);
    viewport->projection = (Projection){
        .across = {across, 0, 0, middle.x},
        .down = {0, -down, 0, middle.y},
        .divisor[3] = 1,
    };
    viewport->rightwards.at[0] = 1 / across;
    viewport->downwards.at[1] = -1 / down;
}

static Viewport aim(const Canvas *canvas, const Plot *plot, Rect area, Camera camera, bool labelled)
{
    Viewport viewport = {
        .plot = plot,
        .axes = view_axes(&canvas->view, plot),
        .area = area,
        .frame = area,
        .zoom = camera.zoom,
        .whole = camera.zoom <= 1 && camera.pan_x == 0 && camera.pan_y == 0,
        .labelled = labelled,
    };
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        viewport.reach.at[axis] = canvas->view.stretch ? plot->filled[axis] : 1;
    if (viewport.axes == VIEW_AXES)
        aim_at_box(canvas, &viewport, camera);
    else
        aim_at_flat(canvas, &viewport, camera);
    return viewport;
}

Viewport viewport_new(const Canvas *canvas, const Plot *plot, Rect area, Camera camera)
{
    bool roomy =
        area.height >= px(canvas, LABELLED_HEIGHT) && area.width >= px(canvas, LABELLED_WIDTH);
    return aim(canvas, plot, area, camera, roomy);
}

Viewport viewport_thumbnail(const Canvas *canvas, const Plot *plot, Rect area, Camera camera)
{
    return aim(canvas, plot, area, camera, false);
}

float viewport_closest_zoom(const Viewport *viewport)
{
    enum { SAMPLE_ROWS = 4096 };
    static const float closest = 1.6F, margin = 1.05F;
    Point origin = viewport_project(viewport, (Spot){0});
    Rect frame = viewport->frame;
    float out = 1 / closest; // how far towards the frame's rim the rows reach
    for (size_t row = 0; row < viewport->plot->rows;
         row += 1 + viewport->plot->rows / SAMPLE_ROWS) {
        Point at = viewport_row(viewport, row);
        Point rim = {frame.x + (at.x > origin.x ? frame.width : 0),
                     frame.y + (at.y > origin.y ? frame.height : 0)};
        out = fmaxf(out, margin * fmaxf((at.x - origin.x) / (rim.x - origin.x),
                                        (at.y - origin.y) / (rim.y - origin.y)));
    }
    return viewport->zoom / fminf(out, 1);
}

Spot viewport_wall_corner(const Viewport *viewport, size_t axis, float side, size_t corner)
{
    Spot spot = viewport->reach;
    spot.at[axis] *= side;
    spot.at[(axis + 1) % VIEW_AXES] *= corner == 1 || corner == 2 ? 1.0F : -1.0F;
    spot.at[(axis + 2) % VIEW_AXES] *= corner >= 2 ? 1.0F : -1.0F;
    return spot;
}

float viewport_wall_opacity(const Viewport *viewport, size_t axis, float side)
{
    return ease(1 - side * viewport->eye.at[axis], 0, 0.25F);
}

Range viewport_range(const Viewport *viewport, size_t axis)
{
    float reach = viewport->reach.at[axis];
    return (Range){plot_value(viewport->plot, axis, -reach),
                   plot_value(viewport->plot, axis, reach)};
}

Spot viewport_unproject(const Viewport *viewport, Point pixel, Spot beside)
{
    Point seen = viewport_project(viewport, beside);
    float distance = projection_row(viewport->projection.divisor, beside.at);
    for (size_t axis = 0; axis < VIEW_AXES; axis++)
        beside.at[axis] += distance * ((pixel.x - seen.x) * viewport->rightwards.at[axis] +
                                       (pixel.y - seen.y) * viewport->downwards.at[axis]);
    return beside;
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
