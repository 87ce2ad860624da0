#include "scene/dbscan/scene.h"

static const double counting_seconds = 3.5;
static const double ending_seconds = 1.5;
static const double wave_seconds = 0.8; // where the limits below allow
static const double least_spreading_seconds = 4;
static const double most_spreading_seconds = 15;

double dbscan_step_seconds(const DbscanCourse *course, size_t step)
{
    size_t last = dbscan_last_step(course);
    if (step == 0)
        return counting_seconds + (last == 1 ? least_spreading_seconds : 0);
    if (step >= last)
        return ending_seconds;
    double waves = (double)(last - 1);
    return CLAMP(wave_seconds * waves, least_spreading_seconds, most_spreading_seconds) / waves;
}

double dbscan_played(const DbscanCourse *course, double playhead, double seconds)
{
    for (size_t step = (size_t)playhead; step <= dbscan_last_step(course); step++) {
        double whole = dbscan_step_seconds(course, step);
        double left = ((double)step + 1 - playhead) * whole;
        if (seconds < left)
            return playhead + seconds / whole;
        seconds -= left;
        playhead = (double)step + 1;
    }
    return playhead;
}
