#include "scene/dbscan/scene.h"

static const double counting_seconds = 3.5;
static const double ending_seconds = 1.5;
static const double wave_seconds = 0.8; // where the limits below allow
static const double least_spreading_seconds = 4;
static const double most_spreading_seconds = 15;

// Steps that all take as long, up to `end`.
typedef struct {
    size_t end;
    double step_seconds;
} Stretch;

static double waves_in_turn(const DbscanCourse *course, size_t turn)
{
    return (double)(course->first_steps[turn + 1] - course->first_steps[turn]);
}

// A turn's time goes by the root of its waves, so that a long chain does not take all of it.
static Stretch stretch_at(const DbscanCourse *course, size_t step)
{
    size_t last = dbscan_last_step(course);
    if (step == 0)
        return (Stretch){1, counting_seconds + (last == 1 ? least_spreading_seconds : 0)};
    if (step >= last)
        return (Stretch){last + 1, ending_seconds};
    double roots = 0;
    size_t turn = 0;
    for (size_t each = 0; each < course->turns; each++) {
        roots += sqrt(waves_in_turn(course, each));
        turn += course->first_steps[each + 1] <= step;
    }
    double seconds =
        CLAMP(wave_seconds * (double)(last - 1), least_spreading_seconds, most_spreading_seconds);
    return (Stretch){course->first_steps[turn + 1],
                     seconds / roots / sqrt(waves_in_turn(course, turn))};
}

double dbscan_step_seconds(const DbscanCourse *course, size_t step)
{
    return stretch_at(course, step).step_seconds;
}

double dbscan_played(const DbscanCourse *course, double playhead, double seconds)
{
    while (playhead < (double)dbscan_last_step(course) + 1) {
        Stretch stretch = stretch_at(course, (size_t)playhead);
        double left = ((double)stretch.end - playhead) * stretch.step_seconds;
        if (seconds < left)
            return playhead + seconds / stretch.step_seconds;
        seconds -= left;
        playhead = (double)stretch.end;
    }
    return playhead;
}
