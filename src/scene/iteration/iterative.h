// What k-means and a mixture have in common as scenes: k centres start from seeds, and each
// iteration has two halves, of which one gives the rows their colours and the other moves the
// centres. A method fills in an IterativeType with the rest.
#pragma once

#include "analysis/memo.h"
#include "method/iterative/run.h"
#include "scene/panel/tooltip.h"
#include "scene/scene.h"
#include "util/memory.h"

// Time in a run of iterations. A playhead runs from 0 to their number: iteration i (from 0) has
// done its first half at i + 0.5, and its second at i + 1.

// Within an iteration.
#define PHASE_ARRIVED 0.25 // the seeds are there, or the centres have jumped, if either was due
#define PHASE_HALF 0.5

typedef struct IterativeType IterativeType;

// What a playhead shows. Each amount runs from 0 to 1.
typedef struct {
    size_t index;
    double phase; // within the iteration
    Iteration now;
    Matrix jumps_from; // the centres of the iteration before, if there is one

    // The iteration whose figures are shown. While the centres jump, it is still the one before.
    Iteration reported;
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

typedef struct {
    const char *lead;
    char sentence[160];
} Caption;

// What the parts of one picture share.
typedef struct {
    const Canvas *canvas;
    const Viewport *viewport;
    const Frame *frame;
    const IterativeType *type;
    Moment moment;
    size_t k;
    const Colour *palette;
    Matrix centres; // where they are drawn, even in a drag
    const Spot *spots;
} IterationPicture;

// The members from `draw_in_front` on may be NULL.
struct IterativeType {
    bool moves_first;   // the centres move in the first half, and the rows follow in the second
    bool takes_nearest; // a row's cluster is that of the nearest centre
    // The rows as iteration `index` would find them, if the centres came to it there.
    Clustering *(*trial)(const Scene *scene, size_t index, Matrix centres);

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
    void (*describe_row)(const IterationPicture *picture, RowCard *card);
    const char *(*name)(const MethodOptions *options); // of the method, for the subtitle
};

// A type may extend it further.
typedef struct {
    Scene scene;
    const IterativeType *type;
    ImageRows images;
    Memo curves;
    Memo arrivals; // of Clustering: the rows as an iteration finds them
    Memo chances;  // of row colours, by the number of seeds that k-means++ has picked
} IterativeScene;

static inline const IterativeType *iterative_type(const Scene *scene)
{
    return ((const IterativeScene *)scene)->type;
}

static inline Iteration scene_step(const Scene *scene, size_t index)
{
    return *run_iteration(scene->analysis->fit.state, index);
}

static inline const MethodOptions *scene_options(const Scene *scene)
{
    return &scene->analysis->recipe.options;
}

G_GNUC_PRINTF(2, 3) Caption caption_new(const char *lead, const char *format, ...);

// The members of a SceneType that every iterative method fills in alike.

// For the type's own `init` and `clear`.
void iterative_scene_init(Scene *scene, const IterativeType *type);
void iterative_scene_clear(Scene *scene);

Camera iterative_camera(const Frame *frame);
GArray *iterative_curves(const Scene *scene);
ShortText iterative_title(const Frame *frame); // "Iteration 9    Purity = 0.70703"
void iterative_draw(const Canvas *canvas, const Frame *frame, Rect area);
Rect iterative_plot_area(const Canvas *canvas, const Scene *scene, Rect area);
Response iterative_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture);

extern const Miniature iterative_miniature;

// With the names of its two halves.
#define ITERATIVE_TIMELINE(first_half, second_half)                               \
    .length = scene_steps, .earliest = PHASE_ARRIVED, .played = iterative_played, \
    .pace_film = iterative_pace_film, .hold_seconds = 2.5,                        \
    .phase_names = (const char *const[]){"seeds", first_half, second_half, NULL}, \
    .next_rest = iterative_next_rest

#define ITERATIVE_SCENE_TYPE                                                                      \
    .draw = iterative_draw, .title = iterative_title, .gesture = iterative_gesture,               \
    .miniature = &iterative_miniature, .aim = iterative_camera, .plot_area = iterative_plot_area, \
    .curves = iterative_curves

// For a memo: each row's place in some palette. Takes over the array, which is from labels_new.
static inline GBytes *row_colours_new(uint32_t *index, size_t rows)
{
    return g_bytes_new_with_free_func(index, rows * sizeof *index, memory_free, index);
}

// Gives the reference to the canvas's list.
static inline CloudColours row_colours_for_cloud(const Canvas *canvas, GBytes *colours,
                                                 const Colour *palette, size_t palette_size)
{
    draw_list_keep(canvas->list, colours, (GDestroyNotify)g_bytes_unref);
    return (CloudColours){g_bytes_get_data(colours, NULL), palette, palette_size};
}
