// The inside of an opening: its steps, and the rows that it moves.
#pragma once

#include "scene/opening/opening.h"
#include "space/pca/eigen.h"

enum { SINGLE_ROTATIONS = 3 };

typedef enum {
    OPENING_STANDARDISE,
    OPENING_IDEA,   // an axis turns to where the rows spread most
    OPENING_ROTATE, // one of the solver's rotations
    OPENING_FINISH, // all the rest of its work
    OPENING_SCREE,
    OPENING_MAP_START, // a map has these four instead
    OPENING_MAP_GATHER,
    OPENING_MAP_SPREAD,
    OPENING_MAP_SETTLE,
    OPENING_HAND_OVER,
} OpeningKind;

typedef struct {
    OpeningKind kind;
    size_t rotations; // that have been made one by one when it ends
} OpeningStep;

struct Opening {
    GArray *steps;
    size_t shown;   // rows: all, or a sample
    uint32_t *rows; // which they are
    Space *plain;   // for plots whose ticks are no feature's

    // The axes at the start are the features, or only three if they are too many for a matrix.
    size_t *features;
    Matrix standard; // the shown rows along those axes, centred and scaled

    // The principal axes of just the features that are in sight, and their variances.
    Matrix directions;
    double spreads[VIEW_AXES];

    // The solver, run again. These are empty where it is not Jacobi's method alone.
    Matrix covariance;
    GArray *rotations;
    double *variances; // of the components, falling
};

// What a playhead shows.
typedef struct {
    const Opening *opening;
    const Space *space;
    OpeningStep step;
    float amount;                     // of the step's movement, from 0 to 1
    Rotation turns[SINGLE_ROTATIONS]; // the step's `rotations`, as far as they have got
} OpeningMoment;

OpeningMoment opening_moment(const Frame *frame);

// How far steps of that kind have got, from 0 to 1.
static inline float opening_progress(const OpeningMoment *moment, OpeningKind kind)
{
    return moment->step.kind == kind ? moment->amount : (float)(moment->step.kind > kind);
}

// Turns the rows of `matrix`, one for each axis, as the moment's axes are turned.
void opening_turn(const OpeningMoment *moment, Matrix matrix);

// Its feature's name until `rotations` have turned it, and then its number. For g_free.
char *opening_axis_name(const OpeningMoment *moment, size_t axis, size_t rotations);

// Standardising and PCA. plot.c moves the rows of a draft of the `last` plot to where they have
// got.
void opening_place_rows(const Canvas *canvas, const OpeningMoment *moment, Plot *plot,
                        const Plot *last);
void opening_panel_draw(const Canvas *canvas, const OpeningMoment *moment, Rect area);

// A name, a bar that is `part` full, and a reading, on the next line of a panel.
void opening_bar_draw(const Canvas *canvas, Rect *area, const char *name, double part,
                      const char *reading);

// idea.c: the turning axis, with the rows' shadows on it; and its chart.
void idea_axis_draw(const Canvas *canvas, const OpeningMoment *moment, const Viewport *viewport);
void idea_panel_draw(const Canvas *canvas, const OpeningMoment *moment, Rect area);

// unfolding.c: a map's gradient steps, likewise.
double unfolding_step(const OpeningMoment *moment);
void unfolding_place_rows(const OpeningMoment *moment, Plot *plot, const Plot *last);
void unfolding_panel_draw(const Canvas *canvas, const OpeningMoment *moment, const Plot *last,
                          Rect area);

// A hue for each of the `count` listed rows, or of all for NULL, by where it ends on the map.
CloudColours unfolding_colours(const Canvas *canvas, const OpeningMoment *moment, const Plot *last,
                               const uint32_t *rows, size_t count);
