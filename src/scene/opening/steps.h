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

struct Opening {
    OpeningKind steps[OPENING_HAND_OVER + SINGLE_ROTATIONS];
    size_t length;

    size_t shown;   // rows: all, or a sample
    uint32_t *rows; // which they are, unless the map lists them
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
    OpeningKind kind;
    float amount;                     // of the step's movement, from 0 to 1
    size_t rotations;                 // that have been made one by one when the step ends
    Rotation turns[SINGLE_ROTATIONS]; // those, as far as they have got
} OpeningMoment;

OpeningMoment opening_moment(Scene *scene, double playhead);

// How far steps of that kind have got, from 0 to 1.
static inline float opening_progress(const OpeningMoment *moment, OpeningKind kind)
{
    return moment->kind == kind ? moment->amount : (float)(moment->kind > kind);
}

// Turns the rows of `matrix`, one for each axis, as the moment's axes are turned.
void opening_turn(const OpeningMoment *moment, Matrix matrix);

// Its feature's name until `rotations` have turned it, and then its number.
char *opening_axis_name(const Canvas *canvas, const OpeningMoment *moment, size_t axis,
                        size_t rotations);

// Standardising and PCA. plot.c draws up the shown rows of the `last` plot, where they have got to.
Plot *opening_plot(const Canvas *canvas, const OpeningMoment *moment, const Plot *last);
void opening_panel_draw(const Canvas *canvas, const OpeningMoment *moment, Rect area);

// A name, a bar that is `part` full, and a reading, on the next line of a panel.
void opening_bar_draw(const Canvas *canvas, Rect *area, const char *name, double part,
                      const char *reading);

// idea.c: the turning axis, with the rows' shadows on it; and its chart.
void idea_axis_draw(const Canvas *canvas, const OpeningMoment *moment, const Viewport *viewport);
void idea_panel_draw(const Canvas *canvas, const OpeningMoment *moment, Rect area);

// unfolding.c: a map's gradient steps, likewise.
double unfolding_step(const OpeningMoment *moment);
Plot *unfolding_plot(const Canvas *canvas, const OpeningMoment *moment, const Plot *last);
void unfolding_panel_draw(const Canvas *canvas, const OpeningMoment *moment, const Plot *last,
                          Rect area);

// A hue for each row in sight, by where it ends on the map.
CloudColours unfolding_colours(const Canvas *canvas, const OpeningMoment *moment, const Plot *last);
