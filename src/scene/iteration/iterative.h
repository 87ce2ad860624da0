// What k-means and a mixture have in common as scenes: k centres start from seeds, and each
// iteration has two halves, of which one gives the rows their colours and the other moves the
// centres. A method fills in an IterativeType with the rest.
#pragma once

#include "analysis/memo.h"
#include "scene/iteration/playhead.h"
#include "scene/panel/tooltip.h"
#include "space/images.h"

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
    Step (*step)(const Scene *scene, size_t index);
    // The rows as iteration `index` would find them, if the centres came to it there.
    Clustering *(*trial)(const Scene *scene, size_t index, Matrix centres);

    const char *objective;    // the name of the figure that the method improves
    size_t objectives_a_step; // 2 if each half changes it
    double (*objective_after)(const Scene *scene, size_t index, size_t half);
    double (*objective_on_show)(const IterationPicture *picture); // NaN for none

    const char *repeat; // both halves in one sentence, for when they pass too fast to read
    Caption (*say_half)(const IterationPicture *picture);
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
    Memo chances;  // of RowColours, by the number of seeds that k-means++ has picked
} IterativeScene;

static inline const IterativeType *iterative_type(const Scene *scene)
{
    return ((const IterativeScene *)scene)->type;
}

static inline Step scene_step(const Scene *scene, size_t index)
{
    return iterative_type(scene)->step(scene, index);
}

static inline const MethodOptions *scene_options(const Scene *scene)
{
    return &scene->analysis->recipe.options;
}

G_GNUC_PRINTF(2, 3) Caption caption_new(const char *lead, const char *format, ...);
