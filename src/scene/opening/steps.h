// The inside of an opening: its steps, and the rows that it moves.
#pragma once

#include "scene/opening/opening.h"
#include "space/course.h"

typedef enum {
    OPENING_STANDARDISE,
    OPENING_ROTATE, // one of the solver's rotations
    OPENING_SWEEP,  // many of them at once
    OPENING_SORT,
    OPENING_SCREE,
    OPENING_HAND_OVER,
} OpeningKind;

typedef struct {
    OpeningKind kind;
    size_t done, end; // the rotations that are made before it, and after it
    size_t sweep;     // in which it begins, from 1
} OpeningStep;

struct Opening {
    GArray *steps;
    PcaCourse course; // zeros without PCA
    uint32_t *rows;   // those that are shown: all, or a sample
    Matrix standard;  // of those rows: centred and scaled, along each of the first axes
    Space *plain;     // for plots whose ticks are no feature's
};

// What a playhead shows.
typedef struct {
    const Opening *opening;
    const Space *space;
    OpeningStep step;
    float amount;      // of the step's movement, from 0 to 1
    Matrix axes;       // over the course's basis; empty without PCA
    Matrix covariance; // between them
} OpeningMoment;

OpeningMoment opening_moment(const Frame *frame);
void opening_moment_clear(OpeningMoment *moment);

// How far steps of that kind have got, from 0 to 1.
static inline float opening_progress(const OpeningMoment *moment, OpeningKind kind)
{
    return moment->step.kind == kind ? moment->amount : (float)(moment->step.kind > kind);
}

// The feature that an axis in sight is at the start.
static inline size_t opening_feature(const OpeningMoment *moment, size_t axis)
{
    return moment->space->loadings ? moment->opening->course.features[axis] : axis;
}

// plot.c: the rows where they have got to, in the list's memory.
const Plot *opening_plot(const Canvas *canvas, const OpeningMoment *moment, const Plot *last);

// panel.c
void opening_panel_draw(const Canvas *canvas, const OpeningMoment *moment, Rect area);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OpeningMoment, opening_moment_clear)
