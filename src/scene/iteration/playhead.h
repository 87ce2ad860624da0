// Time in a run of iterations. A playhead runs from 0 to their number: iteration i (from 0) has
// done its first half at i + 0.5, and its second at i + 1.
#pragma once

#include "method/kmeans/run.h"
#include "scene/scene.h"

// Within an iteration.
#define PHASE_ARRIVED 0.25 // the seeds are there, or the centres have jumped, if either was due
#define PHASE_HALF 0.5

typedef struct IterativeType IterativeType;

// One iteration of any such method. Its memory is the run's.
typedef struct {
    Arrival arrival;
    Matrix from, centres; // before and after they move
    const size_t *sizes;
    const uint32_t *class_counts; // k x classes, or NULL
    size_t moved;                 // rows that changed cluster
    double purity;                // NaN without classes
} Step;

// What a playhead shows. Each amount runs from 0 to 1.
typedef struct {
    size_t index;
    double phase; // within the iteration
    Step now;
    Matrix jumps_from; // the centres of the iteration before, if there is one

    // The iteration whose figures are shown. While the centres jump, it is still the one before.
    Step reported;
    size_t reported_number; // from 1

    size_t seeds;  // the centres that are there: all, unless k-means++ is picking them
    float seeding; // of the time that the latest of them has

    float arrived;  // the seeds have appeared, or the centres have jumped
    float joined;   // the rows have their first colours
    float assigned; // the rows have this iteration's colours
    float moved;    // the centres have reached their means
    bool last;      // the run has ended, and this is its end
} Moment;

// The run must have an iteration.
Moment moment_of(const Frame *frame);

// For matrix_clear: where the centres are drawn.
Matrix moment_centres(const Moment *moment);

// Whether the centres are on their way to where the iteration starts, or have just got there.
static inline bool moment_is_arriving(const Moment *moment)
{
    return moment->now.arrival != ARRIVAL_MEANS && moment->phase <= PHASE_ARRIVED;
}

// Whether the run starts from the rows that k-means++ picked, in their order.
bool scene_picks_seeds(const Scene *scene);

// Whether the frame's iteration is playing too fast for a caption on each half to be read.
bool frame_is_hurried(const Frame *frame, const Moment *moment);

// As in a scene's type.
double iterative_played(const Scene *scene, double playhead, double seconds);
void iterative_pace_film(const Scene *scene, int fps, GArray *playheads);
double iterative_next_rest(const Scene *scene, double playhead, int direction);
