// An analysis as pictures. The window and the films know a scene only through this.
//
// Time is a playhead, counted in steps: step i (from 0) begins at i and is finished at i + 1.
// Before 0 comes the opening, which is the same for every type: see opening/opening.h.
#pragma once

#include "scene/plot/viewport.h"
#include "task/task.h"

typedef struct SceneType SceneType;
typedef struct Opening Opening;
typedef struct IterativeType IterativeType;

// Reference-counted, and safe to draw from many threads. A type may extend it, by embedding it as a
// first member.
typedef struct {
    const SceneType *type;
    Study *study;
    Analysis *analysis; // the study's
    Plot *plot;
    Opening *opening; // made when it is first wanted
    Memo memo;
} Scene;

// Places along a dendrogram's row of leaves: leaf i lies between i and i + 1.
typedef struct {
    double from, to;
} LeafRange;

// What the pointer has taken hold of.
typedef struct {
    size_t part;       // in the scene's own numbering, such as a cluster
    size_t step;       // that will be the first to feel it
    Point offset;      // from the pointer to the part's middle
    double value;      // to which a setting has been dragged, or 0
    Clustering *trial; // a reference: what letting go would give, shown instead; may be NULL
} Drag;

// All that one picture depends on. It holds references to the scene and the arrays.
typedef struct {
    Scene *scene;
    View view;
    double playhead;
    double speed;     // of playing: 1 in a film, and 0 at rest
    size_t k;         // where a scene that `cuts` is cut; 0 lets it choose, in `open`
    LeafRange leaves; // those in sight; `frame_open` makes none all
    GArray *earlier;  // what an earlier scene of this type left, such as its `curves`; may be NULL
    bool overview;    // a still of the whole result, rather than of a moment in it

    bool hovering; // what is under the pointer is to be described
    Point pointer;
    size_t found_row; // by its name, from 1; 0 for none
    Drag drag;
} Frame;

typedef enum { GESTURE_PRESS, GESTURE_DRAG, GESTURE_RELEASE, GESTURE_WHEEL } GestureKind;

// A drag and a release follow only a press that the scene has taken.
typedef struct {
    GestureKind kind;
    Point at;
    Point from;   // of a drag
    bool panning; // with Shift, or with another button than the left
    float factor; // of the wheel
} Gesture;

// What the window should do about a gesture.
typedef struct {
    bool taken; // else it moves the camera
    bool pauses;
    bool asks; // for the run of `recipe`, which the window clears, shown at `playhead`
    Recipe recipe;
    double playhead;
} Response;

// A run in brief, as a panel of a comparison plays it. A state is a number of steps done.
typedef struct {
    double (*position)(const Analysis *analysis, double progress); // in states; the result's at 1
    ShortText (*status)(Analysis *analysis, size_t state);         // such as "iteration 5"
    // A new reference to what is drawn before the result, or NULL for the last step's clustering.
    // Its clusters past the result's are pale.
    Clustering *(*clustering)(Analysis *analysis, size_t state);
} Miniature;

// How a scene moves.
typedef struct {
    // In steps. NULL for the method's, which grow as it computes.
    size_t (*length)(const Scene *scene);
    double earliest; // the first place to rest
    // Where the playhead is after this many seconds of playing.
    double (*played)(const Scene *scene, double playhead, double seconds);
    double lead_seconds, hold_seconds; // for which a film rests at its start, and at its end
    bool skips_first_half;             // a step forwards glides only through its second

    // These two are for steps in two halves, and else NULL.
    const char *const *phase_names; // of `earliest` and of each half; NULL-terminated
    double (*next_rest)(const Scene *scene, double playhead, int direction); // 1 is forwards
} Timeline;

// Whatever takes a frame and an area takes the same area as `draw`.
struct SceneType {
    size_t size; // of the extended Scene
    void (*init)(Scene *scene);
    void (*clear)(Scene *scene);
    void (*draw)(const Canvas *canvas, const Frame *frame, Rect area);
    const Timeline *timeline;   // NULL for a still
    const Miniature *miniature; // of a method; NULL for a task
    bool flat;                  // of components, it plots only two
    bool finds_rows;            // it marks a frame's `found_row`

