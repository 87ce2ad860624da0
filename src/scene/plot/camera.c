#include "scene/plot/viewport.h"

#include "scene/canvas.h"
#include "space/sample.h"

#include <math.h>

enum { SAMPLE_ROWS = 4096, MOST_BLOBS = 32 };
enum { AZIMUTH_STEP = 4, ELEVATION_STEP = 6, HIGHEST_ELEVATION = 70 };
enum { SWAY_DEGREES = 6, SWAY_SECONDS = 9 };
// Within this angle of square on, a wall is seen edge on, and labels pass from one edge of the box
// to another. The sway keeps clear of that.
enum { EDGE_ON_DEGREES = 6 };

// A view is scored by its overlap, as a multiple of the overlap that no view can avoid. These are
// added for turning from the usual view by a right angle, for rising by one, and for a box that
// needs twice the room.
static const double turn_cost = 0.04, rise_cost = 0.22, room_cost = 0.5;
static const double usual_aspect = 1.35; // of the room that a box has

// A cluster as a ball in the clustered space.
typedef struct {
    double rows;
    double mean[VIEW_AXES];
    double variance; // along an axis
} Blob;

static void measure_blobs(const Plot *plot, const Clustering *clustering, Blob *blobs, size_t k)
{
    size_t count = MIN(plot->rows, SAMPLE_ROWS);
    g_autofree uint32_t *sample = sample_rows(plot->rows, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t label = clustering->labels[sample[i]];
        if (label >= k)
            continue;
        Blob *blob = &blobs[label];
        blob->rows++;
        for (size_t axis = 0; axis < VIEW_AXES; axis++) {
            double place = plot->shape[axis] * plot->spots[axis][sample[i]];
            double offset = place - blob->mean[axis];
            blob->mean[axis] += offset / blob->rows;
            blob->variance += offset * (place - blob->mean[axis]);
        }
    }
    // No cluster looks smaller than its centre's disc.
    for (size_t i = 0; i < k; i++)
        blobs[i].variance = blobs[i].variance / VIEW_AXES / fmax(blobs[i].rows, 1) + 0.001;
}

// Seen along `away`; or with zeros there, as they truly lie.
static double overlap(const Blob *blobs, size_t k, const double away[VIEW_AXES])
{
    double sum = 0;
    for (const Blob *a = blobs; a < blobs + k; a++) {
        for (const Blob *b = blobs; b < a; b++) {
            double depth = 0;
            for (size_t axis = 0; axis < VIEW_AXES; axis++)
                depth += (a->mean[axis] - b->mean[axis]) * away[axis];
            double apart = squared_distance(a->mean, b->mean, VIEW_AXES) - depth * depth;
            sum += sqrt(a->rows * b->rows) / (1 + apart / (a->variance + b->variance));
        }
    }
    return sum;
}

// The height of the room that the box needs, when it is seen along `away`.
static double room_needed(const float shape[VIEW_AXES], const double away[VIEW_AXES])
{
    double level = hypot(away[0], away[1]);
    double width = (shape[0] * fabs(away[1]) + shape[1] * fabs(away[0])) / level;
    double depth = (shape[0] * fabs(away[0]) + shape[1] * fabs(away[1])) / level;
    return fmax(width / usual_aspect, shape[2] * level + depth * fabs(away[2]));
}

Camera camera_parting(Camera camera, const Plot *plot, const Clustering *clustering)
{
    Camera usual = view_default().camera;
    camera.azimuth = usual.azimuth;
    camera.elevation = usual.elevation;
    if (!clustering || plot->axes < VIEW_AXES)
        return camera;
    Blob blobs[MOST_BLOBS] = {0};
    size_t k = MIN(clustering->k, MOST_BLOBS);
    measure_blobs(plot, clustering, blobs, k);
    double unavoidable = overlap(blobs, k, (double[VIEW_AXES]){0});

    double least = INFINITY;
    for (int rise = 0; unavoidable > 0 && (int)usual.elevation + rise <= HIGHEST_ELEVATION;
         rise += ELEVATION_STEP) {
        for (int turn = -180; turn < 180; turn += AZIMUTH_STEP) {
            double azimuth = (usual.azimuth + (float)turn) * G_PI / 180;
            double tilt = (usual.elevation + (float)rise) * G_PI / 180;
            double away[] = {-sin(azimuth) * cos(tilt), cos(azimuth) * cos(tilt), -sin(tilt)};
            double cost = overlap(blobs, k, away) / unavoidable +
                          room_cost * log2(room_needed(plot->shape, away)) +
                          (turn_cost * abs(turn) + rise_cost * rise * rise / 90) / 90;
            bool square_on =
                fabsf(remainderf(usual.azimuth + (float)turn, 90)) < SWAY_DEGREES + EDGE_ON_DEGREES;
            if (cost < least && !square_on) {
                least = cost;
                camera.azimuth = remainderf(usual.azimuth + (float)turn, 360);
                camera.elevation = usual.elevation + (float)rise;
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

float camera_round(double seconds)
{
    static const double ramp = 1.2;
    double time = CLAMP(seconds, 0, ROUND_SECONDS);
    double rising = fmin(time, ramp);
    double falling = fmax(time - (ROUND_SECONDS - ramp), 0);
    double covered = fmax(time - ramp, 0) + (rising * rising - falling * falling) / (2 * ramp);
    return (float)(360 * covered / (ROUND_SECONDS - ramp));
}
