// A view is good if it does not mislead: the centre that looks nearest to a row is the nearest.
// Then the borders are seen edge on, and the colours part.
#include "scene/plot/viewport.h"

#include "space/sample.h"

#include <math.h>

enum { SAMPLE_ROWS = 512, MOST_CENTRES = 32, MOST_PLACES = 64 }; // places: centres x stages
enum { AZIMUTH_STEP = 4, ELEVATION_STEP = 6, HIGHEST_ELEVATION = 64 };
enum { SWAY_DEGREES = 8, SWAY_SECONDS = 11 };
// Within this angle of square on, ticks pass from one edge of the box to another. The sway keeps
// clear of that.
enum { EDGE_ON_DEGREES = 4 };

// A view costs the share of the rows that it misleads about. These are added for hiding all of the
// centres' travel, for halving the gaps between them, for a box that needs twice the room, and for
// turning from the usual view, or rising, by a right angle.
static const float travel_cost = 0.06F, crowding_cost = 0.12F, room_cost = 0.08F;
static const float turn_cost = 0.012F, rise_cost = 0.03F;
static const float usual_aspect = 1.35F; // of the room that a box has

// A sample of the rows, and the centres at each stage, with one scale on every axis.
typedef struct {
    size_t rows, k, stages;
    Spot points[SAMPLE_ROWS], centres[MOST_PLACES];
    float squares[MOST_PLACES][SAMPLE_ROWS]; // of the distances between them
    uint8_t nearest[CAMERA_STAGES][SAMPLE_ROWS];
} Subject;

// As it is seen along `away`; or with zeros there, as it is.
static float squared_gap(Spot a, Spot b, Spot away)
{
    Spot gap = {{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
    return MAX(spot_dot(gap, gap) - spot_dot(gap, away) * spot_dot(gap, away), 0);
}

// With many centres, only the last stages count.
static Subject *subject_new(const Plot *plot, const Matrix *stages, size_t count)
{
    Subject *subject = g_new0(Subject, 1);
    size_t k = subject->k = MIN(stages->rows, MOST_CENTRES);
    subject->rows = MIN(plot->rows, SAMPLE_ROWS);
    subject->stages = MIN(count, MOST_PLACES / k);
    stages += count - subject->stages;
    g_autofree uint32_t *sample = sample_rows(plot->rows, subject->rows);
    for (size_t row = 0; row < subject->rows; row++)
        subject->points[row] = spot_times(plot_row_spot(plot, sample[row]), plot->shape);
    for (size_t place = 0; place < subject->stages * k; place++) {
        Spot centre = spot_times(plot_point_spot(plot, matrix_row(stages[place / k], place % k)),
                                 plot->shape);
        uint8_t *nearest = subject->nearest[place / k];
        subject->centres[place] = centre;
        for (size_t row = 0; row < subject->rows; row++) {
            float square = squared_gap(subject->points[row], centre, (Spot){0});
            subject->squares[place][row] = square;
            if (place % k == 0 || square < subject->squares[nearest[row]][row])
                nearest[row] = (uint8_t)place;
        }
    }
    return subject;
}

static float share_misled(const Subject *subject, Spot away)
{
    float depths[SAMPLE_ROWS];
    for (size_t row = 0; row < SAMPLE_ROWS; row++)
        depths[row] = spot_dot(subject->points[row], away);
    size_t misled = 0;
    for (size_t stage = 0; stage < subject->stages; stage++) {
        float least[SAMPLE_ROWS];
        int looks_nearest[SAMPLE_ROWS] = {0};
        for (size_t row = 0; row < SAMPLE_ROWS; row++)
            least[row] = INFINITY;
        for (size_t place = stage * subject->k; place < (stage + 1) * subject->k; place++) {
            float depth = spot_dot(subject->centres[place], away);
            for (size_t row = 0; row < SAMPLE_ROWS; row++) {
                float seen =
                    subject->squares[place][row] - (depths[row] - depth) * (depths[row] - depth);
                looks_nearest[row] += (seen < least[row]) * ((int)place - looks_nearest[row]);
                least[row] = MIN(seen, least[row]);
            }
        }
        for (size_t row = 0; row < subject->rows; row++)
            misled += looks_nearest[row] != subject->nearest[stage][row];
    }
    return (float)misled / (float)(subject->stages * subject->rows);
}

static float travel(const Subject *subject, Spot away)
{
    float length = FLT_MIN;
    for (size_t place = subject->k; place < subject->stages * subject->k; place++)
        length +=
            sqrtf(squared_gap(subject->centres[place], subject->centres[place - subject->k], away));
    return length;
}

// How many times nearer than they are the last centres look, on average.
static float crowding(const Subject *subject, Spot away)
{
    static const float touching = 0.01F; // the squared gap of two centres' discs
    const Spot *last = subject->centres + (subject->stages - 1) * subject->k;
    float sum = 0;
    for (const Spot *a = last; a < last + subject->k; a++)
        for (const Spot *b = last; b < a; b++)
            sum += sqrtf((squared_gap(*a, *b, (Spot){0}) + touching) /
                         (squared_gap(*a, *b, away) + touching));
    return 2 * sum / (float)(subject->k * (subject->k - 1));
}

// The height of the room that the box needs.
static float room_needed(const float shape[VIEW_AXES], CameraAxes axes)
{
    float width = 0, height = 0;
    for (size_t axis = 0; axis < VIEW_AXES; axis++) {
        width += shape[axis] * fabsf(axes.right.at[axis]);
        height += shape[axis] * fabsf(axes.up.at[axis]);
    }
    return fmaxf(width / usual_aspect, height);
}

Camera camera_parting(Camera camera, const Plot *plot, const Matrix *stages, size_t count)
{
    Camera usual = view_default().camera;
    camera.azimuth = usual.azimuth;
    camera.elevation = usual.elevation;
    if (count == 0 || stages->rows < 2 || plot->axes < VIEW_AXES)
        return camera;
    g_autofree Subject *subject = subject_new(plot, stages, count);

    float least = INFINITY;
    for (int rise = 0; (int)usual.elevation + rise <= HIGHEST_ELEVATION; rise += ELEVATION_STEP) {
        for (int turn = -180; turn < 180; turn += AZIMUTH_STEP) {
            Camera tried = camera;
            tried.azimuth = remainderf(usual.azimuth + (float)turn, 360);
            tried.elevation = usual.elevation + (float)rise;
            if (fabsf(remainderf(tried.azimuth, 90)) < SWAY_DEGREES + EDGE_ON_DEGREES)
                continue;
            Spot away = camera_axes(tried).away;
            float cost =
                share_misled(subject, away) -
                travel_cost * travel(subject, away) / travel(subject, (Spot){0}) +
                crowding_cost * crowding(subject, away) +
                room_cost * log2f(room_needed(plot->shape, camera_axes(tried))) +
                (turn_cost * (float)abs(turn) + rise_cost * (float)(rise * rise) / 90) / 90;
            if (cost < least) {
                least = cost;
                camera = tried;
            }
        }
    }
    return camera;
}

float camera_sway(double seconds)
{
    return SWAY_DEGREES * ease((float)seconds, 0, 1) *
           (float)sin(2 * G_PI * seconds / SWAY_SECONDS);
}

float camera_sway_within(double seconds, double duration)
{
    if (seconds >= duration)
        return 0;
    double swings = fmax(round(2 * duration / SWAY_SECONDS), 1);
    return camera_sway(seconds / duration * swings * SWAY_SECONDS / 2) *
           ease((float)(duration - seconds), 0, 1);
}