    // These may be NULL.
    const IterativeType *iterative;
    Response (*gesture)(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture);
    void (*open)(Frame *frame, bool playing); // completes a frame before it is first shown
    Camera (*aim)(const Frame *frame);        // at a complete study; else it parts the result
    Rect (*plot_area)(const Canvas *canvas, const Scene *scene, Rect area); // of its single plot
    void (*overview_size)(const Frame *frame, int *width, int *height);     // that suits it best
    Recipe (*run_of_tile)(const Frame *frame, size_t tile);                 // for recipe_clear
    GArray *(*curves)(const Scene *scene); // for the `earlier` of a run that branches from it
};

// The task's, or if that is NULL the method's.
const SceneType *scene_type_of(const Task *task, const Method *method);

// The study's analysis has a view. `plot` may be NULL, and is shared if it is of
// the same space.
Scene *scene_new(Study *study, Plot *plot, GError **error);
Scene *scene_ref(Scene *scene);
void scene_unref(Scene *scene);

// A value whose subject is the scene, from its memo. It lasts as long as the canvas's list.
void *scene_recall(const Canvas *canvas, Scene *scene, const MemoType *type, size_t step);

// The analysis's, which lasts as long.
Clustering *scene_clustering(const Canvas *canvas, const Scene *scene, size_t step);

// Whether another k is another frame, and needs no new analysis.
bool scene_cuts(const Scene *scene);

// 0 for a still.
size_t scene_length(const Scene *scene);

// The first place to rest, and the first at which a step is whole. Both are 0 for a still.
double scene_earliest(const Scene *scene);
double scene_first_step(const Scene *scene);

// Of each step: 1 or 2.
int scene_phases(const Scene *scene);

// The next place to rest, forwards (1) or back (-1), which may be past the end.
double scene_next_rest(const Scene *scene, double playhead, int direction);

// As the timeline's `played`, or the opening's.
double scene_played(Scene *scene, double playhead, double seconds);

// Sets the playhead at which the phase of that name ends in a step (from 1). The first name is of
// the start, which only step 1 has. A step of 0 is that one for the start, and else `last`.
bool method_find_phase(const Method *method, const char *name, size_t step, size_t last,
                       double *playhead, GError **error);

// How a still's name ends, for g_free: "_step_9_assign" and the extension. A step of 0 is left out,
// and so is a phase that is NULL or finishes the step.
char *scene_type_still_ending(const SceneType *type, size_t step, const char *phase,
                              const char *extension);

void drag_clear(Drag *drag);

// The copy is at rest, and has no pointer in it.
Frame frame_copy(const Frame *frame);
void frame_clear(Frame *frame);

// It also turns the camera to frame_camera.
void frame_open(Frame *frame, bool playing);

// The view's camera if that was given. Otherwise it has the angles that part the clusters best, or
// the usual ones while they are not yet known.
Camera frame_camera(const Frame *frame);

// For a type's `aim`: the frame's camera, turned to part these clusters, which may be NULL.
Camera frame_camera_parting(const Frame *frame, const Clustering *clustering);

// Whatever the view. A third feature is never left out unasked, since it may tell the most.
bool scene_is_flat(const Scene *scene);

// How many of the plot's axes are in sight.
size_t frame_axes(const Frame *frame);

// Whether it shows a box that turns while the scene plays.
bool frame_turns(const Frame *frame);

// What the scene draws `area` with: it knows the view, and has the view's size of text.
Canvas frame_canvas(const Canvas *canvas, const Frame *frame, Rect area);

// The list keeps the scene alive.
void frame_draw(const Canvas *canvas, const Frame *frame, Rect area);

// A press on what the picture offers asks for a tile's run, at its end, or singles a cluster out.
// Anything else is for the type.
Response frame_gesture(const Canvas *canvas, Frame *frame, Rect area, Gesture gesture);

// The number of the step on show, from 1.
size_t frame_step(const Frame *frame);

// The name of the phase on show, or NULL.
const char *frame_phase(const Frame *frame);

// The scene must have a `plot_area`.
Viewport frame_viewport(const Canvas *canvas, const Frame *frame, Rect area);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, frame_clear)
