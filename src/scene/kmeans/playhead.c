#include "scene/kmeans/playhead.h"

#include <math.h>

Moment moment_of(const Frame *frame)
{
    const Run *run = scene_run(frame->scene);
    double playhead = frame->playhead;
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
        .shrunk = ease(phase, 0, 0.12F),
        .arrived = arrives ? ease(phase, -0.02F, 0.22F) : 1,
        .assigned = arrives ? ease(phase, 0.3F, 0.45F) : ease(phase, 0.12F, 0.38F),
        .moved = ease(phase, 0.52F, 0.94F),
        .last = ended && index + 1 == length && phase >= 1,
    };
}

Matrix moment_centres(const Moment *moment)
{
    const Iteration *now = moment->now;
    bool jumping = moment->before && moment->arrived < 1;
    Matrix from = jumping ? moment->before->centres : now->from;
    Matrix to = jumping ? now->from : now->centres;
    double amount = jumping ? moment->arrived : moment->moved;
    Matrix centres = matrix_new(to.rows, to.columns);
    for (size_t i = 0; i < matrix_size(to); i++)
        centres.values[i] =
            amount < 1 ? from.values[i] + amount * (to.values[i] - from.values[i]) : to.values[i];
    return centres;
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
