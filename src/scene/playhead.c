#include "scene/playhead.h"

#include "scene/stage.h"

#include <math.h>

Moment moment_at(const Run *run, double playhead)
{
    bool ended = run_result(run) != NULL;
    size_t length = run_length(run);
    size_t index = (size_t)CLAMP(ceil(playhead) - 1, 0, (double)length - 1);
    const Iteration *now = run_iteration(run, index);
    float phase = (float)fmin(playhead - (double)index, 1);
    bool arrives = now->arrival != ARRIVAL_MEANS;
    size_t told = index - (arrives && index > 0 && phase <= PLAYHEAD_SEEDED);
    return (Moment){
        .index = index,
        .now = now,
        .before = index > 0 ? run_iteration(run, index - 1) : NULL,
        .told = run_iteration(run, told),
        .told_number = told + 1,
        .phase = phase,
        .settled = ease(phase, 0, 0.12F),
        .arrived = arrives ? ease(phase, -0.02F, 0.22F) : 1,
        .assigned = arrives ? ease(phase, 0.3F, 0.45F) : ease(phase, 0.12F, 0.38F),
        .moved = ease(phase, 0.52F, 0.94F),
        .last = ended && index + 1 == length && phase >= 1,
    };
}

double iteration_seconds(const Run *run, size_t index)
{
    static const double one_frame = 1.0 / 30;
    static const double shortest_run = 6.5;
    static const double longest_run = 21;
    static const double arrival_seconds = 2;
    static const double easing = 6; // the pace has doubled after this many iterations

    double length = (double)run_length(run);
    double shared = fmax(CLAMP(0.9 * length, shortest_run, longest_run) - length * one_frame, 3);
    double all_weights = log((length + easing - 0.5) / (easing - 0.5));
    double share = 1 / ((double)index + easing) / all_weights;
    bool arrives = run_iteration(run, index)->arrival != ARRIVAL_MEANS;
    return one_frame + shared * share + (arrives ? arrival_seconds : 0);
}
