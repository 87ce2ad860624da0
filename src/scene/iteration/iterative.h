// What k-means and a mixture have in common as scenes: k centres start from seeds, and each
// iteration has two halves, of which one gives the rows their colours and the other moves the
// centres. A method fills in an IterativeType with the rest.
#pragma once

#include "method/iterative/run.h"
#include "scene/panel/tooltip.h"
#include "scene/scene.h"

// Time in a run of iterations. A playhead runs from 0 to their number: iteration i (from 0) has
// done its first half at i + 0.5, and its second at i + 1.

// Within an iteration.
#define PHASE_ARRIVED 0.25 // the seeds are there, or the centres have jumped, if either was due
#define PHASE_HALF 0.5

// What a playhead shows. Each amount runs from 0 to 1.
typedef struct {
    size_t index;
    double phase; // within the iteration
    Iteration now;
    Matrix jumps_from; // the centres of the iteration before, if there is one
    size_t reported;   // the iteration whose figures are shown: in a jump, still the one before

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

// Of the clusters that the rows are seen in; in a drag, of those that letting go would give.
typedef struct {
    const size_t *sizes;          // NULL while the rows have no cluster
    const uint32_t *class_counts; // k x classes, or NULL
    double purity;                // NaN without either
    size_t step;                  // that they are of, or that is about to begin
    Clustering *passing;          // what they are of, if that is no step's outcome
} Figures;

typedef struct {
    const char *lead;
    char sentence[160];
} Caption;

// What the parts of one picture share. All of it lasts as long as the canvas's list.
typedef struct {
    const Canvas *canvas;
    const Viewport *viewport;
    const Frame *frame;
    Scene *scene;
    const IterativeType *type;
    Moment moment;
    Figures figures;
    Clustering *dragged; // the frame's trial, or NULL
    size_t k;
    const Colour *palette;
    Matrix centres; // where they are drawn, even in a drag
    const Spot *spots;
} IterationPicture;

// The members from `draw_in_front` on may be NULL.
struct IterativeType {
    bool moves_first;   // the centres move in the first half, and the rows follow in the second
    bool takes_nearest; // a row's cluster is that of the nearest centre
    // For memory_free: the rows' labels as iteration `index` would find them, with these centres.
    uint32_t *(*trial)(const Scene *scene, size_t index, Matrix centres);

    const char *objective;    // the name of the figure that the method improves
    size_t objectives_a_step; // 2 if each half changes it
    double (*objective_after)(const Scene *scene, size_t index, size_t half);
    double (*objective_on_show)(const IterationPicture *picture); // NaN for none

    Caption (*say_half)(const IterationPicture *picture); // or both, if frame_is_hurried
    Caption (*say_converged)(const IterationPicture *picture);

    // These two are called once the rows have joined clusters, or a centre is dragged.
    void (*draw_behind)(const IterationPicture *picture);
    void (*colour_rows)(const IterationPicture *picture, Cloud *cloud);
    void (*draw_in_front)(const IterationPicture *picture);

    const double *(*weights)(const IterationPicture *picture); // k, in the list's memory
    void (*describe_row)(const IterationPicture *picture, size_t row, Tooltip *tooltip);
    const char *(*name)(const MethodOptions *options); // of the method, for the subtitle
};

typedef struct {
    Scene scene;
    ImageRows images;
    double baseline; // the purity of one cluster; NaN without classes
} IterativeScene;

static inline Iteration scene_step(const Scene *scene, size_t index)
{
    return *run_iteration(scene->analysis->fit.state, index);
}

static inline const MethodOptions *scene_options(const Scene *scene)
{
    return &scene->analysis->recipe.options;
}

G_GNUC_PRINTF(2, 3) Caption caption_new(const char *lead, const char *format, ...);

// The members of a SceneType and its Timeline that every iterative method fills in alike.

void iterative_init(Scene *scene);
double iterative_played(const Scene *scene, double playhead, double seconds);
double iterative_next_rest(const Scene *scene, double playhead, int direction);
Camera iterative_camera(const Frame *frame);
GArray *iterative_curves(const Scene *scene);
void iterative_draw(const Canvas *canvas, const Frame *frame, Rect area);
Rect iterative_plot_area(const Canvas *canvas, const Scene *scene, Rect area);
Response iterative_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture);

extern const Miniature iterative_miniature;

// With the names of its two halves.
#define ITERATIVE_TIMELINE(first_half, second_half)                               \
    .earliest = PHASE_ARRIVED, .played = iterative_played, .hold_seconds = 2.5,   \
    .phase_names = (const char *const[]){"seeds", first_half, second_half, NULL}, \
    .next_rest = iterative_next_rest

#define ITERATIVE_SCENE_TYPE                                                                  \
    .size = sizeof(IterativeScene), .init = iterative_init, .draw = iterative_draw,           \
    .gesture = iterative_gesture, .miniature = &iterative_miniature, .aim = iterative_camera, \
    .plot_area = iterative_plot_area, .curves = iterative_curves
